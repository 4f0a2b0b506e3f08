package dev.millrace.benchmarks.suites;

import com.google.protobuf.ByteString;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.Http;
import dev.millrace.benchmarks.harness.Load;
import dev.millrace.benchmarks.harness.RunningFlow;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.embedded.Ports;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import io.opentelemetry.proto.trace.v1.Span;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** OTLP spans through {@code otel_traces} and a service map, in the real {@code flows run}, to sinks that discard. */
public final class SpansSuite implements Suite {
    private static final int SERVICES = 4;
    private static final int TRACES_IN_REQUEST = 64;
    private static final int SPANS_IN_REQUEST = 2 * SERVICES * TRACES_IN_REQUEST;
    private static final String FLOWS = """
            entry:
              source: {%s: {port: %s, ssl: false}}
              sink: [pipeline: {name: raw}, pipeline: {name: map}]
            raw: {source: {pipeline: {name: entry}}, processor: [otel_traces: ], sink: [%s: ]}
            map: {source: {pipeline: {name: entry}}, processor: [%s: ], sink: [noop: ]}
            """;

    private final AtomicLong traces = new AtomicLong();

    @Override
    public void run(Bench bench) throws Exception {
        Table table = new Table("Source", "Map", "Spans go to", "Spans per CPU-second", "Target");
        measure(bench, table, "otel_trace_source", "service_map", "noop");
        measure(bench, table, "otlp", "otel_apm_service_map", "noop");
        measure(bench, table, "otel_trace_source", "service_map", "stdout");
    }

    private void measure(Bench bench, Table table, String source, String map, String sink) throws Exception {
        int port = Ports.pickPair();
        try (RunningFlow flow = new RunningFlow(bench, FLOWS.formatted(source, port, sink, map), Map.of())) {
            Http http = new Http(Ports.http(port), Map.of());
            Load.Request request = number -> http.send("POST", "/v1/traces", "application/x-protobuf", request());
            int requests = bench.amount(700, 100);
            Load.send(requests, 2, request);
            double before = Cpu.secondsWhenIdle(flow.process());
            Load.send(requests, 2, request);
            long sent = 2L * requests * SPANS_IN_REQUEST;
            Bench.await("all spans", Duration.ofMillis(50), () -> flow.count("raw_" + sink + "_recordsOut") == sent);
            double rate = requests * SPANS_IN_REQUEST / (Cpu.seconds(flow.process()) - before);
            table.row(
                    "`" + source + "`",
                    "`" + map + "`",
                    "`" + sink + "`",
                    rate,
                    "50,000: " + (rate >= 50_000 ? "met" : "**missed**"));
        }
    }

    /** Each trace is a chain of calls through the services. The last service reports first, as it ends first. */
    private byte[] request() {
        long first = traces.getAndAdd(TRACES_IN_REQUEST);
        ExportTraceServiceRequest.Builder request = ExportTraceServiceRequest.newBuilder();
        for (int service = SERVICES - 1; service >= 0; service--) {
            ResourceSpans.Builder resource = request.addResourceSpansBuilder();
            resource.getResourceBuilder()
                    .addAllAttributes(attributes(
                            "service.name",
                            "service-" + service,
                            "host.name",
                            "node-" + service,
                            "deployment.environment.name",
                            "prod",
                            "telemetry.sdk.language",
                            "java",
                            "telemetry.sdk.name",
                            "opentelemetry",
                            "telemetry.sdk.version",
                            "1.68.0"));
            ScopeSpans.Builder scope = resource.addScopeSpansBuilder();
            for (long trace = first; trace < first + TRACES_IN_REQUEST; trace++) {
                scope.addSpans(span(trace, 2 * service + 2, Span.SpanKind.SPAN_KIND_CLIENT));
                scope.addSpans(span(trace, 2 * service + 1, Span.SpanKind.SPAN_KIND_SERVER));
            }
        }
        return request.build().toByteArray();
    }

    static Span.Builder span(long trace, int depth, Span.SpanKind kind) {
        long start = 1_800_000_000_000_000_000L + trace * 1_000_003 + depth;
        String route = "/items/" + trace % 20;
        return Span.newBuilder()
                .setTraceId(id(trace, 1).concat(id(trace, 2)))
                .setSpanId(id(trace, depth))
                .setParentSpanId(depth == 1 ? ByteString.EMPTY : id(trace, depth - 1))
                .setKind(kind)
                .setName("GET " + route)
                .setStartTimeUnixNano(start)
                .setEndTimeUnixNano(start + 5_000_000 / depth)
                .addAllAttributes(attributes(
                        "http.request.method",
                        "GET",
                        "http.route",
                        route,
                        "url.path",
                        route + "/" + trace,
                        "url.scheme",
                        "https",
                        "server.address",
                        "shop.example.com",
                        "thread.name",
                        "worker-" + trace % 8,
                        "network.protocol.version",
                        "1.1",
                        "http.response.status_code",
                        trace % 50 == 0 ? "500" : "200"));
    }

    private static ByteString id(long trace, int part) {
        return ByteString.copyFrom(ByteBuffer.allocate(Long.BYTES)
                .putLong((trace * 16 + part) * 0x9E3779B97F4A7C15L)
                .flip());
    }

    private static List<KeyValue> attributes(String... keysAndValues) {
        return IntStream.range(0, keysAndValues.length / 2)
                .mapToObj(i -> KeyValue.newBuilder()
                        .setKey(keysAndValues[2 * i])
                        .setValue(AnyValue.newBuilder().setStringValue(keysAndValues[2 * i + 1]))
                        .build())
                .toList();
    }
}
