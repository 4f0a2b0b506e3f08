package dev.millrace.server.ingest.intake;

import static dev.millrace.connectors.shippers.Wire.counted;
import static dev.millrace.connectors.shippers.Wire.firehose;
import static dev.millrace.connectors.shippers.Wire.gzip;
import static dev.millrace.connectors.shippers.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.http.BasicLogin;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestService;
import java.net.Socket;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShipperRoutesIT {
    private static final Map<String, String> ONE_LOG = Map.of(
            "/_bulk", "{'index':{}}\n{'message':'a'}\n",
            "/loki/api/v1/push", "{'streams':[{'stream':{},'values':[['0','a']]}]}",
            "/services/collector/event", "{'event':'a'}",
            "/firehose", "{'records':[{'data':'YQ=='}]}",
            "/api/v2/logs", "{'message':'a'}",
            "/v1/logs", "{'resourceLogs':[{'scopeLogs':[{'logRecords':[{'body':{'stringValue':'a'}}]}]}]}");

    private final TestService service = TestService.shared();
    private final Api api = service.newOrganization();
    private final Api stranger = api.withKeys(null, null);
    private final Instant earlier = Instant.now().minusSeconds(600).truncatedTo(ChronoUnit.SECONDS);

    private Api.Reply sendOne(String path, String authorization) {
        return stranger.send(
                "POST",
                path,
                json(ONE_LOG.get(path)),
                "Content-Type",
                "application/json",
                "Authorization",
                authorization);
    }

    @Test
    void everyRouteTakesTheKeyAsBasicOrBearerAuth() {
        for (String path : ONE_LOG.keySet()) {
            assertThat(sendOne(path, "Bearer " + api.apiKey()).status())
                    .as(path)
                    .isBetween(200, 204);
            assertThat(sendOne(path, "Basic " + new BasicLogin("any", api.apiKey()).encoded())
                            .status())
                    .isBetween(200, 204);
            assertThat(sendOne(path, "Bearer " + api.applicationKey()).status()).isEqualTo(403);
        }
        api.awaitLogs("a", 2 * ONE_LOG.size());
    }

    @Test
    void overTheRateEachClientIsToldToTryAgainInItsOwnWay() throws Exception {
        service.operator()
                .put("/api/v1/org/" + api.organization() + "/intake-rate", "{\"bytes_per_second\": 1}")
                .expect(200);
        api.sendLines("app", "x".repeat(100_000));

        Map.of("/_bulk", 429, "/loki/api/v1/push", 429, "/services/collector/event", 503, "/firehose", 429)
                .forEach((path, status) -> {
                    Api.Reply reply = sendOne(path, "Bearer " + api.apiKey());
                    assertThat(reply.status()).as(path).isEqualTo(status);
                    assertThat(reply.headers().firstValueAsLong("Retry-After").orElse(0))
                            .isGreaterThan(1);
                });
        try (Socket rsyslog = new Socket("127.0.0.1", api.port())) {
            rsyslog.getOutputStream().write(json("""
                    POST /_bulk HTTP/1.1\r
                    Host: localhost\r
                    DD-API-KEY: %s\r
                    Content-Type: application/json; charset=utf-8\r
                    Content-Length: 15\r
                    \r
                    {'index':{}}
                    {}""".formatted(api.apiKey())));
            assertThat(rsyslog.getInputStream().readAllBytes()).isEmpty();
        }
    }

    @Test
    void aBodyThatInflatesWithoutBoundIsRefused() {
        byte[] bomb = gzip(new byte[70 << 20]);

        Map.of("/_bulk", 413, "/loki/api/v1/push", 413, "/services/collector/raw", 413, "/firehose", 400)
                .forEach((path, status) -> assertThat(api.send("POST", path, bomb, "Content-Encoding", "gzip")
                                .status())
                        .as(path)
                        .isEqualTo(status));
    }

    @Test
    void firehoseAndHerokuAreUnderstoodAtTheAddressesThatDatadogGivesThem() {
        byte[] batch = gzip(json("""
                {'messageType':'DATA_MESSAGE','logGroup':'/aws/lambda/pay','logStream':'s',
                 'logEvents':[{'id':'1','timestamp':%d,'message':'{\\'level\\':\\'error\\',\\'msg\\':\\'no card\\'}\\n'}]}""".formatted(earlier.toEpochMilli())));
        JsonNode reply = stranger.send(
                        "POST",
                        "/v1/input",
                        firehose(batch),
                        "X-Amz-Firehose-Access-Key",
                        api.apiKey(),
                        "X-Amz-Firehose-Request-Id",
                        "r-1")
                .expect(200);
        stranger.send(
                        "POST",
                        "/api/v2/logs?service=shop&host=shop-app&dd-api-key=" + api.apiKey(),
                        json(counted("<187>1 " + earlier + " host app web.1 - [7f3] no stock\n")),
                        "Content-Type",
                        "application/logplex-1")
                .expect(202);

        assertThat(reply.path("requestId").asText()).isEqualTo("r-1");
        assertThat(api.awaitLogs("status:error", 2))
                .allSatisfy(
                        log -> assertThat(Instant.parse(log.path("timestamp").asText()))
                                .isEqualTo(earlier))
                .map(log -> log.path("service").asText() + " "
                        + log.path("host").asText() + " " + log.path("message").asText())
                .containsExactlyInAnyOrder("pay /aws/lambda/pay no card", "shop shop-app [7f3] no stock");
    }

    @Test
    void aDamagedRecordStaysARejectThroughAReplay() {
        api.send("POST", "/firehose", firehose(new byte[] {0x1f, (byte) 0x8b, 8}))
                .expect(200);
        Api.eventually(() -> assertThat(api.get("/api/v2/logs/rejects").text()).contains("unreadable"));

        assertThat(api.post("/api/v2/logs/rejects/replay", "{}")
                        .expect(200)
                        .at("/data/skipped")
                        .asInt())
                .isOne();
    }

    @Test
    void aContainersStackTraceIsJoinedWhicheverWayItComes() {
        String[] lines = {
            "charge failed", "java.lang.IllegalStateException: no card", "\\tat shop.Pay.charge(Pay.java:42)"
        };
        String bulk = "";
        String entries = "";
        String text = "";
        for (String line : lines) {
            for (String pod : new String[] {"a", "b"}) {
                bulk +=
                        "{'index':{}}\n{'log':'%s','stream':'stderr','kubernetes':{'pod_name':'%s','container_name':'c'}}\n"
                                .formatted(line, pod);
            }
            entries += (entries.isEmpty() ? "" : ",") + "['0','%s']".formatted(line);
            text += earlier + " stderr F " + line.replace("\\t", "\t") + "\n";
        }
        String stream = "{'stream':{'pod':'%s','container':'c'},'values':[" + entries + "]}";

        api.send("POST", "/_bulk", json(bulk)).expect(200);
        assertThat(api.send(
                                "POST",
                                "/loki/api/v1/push",
                                json("{'streams':[" + stream.formatted("c") + "," + stream.formatted("d") + "]}"),
                                "Content-Type",
                                "application/json")
                        .status())
                .isEqualTo(204);
        api.send("POST", "/services/collector/raw?ddtags=pod_name:e", json(text))
                .expect(200);
        api.send("POST", "/api/v2/logs?ddtags=pod_name:f", json(text), "Content-Type", "text/plain")
                .expect(202);

        for (String pod : "abcdef".split("")) {
            assertThat(api.awaitLogs("IllegalStateException pod_name:" + pod, 1)
                            .get(0)
                            .path("message")
                            .asText())
                    .endsWith("no card\n\tat shop.Pay.charge(Pay.java:42)");
        }
    }
}
