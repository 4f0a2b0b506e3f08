package dev.millrace.server.flex;

import static dev.millrace.server.testing.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Backends;
import dev.millrace.server.testing.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A Flex-only index, through the API. */
class FlexIndexesIT {
    private static final String MAIN = "/api/v1/logs/config/indexes/main";
    private static final String FLEX_ONLY =
            "{\"filter\":{},\"num_retention_days\":0,\"num_flex_logs_retention_days\":30}";
    private static final String STANDARD =
            "{\"filter\":{},\"num_retention_days\":15,\"num_flex_logs_retention_days\":0}";

    private final Api api = TestService.shared().newOrganization();

    @Test
    void searchAggregationAndSqlCoverBothTiersUnlessOneIsNamed() {
        api.sendLines("app", "{\"message\":\"warm\",\"http\":{\"status_code\":200}}");
        api.awaitLogs("*", 1);
        api.put(MAIN, FLEX_ONLY).expect(200);
        api.sendLines(
                "app",
                "{\"message\":\"cold\",\"http\":{\"status_code\":200}}",
                "{\"message\":\"cold 😀\",\"http\":{\"status_code\":500}}");

        api.awaitLogs("*", 3);
        api.awaitUsage("{\"main\": {\"indexed\": 3}}");
        assertThat(inTier("flex").findValuesAsText("message")).containsExactly("cold 😀", "cold");
        assertThat(inTier("indexes").findValuesAsText("message")).containsExactly("warm");
        assertThat(api.post("/api/v2/logs/analytics/aggregate", "{\"group_by\":[{\"facet\":\"@http.status_code\"}]}")
                        .expect(200)
                        .at("/data/buckets"))
                .isEqualTo(Api.json("""
                        [{"by": {"@http.status_code": 200}, "computes": {"c0": 2}},
                         {"by": {"@http.status_code": 500}, "computes": {"c0": 1}}]"""));
        assertThat(
                        sql("SELECT attributes->>'$.http.status_code' AS code, count(*) AS n FROM logs GROUP BY ALL ORDER BY code")
                                .expect(200)
                                .path("rows"))
                .isEqualTo(Api.json("[{\"code\":\"200\",\"n\":2},{\"code\":\"500\",\"n\":1}]"));
        assertThat(sql("SELECT * FROM logs.main ORDER BY timestamp DESC LIMIT 2")
                        .expect(200)
                        .path("rows")
                        .findValuesAsText("message"))
                .containsExactlyInAnyOrder("cold", "cold 😀");
        sql("SELECT * FROM read_parquet('*')").expect(400);
    }

    @Test
    void reprocessingMovesLogsBetweenTheTiers() {
        api.put(MAIN, FLEX_ONLY).expect(200);
        api.sendLines("app", "one", "two", "{\"message\":\"old\",\"date\":\"2020-01-01T00:00:00Z\"}");
        api.awaitUsage("{\"main\": {\"indexed\": 2, \"rejected\": 1}}");

        api.put(MAIN, STANDARD).expect(200);
        reprocess("one");
        eventually(
                () -> assertThat(inTier("indexes").findValuesAsText("message")).containsExactly("one"));
        assertThat(inTier("flex").findValuesAsText("message")).containsExactly("two");

        api.put(MAIN, FLEX_ONLY).expect(200);
        reprocess("*");
        api.post("/api/v2/logs/rejects/replay", "{\"ignore_date_window\":true}").expect(200);
        eventually(() -> assertThat(inTier("indexes")).isEmpty());
        assertThat(inTier("flex").findValuesAsText("message")).containsExactly("two", "one", "old");
        api.awaitUsage("{\"main\": {\"indexed\": 3}}");
    }

    @Test
    void aWriterThatWasShutOutReadsItsLogsAgain() throws IOException {
        api.put(MAIN, FLEX_ONLY).expect(200);
        api.sendLines("app", "one");
        api.awaitLogs("*", 1);
        // As a node does that takes a partition over.
        TestService.shared()
                .node()
                .database()
                .useHandle(handle ->
                        handle.execute("DELETE FROM flex_writers WHERE organization_id = ?", api.organization()));

        api.sendLines("app", "two", "three");

        api.awaitUsage("{\"main\": {\"indexed\": 3}}");
        api.awaitLogs("*", 3);
        assertThat(Backends.store().days(api.organization())).isEmpty();
    }

    @Test
    void theOperatorGivesUpALostFileAndTheOrganizationLearnsWhatWasInIt() throws IOException {
        api.put(MAIN, FLEX_ONLY).expect(200);
        api.sendLines("app", "one", "two");
        api.awaitLogs("*", 2);
        Api operator = TestService.shared().operator();
        String route = "/api/v1/org/" + api.organization() + "/lost-flex-files";
        Path folder = TestService.shared().data().resolve("flex");
        Path file;
        try (Stream<Path> files = Files.walk(folder.resolve("_fresh/org=" + api.organization()))) {
            file = files.filter(Files::isRegularFile).findFirst().orElseThrow();
        }
        JsonNode lost =
                Api.JSON.createObjectNode().put("name", folder.relativize(file).toString());
        operator.post(route, lost).expect(400);
        Files.delete(file);
        api.get("/api/v2/logs/events").expect(503);

        api.post(route, lost).expect(403);
        operator.post("/api/v1/org/" + operator.organization() + "/lost-flex-files", lost)
                .expect(404);
        assertThat(operator.post(route, lost).expect(200).path("logs").asInt()).isEqualTo(2);

        assertThat(api.search("*")).isEmpty();
        assertThat(api.get("/api/v2/audit/events").expect(200).toString()).contains("with 2 logs");
    }

    @Test
    void aSumThatOverflowsIsNoNumber() {
        api.put(MAIN, FLEX_ONLY).expect(200);
        api.post("/api/v2/logs/config/facets", "{\"path\":\"size\",\"type\":\"double\"}")
                .expect(200);
        api.sendLines("app", "{\"size\":1.5e308}", "{\"size\":1.6e308}");
        api.awaitLogs("*", 2);

        assertThat(api.post(
                                "/api/v2/logs/analytics/aggregate",
                                "{\"compute\":[{\"aggregation\":\"sum\",\"metric\":\"@size\"}]}")
                        .expect(200)
                        .at("/data/buckets/0/computes/c0")
                        .isNumber())
                .isFalse();
    }

    private JsonNode inTier(String tier) {
        return api.post(
                        "/api/v2/logs/events/search",
                        Api.JSON.valueToTree(Map.of("filter", Map.of("from", "0", "storage_tier", tier))))
                .expect(200)
                .path("data");
    }

    private Api.Reply sql(String sql) {
        return api.post("/api/v2/logs/query", Api.JSON.createObjectNode().put("sql", sql));
    }

    private void reprocess(String query) {
        String jobs = "/api/v2/logs/reprocess";
        String job = jobs + "/"
                + api.post(jobs, Api.JSON.valueToTree(Map.of("from", "now-1h", "to", "now", "query", query)))
                        .expect(202)
                        .at("/data/id")
                        .asText();
        eventually(() -> assertThat(
                        api.get(job).json().at("/data/attributes/status").asText())
                .isEqualTo("done"));
    }
}
