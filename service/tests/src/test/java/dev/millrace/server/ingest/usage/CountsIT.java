package dev.millrace.server.ingest.usage;

import static dev.millrace.server.testing.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.server.rules.userflows.TestFlows;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Backends;
import dev.millrace.server.testing.QuotaDays;
import dev.millrace.server.testing.TemporaryFolders;
import dev.millrace.server.testing.TestService;
import dev.millrace.server.testing.Together;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

/** Usage, a log-based metric and quotas, after logs have come a second time. */
class CountsIT {
    private static final String INDEXES = "/api/v1/logs/config/indexes";
    private static final String OLD = "{\"date\":\"2020-01-01T00:00:00Z\"}";
    private static final String EVERYTHING = "{\"from\":\"now-1h\",\"to\":\"now\"}";
    private static final String EXCLUDING_DEBUG = """
            {"filter": {"query": "%s"},
             "exclusion_filters": [{"name": "d", "is_enabled": true, "filter": {"query": "debug", "sample_rate": 1}}]}""";

    @Test
    void replayedRejectsCountAsIndexedOnceHoweverManyReplayThem() throws Exception {
        Api api = withMetric(TestService.shared().newOrganization());
        api.sendLines("app", OLD, OLD, "fresh");
        api.awaitUsage("{\"main\": {\"indexed\": 1, \"rejected\": 2}}");
        api.post("/api/v2/logs/rejects/replay", "{}").expect(200);
        api.awaitUsage("{\"main\": {\"indexed\": 1, \"rejected\": 2}}");
        api.put(INDEXES + "/main", "{\"filter\":{\"query\":\"-source:app\"}}").expect(200);
        api.post(INDEXES, "{\"name\":\"other\",\"filter\":{\"query\":\"*\"}}").expect(200);

        Together.run(
                3,
                user -> api.post("/api/v2/logs/rejects/replay", "{\"ignore_date_window\":true}")
                        .expect(200));

        api.awaitUsage("{\"main\": {\"indexed\": 1}, \"other\": {\"indexed\": 2}}");
        awaitMetric(api, 3);
    }

    @Test
    void aReplayedRejectLeavesTheIndexThatItWasCountedUnder() {
        Api api = TestService.shared().newOrganization();
        api.put(INDEXES + "/main", "{\"filter\":{\"query\":\"source:app\"}}").expect(200);
        api.post(INDEXES, "{\"name\":\"other\",\"filter\":{\"query\":\"*\"}}").expect(200);
        api.sendLines("app", OLD);
        api.sendLines("web", OLD);
        api.awaitUsage("{\"main\": {\"rejected\": 1}, \"other\": {\"rejected\": 1}}");
        api.put(INDEXES + "/main", "{\"filter\":{\"query\":\"*\"}}").expect(200);

        awaitJob(api, "{\"from\":\"now-1h\",\"to\":\"now\",\"query\":\"source:web\",\"ignore_date_window\":true}");

        api.awaitUsage("{\"main\": {\"indexed\": 1, \"rejected\": 1}}");
    }

    @Test
    void aLogThatIsBroughtBackLeavesTheOnlyCountThatCanHaveIt() {
        Api api = TestService.shared().newOrganization();
        api.put(INDEXES + "/main", EXCLUDING_DEBUG.formatted("*")).expect(200);
        api.sendLines("app", "debug", "debug", "kept");
        api.awaitUsage("{\"main\": {\"indexed\": 1, \"exclusion_filter\": 2}}");
        api.put(INDEXES + "/main", "{\"filter\":{},\"exclusion_filters\":[]}").expect(200);

        awaitJob(api, EVERYTHING);

        api.awaitUsage("{\"main\": {\"indexed\": 3}}");
        assertThat(fates(api)).isEqualTo(Map.of("indexed", 3L));
    }

    @Test
    void noRuleLosesALogThatAnotherMayHaveKeptOut() {
        Api api = TestService.shared().newOrganization();
        api.put(INDEXES + "/main", EXCLUDING_DEBUG.formatted("-unwanted")).expect(200);
        api.sendLines("app", "debug", "debug", "unwanted");
        api.awaitUsage("{\"main\": {\"exclusion_filter\": 2}}");
        api.put(INDEXES + "/main", EXCLUDING_DEBUG.formatted("*")).expect(200);

        awaitJob(api, EVERYTHING);
        awaitJob(api, EVERYTHING);

        assertThat(fates(api))
                .isEqualTo(Map.of("indexed", 1L, "exclusion_filter", 2L, "no_index", 1L, "brought_back", -1L));
    }

    @Test
    void aJobThatFailsAfterItsWritesStillMovesTheUsageWhenItRepeatsThem() throws IOException {
        Api api = TestService.shared().newOrganization();
        api.sendLines("app", "one", "two");
        api.awaitUsage("{\"main\": {\"indexed\": 2}}");
        api.put(INDEXES + "/main", "{\"filter\":{\"query\":\"-source:app\"}}").expect(200);
        api.post(INDEXES, "{\"name\":\"other\",\"filter\":{\"query\":\"*\"}}").expect(200);
        OpenSearch cluster = Backends.cluster();
        String settings = "/" + IndexNames.logsPattern(api.organization(), "main") + "/_settings";
        cluster.request("PUT", settings, Api.json("{\"blocks.write\":true}"));

        String job = reprocess(api, EVERYTHING);
        eventually(() -> assertThat(api.get(job).text()).contains("block"));
        cluster.request("PUT", settings, Api.json("{\"blocks.write\":false}"));

        api.awaitUsage("{\"other\": {\"indexed\": 2}}");
    }

    @Test
    void aJobCountsTheCopiesThatAFlowMakesOfALogOnce() {
        Api api = TestService.shared().newOrganization();
        TestFlows.create(
                api,
                TestFlows.flow("f", "in>main in>out", "in source main", "main stream main", "out stream metrics/hits"));
        api.sendLines("app", "one");
        String usage = "{\"main\": {\"indexed\": 1}, \"metrics/hits\": {\"from_flows\": 1}}";
        api.awaitUsage(usage);

        String job = reprocess(api, EVERYTHING);

        eventually(() -> assertThat(
                        api.get(job).json().at("/data/attributes/indexed").asInt())
                .isOne());
        api.awaitUsage(usage);
    }

    @Test
    void aBatchThatIsGivenUpKeepsNoPartOfItsQuota() throws IOException {
        Api api = TestService.shared().newOrganization();
        api.put(INDEXES + "/main", """
                {"filter":{},"daily_limit":3,"daily_limit_reset":{"reset_time":"%s","reset_utc_offset":"+00:00"}}""".formatted(QuotaDays.distantReset())).expect(200);
        api.sendLines("app", "one");
        api.awaitUsage("{\"main\": {\"indexed\": 1}}");
        // As a node does that takes a partition over. The next batch is refused, given up and read again.
        OpenSearch cluster = Backends.cluster();
        cluster.request("DELETE", "/millrace-" + api.organization() + "-*/_alias/millrace-writer-*", null);

        api.sendLines("app", "two", "three", "four");

        api.awaitUsage("{\"main\": {\"indexed\": 3, \"over_quota\": 1}}");
        api.awaitLogs("*", 3);
    }

    @Test
    void logsThatAreReadAgainWithoutTheirOffsetsAreNeitherDoubledNorCountedAgain() throws Exception {
        String group = "test-" + UUID.randomUUID();
        String database = "jdbc:h2:file:" + TemporaryFolders.create("counts").resolve("database");
        Consumer<ObjectNode> settings = given -> {
            given.withObject("/database").put("url", database);
            given.withObject("/kafka").put("group", group);
        };
        Api api;
        try (TestService first = new TestService(settings)) {
            api = withMetric(first.operator());
            api.sendLines("app", "one", "two");
            api.awaitLogs("*", 2);
            api.put(INDEXES + "/main", "{\"filter\":{\"query\":\"three\"}}").expect(200);
            api.post(INDEXES, "{\"name\":\"other\",\"filter\":{\"query\":\"*\"}}")
                    .expect(200);
        }
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", Backends.KAFKA.address()))) {
            admin.deleteConsumerGroups(List.of(group + "-intake")).all().get();
        }

        try (TestService second = new TestService(settings)) {
            Api again = new Api(second.operator().port(), api.organization(), api.apiKey(), api.applicationKey());
            again.awaitLogs("index:other", 2);
            again.sendLines("app", "three");

            again.awaitLogs("three", 1);
            again.awaitLogs("*", 3);
            again.awaitUsage("{\"main\": {\"indexed\": 3}}");
            awaitMetric(again, 3);
        }
    }

    /** Returns the path of the job. */
    private static String reprocess(Api api, String order) {
        String jobs = "/api/v2/logs/reprocess";
        return jobs + "/" + api.post(jobs, order).expect(202).at("/data/id").asText();
    }

    private static void awaitJob(Api api, String order) {
        String job = reprocess(api, order);
        eventually(() -> assertThat(
                        api.get(job).json().at("/data/attributes/status").asText())
                .isEqualTo("done"));
    }

    private static Map<String, Long> fates(Api api) {
        Map<String, Long> fates = new HashMap<>();
        api.get("/api/v2/logs/usage")
                .expect(200)
                .at("/data/points")
                .forEach(point ->
                        point.path("logs").forEachEntry((fate, logs) -> fates.merge(fate, logs.asLong(), Long::sum)));
        return fates;
    }

    private static Api withMetric(Api api) {
        api.post("/api/v2/logs/config/metrics", """
                {"data": {"type": "logs_metrics", "id": "all", "attributes": {"compute": {"aggregation_type": "count"}}}}""").expect(200);
        return api;
    }

    private static void awaitMetric(Api api, int logs) {
        eventually(() -> assertThat(
                        api.get("/api/v2/logs/metrics/prometheus").text().lines())
                .contains("all_total " + (double) logs));
    }
}
