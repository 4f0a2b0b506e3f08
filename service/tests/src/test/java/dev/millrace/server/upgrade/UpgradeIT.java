package dev.millrace.server.upgrade;

import static dev.millrace.server.testing.Api.eventually;
import static dev.millrace.server.upgrade.SampleOrganization.FLOWS;
import static dev.millrace.server.upgrade.SampleOrganization.JOBS;
import static dev.millrace.server.upgrade.SampleOrganization.REJECTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.routing.destinations.Receiver;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A release stores data in real backends, and the current build must open all of it. */
class UpgradeIT {
    private static final String V1 = "/api/v1/logs/config/";
    private static final String V2 = "/api/v2/logs/config/";
    private static final String TOKEN = "the archive's token";
    private static final List<String> SETTINGS = List.of(
            V1 + "pipeline-order",
            V1 + "preprocessing",
            V1 + "time-zones",
            V1 + "indexes",
            V1 + "index-order",
            V1 + "limits",
            V1 + "rule-versions/5",
            V2 + "masking",
            V2 + "metrics",
            V2 + "custom-destinations",
            V2 + "functions",
            V2 + "flows/export",
            V2 + "streams/retention",
            V2 + "facets/order.total",
            V2 + "reference-tables",
            V2 + "reference-tables/owners/rows?key=shop&key=mail",
            V2 + "reference-tables/kinds/rows",
            "/api/v2/api_keys",
            "/api/v2/application_keys",
            "/api/v2/users",
            JOBS,
            REJECTS,
            REJECTS + "/counts");
    private static final List<String> QUERIES = List.of(
            "*",
            "disk full",
            "\"on /dev/sda1\"",
            "dis*",
            "disk*full",
            "*:canary",
            "message:oversize",
            "31mFAILED",
            "\"https://shop.example/cart\"",
            "*接続*",
            "用户user123登录失败",
            "größe",
            "status:error",
            "service:SHOP env:prod -tags:nothing",
            "trace_id:5b8efff798038103d269b633813fc60c",
            "@order.total:[10 TO 300]",
            "@duration:>1000000000",
            "@seq:18446744073709551001",
            "@list:two @list:1",
            "@owners.team:Pay*",
            "IllegalStateException charge",
            "@a.b:1",
            "@team.io:b",
            "CIDR(@ip, 10.0.0.0/8)");

    private final Instant backfilledHour =
            Instant.now().minus(Duration.ofHours(5)).truncatedTo(ChronoUnit.HOURS);
    private final StoredReplies replies = new StoredReplies();
    private Installation installation;

    static Stream<Arguments> releasesAndDatabases() {
        return Stream.of(Release.values())
                .flatMap(release -> Stream.of(TestDatabase.values()).map(database -> Arguments.of(release, database)));
    }

    @AfterEach
    void stop() {
        if (installation != null) {
            installation.close();
        }
    }

    @ParameterizedTest
    @MethodSource("releasesAndDatabases")
    void rulesAccountsLogsAndBacklogsOpenWhole(Release release, TestDatabase database) throws Exception {
        installation = new Installation(database, settings -> {});
        try (Receiver archive = new Receiver()) {
            release.startIn(installation.server);
            Api api = installation.newOrganization("Shop");
            SampleOrganization shop = new SampleOrganization(api);
            installation
                    .operator()
                    .put("/api/v1/org/" + api.organization() + "/limits", "{\"pipelines\":7}")
                    .expect(200);
            shop.defineRules();
            String session = shop.addAuditor();
            archive.answerWith(503);
            shop.forwardOrdersTo(archive.url(), TOKEN);
            shop.sendLogs();
            api.awaitLogs("*", SampleOrganization.INDEXED);
            eventually(
                    () -> assertThat(api.get(REJECTS).expect(200).path("data")).hasSize(3));
            shop.reprocessEverything();
            shop.backfill(backfilledHour);
            api.awaitLogs("*", SampleOrganization.INDEXED + 1);
            eventually(() -> assertThat(ordersMetric(api)).contains("orders_total{size=\"large\"} 1"));
            installation.refresh(api.organization());
            SampleClones clones = new SampleClones(installation.newOrganization("Clones"));
            recordReplies(api, shop);
            List<JsonNode> audit = auditTrail(api);
            installation.server.terminate();

            installation.startCurrentBuild();

            replies.assertUnchanged();
            assertThat(auditTrail(api)).containsAll(audit);
            assertAuditorKeepsTheirAccess(shop, session);
            clones.assertRepaired();
            archive.answerWith(200);
            eventually(() -> assertThat(archive.messages())
                    .anyMatch(text -> text.contains("order 1"))
                    .anyMatch(text -> text.contains("order 2")));
            assertThat(archive.headers("X-Token")).containsOnly(TOKEN);
            assertStoredRulesStillApply(api);
            assertJobsCorrectOldLogsInPlace(api, shop);
        }
    }

    @ParameterizedTest
    @EnumSource
    void recordsThatAKilledReleaseLeftUnreadAreIndexedOnce(Release release) throws Exception {
        installation = new Installation(TestDatabase.H2, settings -> {});
        release.startIn(installation.server);
        Api api = installation.operator();
        String organization = installation.operatorId();
        SampleOrganization shop = new SampleOrganization(api);
        long yesterday = Instant.now().minus(Duration.ofDays(1)).toEpochMilli();
        shop.defineRules();
        shop.sendLogs();
        installation.produce(yesterday, "read by the release");
        api.awaitLogs("*", SampleOrganization.INDEXED + 1);
        List<JsonNode> before = api.search("*");
        installation.blockWrites(organization, true);
        shop.sendLogs();
        installation.produce(yesterday, "[\"left\", \"unread\"]");
        installation.server.kill();
        installation.blockWrites(organization, false);

        installation.startCurrentBuild();

        int all = 2 * SampleOrganization.INDEXED + 3;
        api.awaitLogs("*", all);
        api.sendLines("app", "after the upgrade");
        installation.produce(System.currentTimeMillis(), "after the upgrade");
        api.awaitLogs("after upgrade", 2);
        installation.refresh(organization);
        assertThat(ids(api.search("*")))
                .hasSize(all + 2)
                .doesNotHaveDuplicates()
                .containsAll(ids(before));
        assertThat(api.search("IllegalStateException charge")).hasSize(2);
        assertThat(api.get(REJECTS).expect(200).path("data")).hasSize(6);
    }

    /** The release took Flex days only as a longer retention in OpenSearch. */
    @ParameterizedTest
    @MethodSource("releasesAndDatabases")
    void indexesThatHadFlexDaysKeepEveryLog(Release release, TestDatabase database) throws Exception {
        installation = new Installation(database, settings -> {});
        release.startIn(installation.server);
        Api api = installation.operator();
        String organization = installation.operatorId();
        String index = """
                {"name": "%1$s", "filter": {"query": "%1$s"}, "num_retention_days": %2$d, "num_flex_logs_retention_days": 30}""";
        api.post(V1 + "indexes", index.formatted("warm", 2)).expect(200);
        api.post(V1 + "indexes", index.formatted("cold", 0)).expect(200);
        api.put(V1 + "index-order", "{\"index_names\": [\"warm\", \"cold\", \"main\"]}")
                .expect(200);
        api.sendLines("app", "warm today", "cold today");
        installation.receive(
                organization, Instant.now().minus(Duration.ofDays(5)), "[\"warm before\", \"cold before\"]");
        eventually(() -> assertThat(searchWeek(api, null)).hasSize(4));
        List<JsonNode> before = searchWeek(api, null);
        installation.server.terminate();

        installation.startCurrentBuild();

        assertThat(searchWeek(api, null)).isEqualTo(before);
        api.sendLines("app", "cold afterwards");
        // With PostgreSQL and no bucket there is no place for files, so all stays in OpenSearch.
        List<String> inFlex =
                database == TestDatabase.H2 ? List.of("warm before", "cold before", "cold afterwards") : List.of();
        eventually(() -> {
            assertThat(searchWeek(api, null)).hasSize(5).containsAll(before);
            // Today's logs move too, if the day ends during the test.
            assertThat(searchWeek(api, "flex"))
                    .map(log -> log.at("/attributes/message").asText())
                    .filteredOn(message -> !message.equals("cold today"))
                    .containsExactlyInAnyOrderElementsOf(inFlex);
        });
    }

    private static List<JsonNode> searchWeek(Api api, String tier) {
        ObjectNode request = Api.JSON.createObjectNode();
        request.putObject("filter").put("from", "now-7d");
        if (tier != null) {
            request.withObject("/filter").put("storage_tier", tier);
        }
        return api.post("/api/v2/logs/events/search", request)
                .expect(200)
                .path("data")
                .valueStream()
                .toList();
    }

    private void recordReplies(Api api, SampleOrganization shop) {
        SETTINGS.forEach(path -> replies.record(path, () -> api.get(path).expect(200)));
        for (String path : List.of(shop.scheduledFlow() + "/backfills", shop.scheduledFlow() + "/runs")) {
            replies.record(path, () -> api.get(path).expect(200));
        }
        // A later release may replace the library's pipelines, and give the built-in roles more permissions.
        replies.record(
                "pipelines",
                () -> array(api.get(V1 + "pipelines")
                        .expect(200)
                        .valueStream()
                        .filter(pipeline -> !pipeline.path("is_read_only").asBoolean())));
        replies.record(
                "roles",
                () -> array(api.get("/api/v2/roles")
                        .expect(200)
                        .path("data")
                        .valueStream()
                        .filter(role -> role.at("/attributes/indexes").isArray())));
        replies.record("metric", () -> array(ordersMetric(api).stream().map(Api.JSON.getNodeFactory()::textNode)));
        QUERIES.forEach(query -> replies.record(query, () -> array(api.search(query).stream())));
        for (JsonNode log : api.search("source:app -status:error")) {
            String original = "/api/v2/logs/originals/" + log.path("id").asText();
            replies.record(original, () -> api.get(original).expect(200));
        }
        replies.record(
                "aggregation",
                () -> api.post("/api/v2/logs/analytics/aggregate", """
                {"filter": {"from": "now-1d"}, "compute": [{"aggregation": "count"}, {"aggregation": "sum", "metric": "@order.total"}],
                 "group_by": [{"facet": "status", "sort": {"type": "alphabetical"}}, {"facet": "env", "missing": "none"}]}""")
                        .expect(200)
                        .path("data"));
        replies.record(
                "SQL", () -> api.post("/api/v2/logs/query", """
                {"from": "now-1d", "sql": "SELECT logs.*, team FROM logs LEFT JOIN owners USING (service) ORDER BY id, index"}""").expect(200).path("rows"));
    }

    private static void assertAuditorKeepsTheirAccess(SampleOrganization shop, String session) {
        ObjectNode credentials = Api.JSON
                .createObjectNode()
                .put("email", SampleOrganization.EMAIL)
                .put("password", SampleOrganization.PASSWORD);
        shop.fromBrowser("POST", "/api/v2/session", credentials.toString(), "").expect(204);
        JsonNode found = shop.fromBrowser("GET", "/api/v2/logs/events?filter[from]=now-1d", "", session)
                .expect(200);
        assertThat(found.path("data").findValuesAsText("index")).containsExactly("audit", "audit");
    }

    private static void assertStoredRulesStillApply(Api api) {
        JsonNode old = api.awaitLogs("@order.id:1", 1).get(0);
        api.sendLines(
                "app",
                old.path("message")
                        .asText()
                        .replaceFirst("order 1", "order 3")
                        .replaceFirst("by .*", "by amy@example.com"));
        JsonNode added = api.awaitLogs("@order.id:3 @order.size:small", 1).get(0);
        // The address has the hash that it had, so the organization's key has been kept.
        assertThat(added.path("message").asText())
                .isEqualTo(old.path("message").asText().replace("order 1", "order 3"));
        eventually(() -> assertThat(ordersMetric(api)).contains("orders_total{size=\"small\"} 2"));
        api.sendLines("audit", "kept beside a filter that cannot be honoured");
        assertThat(api.awaitLogs("honoured", 1).get(0).path("index").asText()).isEqualTo("audit");

        long version =
                api.get(V1 + "rule-versions").expect(200).findPath("version").asLong();
        String pipeline = api.createPipeline("{\"name\":\"Added after the upgrade\"}");
        api.post(V1 + "rule-versions/" + version + "/restore", "").expect(200);
        assertThat(api.get(V1 + "pipelines").text()).contains("Odd queries").doesNotContain(pipeline);
        assertThat(api.get(FLOWS).text()).contains("Errors by service");
    }

    private void assertJobsCorrectOldLogsInPlace(Api api, SampleOrganization shop) {
        List<String> before = ids(api.search("-counted"));
        assertThat(shop.reprocessEverything().path("warnings")).isEmpty();
        shop.backfill(backfilledHour);
        installation.refresh(api.organization());
        assertThat(ids(api.search("-counted"))).containsExactlyInAnyOrderElementsOf(before);
        api.awaitLogs("counted", 1);

        api.post(REJECTS + "/replay", "{\"reasons\":[\"date_too_old\"],\"ignore_date_window\":true}")
                .expect(200);
        api.awaitLogs("\"from long ago\" OR shut", 2);
    }

    private static List<String> ordersMetric(Api api) {
        return api.get("/api/v2/logs/metrics/prometheus")
                .text()
                .lines()
                .filter(line -> line.startsWith("orders_total"))
                // The first release wrote 2 where later ones write 2.0.
                .map(line -> line.replaceFirst("\\.0$", ""))
                .sorted()
                .toList();
    }

    private static List<JsonNode> auditTrail(Api api) {
        return api.get("/api/v2/audit/events?page[limit]=100")
                .expect(200)
                .path("data")
                .valueStream()
                .toList();
    }

    private static List<String> ids(List<JsonNode> logs) {
        return logs.stream().map(log -> log.path("id").asText()).toList();
    }

    private static ArrayNode array(Stream<? extends JsonNode> elements) {
        ArrayNode array = Api.JSON.createArrayNode();
        elements.forEach(array::add);
        return array;
    }
}
