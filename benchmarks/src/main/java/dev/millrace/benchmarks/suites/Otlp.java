package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.logs.v1.ScopeLogs;
import io.opentelemetry.proto.metrics.v1.ScopeMetrics;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import java.io.IOException;
import java.util.List;

/** JSON logs as OTLP requests in protobuf: each becomes one item, with its members as attributes. */
final class Otlp {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Otlp() {}

    static byte[] logs(List<String> logs) throws IOException {
        ExportLogsServiceRequest.Builder request = ExportLogsServiceRequest.newBuilder();
        ScopeLogs.Builder scope = request.addResourceLogsBuilder().addScopeLogsBuilder();
        for (String log : logs) {
            scope.addLogRecordsBuilder().addAllAttributes(attributes(log));
        }
        return request.build().toByteArray();
    }

    static byte[] gauges(List<String> logs) throws IOException {
        ExportMetricsServiceRequest.Builder request = ExportMetricsServiceRequest.newBuilder();
        ScopeMetrics.Builder scope = request.addResourceMetricsBuilder().addScopeMetricsBuilder();
        for (String log : logs) {
            scope.addMetricsBuilder()
                    .setName("jobs")
                    .getGaugeBuilder()
                    .addDataPointsBuilder()
                    .setTimeUnixNano(System.currentTimeMillis() * 1_000_000)
                    .setAsInt(1)
                    .addAllAttributes(attributes(log));
        }
        return request.build().toByteArray();
    }

    static byte[] spans(List<String> logs) throws IOException {
        ExportTraceServiceRequest.Builder request = ExportTraceServiceRequest.newBuilder();
        ScopeSpans.Builder scope = request.addResourceSpansBuilder().addScopeSpansBuilder();
        for (String log : logs) {
            scope.addSpans(SpansSuite.span(
                            1 + scope.getSpansCount(),
                            1,
                            io.opentelemetry.proto.trace.v1.Span.SpanKind.SPAN_KIND_SERVER)
                    .clearAttributes()
                    .addAllAttributes(attributes(log)));
        }
        return request.build().toByteArray();
    }

    private static List<KeyValue> attributes(String log) throws IOException {
        JsonNode members = JSON.readTree(log);
        return members.propertyStream()
                .map(member -> KeyValue.newBuilder()
                        .setKey(member.getKey())
                        .setValue(AnyValue.newBuilder()
                                .setStringValue(member.getValue().asText()))
                        .build())
                .toList();
    }
}
