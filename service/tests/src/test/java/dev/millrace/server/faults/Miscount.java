package dev.millrace.server.faults;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.server.testing.Api;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A figure of the usage API, a log-based metric or an aggregation that differs from what is stored. */
record Miscount(String organization, String figure, long reported, long stored) {
    private static final Pattern SERIES = Pattern.compile(Rules.METRIC + "_total\\{route=\"([^\"]*)\"} (\\S+)");
    private static final String INDEXED = "indexed";
    private static final String REJECTED = "rejected";
    private static final String EXCLUDED = "exclusion_filter";
    private static final String IN_FLEX = "count of the Flex tier";
    private static final String COUNT_IN_FLEX = """
            {"filter": {"from": "now-7d", "to": "now+1h", "storage_tier": "flex"}, "compute": [{"aggregation": "count"}]}""";

    /** Asks a node for an organization's figures, and returns those that are wrong. */
    static List<Miscount> find(StoredLogs logs, Member member) {
        Map<String, Long> stored = storedFigures(logs);
        Map<String, Long> reported = reportedFigures(logs.organization.on(member));
        Set<String> figures = new TreeSet<>(stored.keySet());
        figures.addAll(reported.keySet());
        return figures.stream()
                .map(figure -> new Miscount(
                        logs.organization.id(),
                        figure,
                        reported.getOrDefault(figure, 0L),
                        stored.getOrDefault(figure, 0L)))
                .filter(miscount -> miscount.difference() != 0)
                .toList();
    }

    long difference() {
        return Math.abs(reported - stored);
    }

    @Override
    public String toString() {
        return organization + " " + figure + " is " + reported + " for " + stored;
    }

    private static Map<String, Long> storedFigures(StoredLogs logs) {
        Map<String, Long> figures = new HashMap<>();
        logs.byIndex.forEach((index, count) -> {
            figures.merge(usage(INDEXED), count, Long::sum);
            figures.put(usage(INDEXED, index), count);
            figures.put(metric(Rules.routeOf(index)), count);
        });
        logs.rejectsByIndex.forEach((index, count) -> {
            figures.merge(usage(REJECTED), count, Long::sum);
            if (!index.isEmpty()) {
                figures.put(usage(REJECTED, index), count);
            }
        });
        figures.put(usage(EXCLUDED), logs.excluded);
        figures.put(usage(EXCLUDED, Rules.MAIN), logs.excluded);
        figures.put(metric(Rules.EXCLUDED), logs.excluded);
        figures.put(IN_FLEX, logs.inFlex);
        return figures;
    }

    private static Map<String, Long> reportedFigures(Api api) {
        Map<String, Long> figures = new HashMap<>();
        JsonNode usage = api.get("/api/v2/logs/usage?minutes=10080").expect(200).path("data");
        for (JsonNode point : usage.path("points")) {
            point.path("logs").forEachEntry((fate, logs) -> figures.merge(usage(fate), logs.asLong(), Long::sum));
        }
        usage.path("indexes")
                .forEachEntry((index, fates) ->
                        fates.forEachEntry((fate, logs) -> figures.put(usage(fate, index), logs.asLong())));
        SERIES.matcher(api.get("/api/v2/logs/metrics/prometheus").text())
                .results()
                .forEach(series -> figures.put(metric(series.group(1)), (long) Double.parseDouble(series.group(2))));
        figures.put(
                IN_FLEX,
                api.post("/api/v2/logs/analytics/aggregate", COUNT_IN_FLEX)
                        .expect(200)
                        .at("/data/buckets/0/computes/c0")
                        .asLong());
        return figures;
    }

    private static String usage(String fate) {
        return "usage " + fate;
    }

    private static String usage(String fate, String index) {
        return usage(fate) + " in " + index;
    }

    private static String metric(String route) {
        return "metric of route " + route;
    }
}
