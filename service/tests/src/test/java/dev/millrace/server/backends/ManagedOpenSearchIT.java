package dev.millrace.server.backends;

import static dev.millrace.server.rules.userflows.TestFlows.FLOWS;
import static dev.millrace.server.rules.userflows.TestFlows.flow;
import static dev.millrace.server.testing.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.indexing.BalancedZones;
import dev.millrace.server.faults.Proxy;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Backends;
import dev.millrace.server.testing.ClusterSettings;
import dev.millrace.server.testing.TestService;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ManagedOpenSearchIT {
    private static final String SHARDS = "/api/v1/logs/config/shards";
    private static final String INDEXES = "/api/v1/logs/config/indexes";
    private static final String STREAM_RETENTION = "/api/v2/logs/config/streams/retention";
    private static final String AWARENESS = "cluster.routing.allocation.awareness.";

    @Test
    void aClusterThatBalancesThreeZonesGetsIndexesWithThreeCopies() throws Exception {
        Api api = TestService.shared().newOrganization();
        try {
            ClusterSettings.set(AWARENESS + "attributes", "zone");
            ClusterSettings.set(AWARENESS + "force.zone.values", "a,b,c");
            ClusterSettings.set(AWARENESS + "balance", "true");
            api.sendLines("app", "hello");

            api.awaitLogs("hello", 1);
            assertThat(settingsOfMain(api).findValuesAsText("auto_expand_replicas"))
                    .containsExactly("0-2");
            assertThat(BalancedZones.of(Backends.cluster())).isEqualTo(3);
        } finally {
            ClusterSettings.set(AWARENESS + "*", null);
        }
    }

    @Test
    void whatCannotFitIsRefusedWhileThereIsStillRoomForTheRest() throws Exception {
        try (Proxy proxy = new Proxy(Backends.OPENSEARCH.address());
                TestService service = new TestService(settings -> {
                    settings.put("replicas", 0).withObject("/kafka").put("retentionBytes", "50GiB");
                    settings.withObject("/opensearch")
                            .putArray("hosts")
                            .add(proxy.address().toString());
                })) {
            assertThat(service.node().configuration().kafka.retentionBytes().toBytes())
                    .isEqualTo(50L << 30);
            Api operator = service.operator();
            Api api = service.newOrganization();
            api.sendLines("app", "hello");
            api.awaitLogs("hello", 1);
            assertThat(settingsOfMain(api).findValuesAsText("auto_expand_replicas"))
                    .isEmpty();
            assertThat(settingsOfMain(api).findValuesAsText("number_of_replicas"))
                    .containsExactly("0");
            eventually(() -> assertThat(api.get(SHARDS).text()).isEqualTo("{\"planned\":31}"));
            long limit = operator.get(SHARDS).expect(200).at("/cluster/planned").asLong() + 40;

            ClusterSettings.limitShards(operator, limit);
            assertThat(api.post(INDEXES, index("year", 365)).expect(400).toString())
                    .contains("This change needs 366 more shards in OpenSearch, which has room for");
            api.put(INDEXES + "/main", index("main", 365)).expect(400);
            api.post(INDEXES, index("week", 7)).expect(200);
            api.post(
                            FLOWS,
                            flow(
                                    "Split",
                                    "in>own in>main",
                                    "in source main",
                                    "own stream app-{service}",
                                    "main stream main"))
                    .expect(200);
            api.put(STREAM_RETENTION, "{\"logs\":365}").expect(400);
            api.put(STREAM_RETENTION, "{\"logs\":23}").expect(200);

            assertThat(operator.post("/api/v1/org", "{\"name\":\"More\"}")
                            .expect(400)
                            .toString())
                    .contains("A new organization needs 31 more shards");
            assertThat(operator.admin()
                            .get("/healthcheck")
                            .json()
                            .at("/shards/message")
                            .asText())
                    .startsWith("OpenSearch allows " + limit + " shards");
            assertThat(operator.admin().get("/ready").status()).isEqualTo(200);
            assertThat(operator.admin().get("/metrics/prometheus").text())
                    .contains("millrace_shards_limit " + limit + ".0")
                    .contains("millrace_organization_shards_planned{organization=\"" + api.organization() + "\"} 63.0");
            assertThat(api.get(SHARDS).text()).contains("running out of shards").doesNotContain("cluster");

            // The flow's first stream was counted when it was saved, and there is no room for a second.
            api.post("/api/v2/logs", "[{\"message\":\"a\",\"service\":\"a\"},{\"message\":\"b\",\"service\":\"b\"}]")
                    .expect(202);
            eventually(() -> assertThat(api.get("/api/v2/logs/rejects").text())
                    .containsOnlyOnce("The log's new stream needs 24 more shards"));
            api.createPipeline("{\"name\":\"Needs no room\"}");
            api.put(INDEXES + "/main", index("main", 14)).expect(200);
            api.delete(INDEXES + "/week").expect(200);

            proxy.behave(Proxy.Behaviour.AWAY);
            eventually(() -> assertThat(api.get(SHARDS).text()).isEqualTo("{}"));
            api.post(INDEXES, index("year", 365)).expect(200);
        } finally {
            ClusterSettings.resetShardLimit();
        }
    }

    @Test
    void aClosedIndexTakesNoRoom() throws IOException {
        OpenSearch cluster = Backends.cluster();
        String index = "/millrace-closed-logs-main.2020-01-01.v1";
        cluster.request("PUT", index, Api.json("{\"settings\":{\"number_of_replicas\":0,\"hidden\":true}}"));
        try {
            assertThat(Backends.store().countShards().shardsOf("closed")).isEqualTo(1);
            cluster.request("POST", index + "/_close", null);
            assertThat(Backends.store().countShards().shardsOf("closed")).isZero();
        } finally {
            cluster.request("DELETE", index, null);
        }
    }

    private static String index(String name, int days) {
        return "{\"name\":\"%s\",\"filter\":{\"query\":\"\"},\"num_retention_days\":%d}".formatted(name, days);
    }

    private static JsonNode settingsOfMain(Api api) throws IOException {
        String path = "/" + IndexNames.logsPattern(api.organization(), "main") + "/_settings";
        return Backends.cluster().request("GET", path, null);
    }
}
