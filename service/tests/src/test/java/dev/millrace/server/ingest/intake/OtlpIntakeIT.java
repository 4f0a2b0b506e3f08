package dev.millrace.server.ingest.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Patiently;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestService;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.logs.Severity;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.otlp.http.logs.OtlpHttpLogRecordExporter;
import io.opentelemetry.exporter.otlp.logs.OtlpGrpcLogRecordExporter;
import io.opentelemetry.sdk.logs.SdkLoggerProvider;
import io.opentelemetry.sdk.logs.export.LogRecordExporter;
import io.opentelemetry.sdk.logs.export.SimpleLogRecordProcessor;
import io.opentelemetry.sdk.resources.Resource;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class OtlpIntakeIT {
    private static final String TRACE = "5b8efff798038103d269b633813fc60c";
    private static final String SPAN = "0123456789012345";

    private final TestService service = TestService.shared();
    private final Api api = service.newOrganization();

    @Test
    void theSdksLogsGoThroughThePipelinesOverBothTransports() {
        api.createPipeline(Api.json("""
                {"name": "shop", "is_enabled": true, "filter": {"query": "service:shop"}, "processors": [
                 {"type": "grok-parser", "is_enabled": true, "source": "message",
                  "grok": {"match_rules": "rule came by %{word:transport}"}}]}"""));

        send(
                "came by grpc",
                OtlpGrpcLogRecordExporter.builder()
                        .setTimeout(Patiently.LIMIT)
                        .setEndpoint(grpcUrl())
                        .addHeader("dd-api-key", api.apiKey())
                        .build());
        send(
                "came by http",
                OtlpHttpLogRecordExporter.builder()
                        .setTimeout(Patiently.LIMIT)
                        .setEndpoint(api.url() + "/v1/logs")
                        .setCompression("gzip")
                        .addHeader("dd-api-key", api.apiKey())
                        .build());

        String query = "service:shop host:web-1 status:error env:prod trace_id:" + TRACE + " span_id:" + SPAN;
        assertThat(api.awaitLogs(query, 2))
                .allSatisfy(log -> assertThat(log.toString()).contains("\"attributes\":{\"status\":503}"))
                .extracting(log -> log.findPath("transport").asText())
                .containsExactlyInAnyOrder("grpc", "http");
    }

    @Test
    void bothPortsNeedAKeyAndRefuseBadData() {
        for (Api port : List.of(api, new Api(service.node().configuration().otlp.port(), "", api.apiKey(), ""))) {
            byte[] broken = "{\"resourceLogs\":".getBytes(UTF_8);

            assertThat(port.withKeys("0".repeat(32), "")
                            .send("POST", "/v1/logs", broken, "Content-Type", "application/json")
                            .status())
                    .isEqualTo(403);
            assertThat(port.send("POST", "/v1/logs", broken, "Content-Type", "application/json")
                            .expect(400)
                            .path("code")
                            .asInt())
                    .isEqualTo(3);
        }
    }

    @Test
    void aLogThatCannotBeReadIsARejectWithItsBytes() {
        String unreadable = "{\"timeUnixNano\": \"noon\"}";
        String request = "{\"resourceLogs\": [{\"scopeLogs\": [{\"logRecords\": [%s, {}]}]}]}".formatted(unreadable);

        api.send("POST", "/v1/logs", request.getBytes(UTF_8), "Content-Type", "application/json")
                .expect(200);

        api.awaitLogs("*", 1);
        Api.eventually(() -> assertThat(api.get("/api/v2/logs/rejects").text())
                .contains("unreadable", "The OTLP log cannot be read", "\"size\":" + unreadable.length()));
    }

    @Test
    void aLargeRequestIsAdmittedWholeUnderARateAndTheNextNotAtAll() {
        String padded = "{\"body\": {\"stringValue\": \"%s\"}}, ".formatted("x ".repeat(10_000));
        byte[] request = "{\"resourceLogs\": [{\"scopeLogs\": [{\"logRecords\": [%s {}]}]}]}"
                .formatted(padded.repeat(599))
                .getBytes(UTF_8);
        Api grpcPort = new Api(service.node().configuration().otlp.port(), "", api.apiKey(), "");
        assertThat(grpcPort.send("POST", "/v1/logs", request, "Content-Type", "application/json")
                        .status())
                .isEqualTo(200);
        service.operator()
                .put("/api/v1/org/" + api.organization() + "/intake-rate", "{\"bytes_per_second\": 1}")
                .expect(200);

        api.send("POST", "/v1/logs", request, "Content-Type", "application/json")
                .expect(200);
        api.send("POST", "/v1/logs", request, "Content-Type", "application/json")
                .expect(429);

        String count = "{\"compute\": [{\"aggregation\": \"count\"}]}";
        Api.eventually(() -> assertThat(api.post("/api/v2/logs/analytics/aggregate", count)
                        .expect(200)
                        .findPath("c0")
                        .asInt())
                .isEqualTo(1200));
    }

    private String grpcUrl() {
        return "http://127.0.0.1:" + service.node().configuration().otlp.port();
    }

    private static void send(String body, LogRecordExporter exporter) {
        Resource resource = Resource.create(Attributes.builder()
                .put("service.name", "shop")
                .put("host.name", "web-1")
                .put("deployment.environment.name", "prod")
                .build());
        try (SdkLoggerProvider logs = SdkLoggerProvider.builder()
                .setResource(resource)
                .addLogRecordProcessor(SimpleLogRecordProcessor.create(exporter))
                .build()) {
            logs.get("web")
                    .logRecordBuilder()
                    .setContext(Context.root()
                            .with(Span.wrap(
                                    SpanContext.create(TRACE, SPAN, TraceFlags.getSampled(), TraceState.getDefault()))))
                    .setSeverity(Severity.ERROR2)
                    .setAttribute(AttributeKey.longKey("status"), 503L)
                    .setBody(body)
                    .emit();
            logs.forceFlush().join(1, TimeUnit.MINUTES);
        }
    }
}
