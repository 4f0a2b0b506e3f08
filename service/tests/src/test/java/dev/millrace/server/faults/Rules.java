package dev.millrace.server.faults;

import dev.millrace.server.testing.Api;
import java.util.List;

/** One organization's indexes, its metric, and the pipeline whose changes send some {@link NumberedLogs} elsewhere. */
final class Rules {
    static final String MAIN = "main";
    static final String SECOND = "second";
    static final String THIRD = "third";
    /** The route that the main index excludes. */
    static final String EXCLUDED = "excluded";
    /** The attribute that dates a log too far back while the processor that reads it is on. */
    static final String OTHER_DATE = "then";
    /** It counts logs by their {@code route} attribute, which those of the main index lack. */
    static final String METRIC = "routed";

    static final int STANDARD_DAYS = 15;

    private static final String CONFIG = "/api/v1/logs/config/";
    private static final String NO_ROUTE = "N/A";
    private static final List<String> ROUTES = List.of(SECOND, THIRD, EXCLUDED, NO_ROUTE);
    private static final String EXCLUSION = """
            {"filter": {"query": "*"}, "exclusion_filters": [
              {"name": "Excluded", "is_enabled": true, "filter": {"query": "@route:excluded", "sample_rate": 1.0}}]}""";
    private static final String COUNT_BY_ROUTE = """
            {"data": {"id": "routed", "type": "logs_metrics", "attributes": {
              "compute": {"aggregation_type": "count"}, "group_by": [{"path": "@route"}]}}}""";

    final boolean usesFlex;

    private final String pipelinePath;
    private int step;

    /** @param usesFlex whether the third index is Flex only, and the second one's days move there */
    Rules(Api api, boolean usesFlex) {
        this.usesFlex = usesFlex;
        api.post(CONFIG + "indexes", index(SECOND, STANDARD_DAYS)).expect(200);
        api.post(CONFIG + "indexes", index(THIRD, usesFlex ? 0 : STANDARD_DAYS)).expect(200);
        api.put(CONFIG + "indexes/" + MAIN, EXCLUSION).expect(200);
        api.put(CONFIG + "index-order", "{\"index_names\": [\"second\", \"third\", \"main\"]}")
                .expect(200);
        api.post("/api/v2/logs/config/metrics", COUNT_BY_ROUTE).expect(200);
        pipelinePath = CONFIG + "pipelines/" + api.createPipeline(pipeline(step));
    }

    /** The metric's label for the logs of an index. */
    static String routeOf(String index) {
        return index.equals(MAIN) ? NO_ROUTE : index;
    }

    /** Has a node take up the latest rules now, and not at its next poll. */
    void refresh(Api api) {
        api.get(pipelinePath).expect(200);
    }

    /** Gives the moving logs their next route, and switches the other date on or off. Returns whether it succeeded. */
    boolean change(Api api) {
        boolean changed = api.put(pipelinePath, pipeline(step + 1)).status() == 200;
        step += changed ? 1 : 0;
        return changed;
    }

    /** Returns whether it succeeded. */
    boolean keepSecondIndexFor(int standardDays, Api api) {
        return api.put(CONFIG + "indexes/" + SECOND, index(SECOND, standardDays))
                        .status()
                == 200;
    }

    private String index(String name, int standardDays) {
        return """
                {"name": "%1$s", "filter": {"query": "@route:%1$s"},
                 "num_retention_days": %2$d, "num_flex_logs_retention_days": %3$d}""".formatted(name, standardDays, usesFlex ? 30 : 0);
    }

    private static String pipeline(int step) {
        return """
                {"name": "Moves", "is_enabled": true, "filter": {"query": "*"}, "processors": [
                  {"type": "date-remapper", "is_enabled": %s, "sources": ["%s"]},
                  {"type": "category-processor", "is_enabled": true, "target": "route",
                   "categories": [{"name": "%s", "filter": {"query": "@moves:true"}}]}]}""".formatted(step % 2 == 0, OTHER_DATE, ROUTES.get(step % ROUTES.size()));
    }
}
