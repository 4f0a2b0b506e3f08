package dev.millrace.benchmarks.suites;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.DiscardingEndpoint;
import dev.millrace.benchmarks.harness.Http;
import dev.millrace.benchmarks.harness.Load;
import dev.millrace.benchmarks.harness.RunningFlow;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.embedded.EmbeddedAws;
import dev.millrace.embedded.EmbeddedKafka;
import dev.millrace.embedded.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Each source into {@code noop}, and each sink behind {@code http}, as flows of one real {@code flows run}. */
final class Connectors {
    private static final int BATCH_BYTES = 500_000;
    private static final String JSON = "application/json";
    private static final String PROTOBUF = "application/x-protobuf";
    private static final String NOOP = "noop: ";
    private static final String NEXT_FLOW = "next: {source: {pipeline: {name: flow%s}}, sink: [{noop: }]}";

    /** Gives a source these logs that many times. */
    private interface Sender {
        void send(List<String> logs, int times) throws Exception;
    }

    private interface Encoding {
        byte[] of(List<String> logs) throws IOException;
    }

    private record Case(String name, String source, String sink, Sender sender) {}

    private final List<Case> cases = new ArrayList<>();
    private final Bench bench;

    private Connectors(Bench bench) {
        this.bench = bench;
    }

    static void measure(Bench bench) throws Exception {
        try (EmbeddedKafka kafka = new EmbeddedKafka(bench.scratch("kafka"), Ports.pickPair()).start();
                EmbeddedAws aws = new EmbeddedAws(Files.createDirectory(bench.scratch("aws")));
                Bucket bucket = new Bucket(aws);
                DiscardingEndpoint endpoint = new DiscardingEndpoint()) {
            Connectors connectors = new Connectors(bench);
            String brokers = "bootstrap_servers: ['" + kafka.address() + "'], encryption: {type: none}";
            connectors.addSources(kafka, brokers, bucket);
            connectors.addSinks(brokers, bucket, endpoint.address());
            connectors.run();
        }
    }

    private void addSources(EmbeddedKafka kafka, String brokers, Bucket bucket) throws Exception {
        served("`http` source", "http", "/log/ingest", JSON, Connectors::array, NOOP);
        served("`otlp` source, logs", "otlp", "/v1/logs", PROTOBUF, Otlp::logs, NOOP);
        served("`otlp` source, spans", "otlp", "/v1/traces", PROTOBUF, Otlp::spans, NOOP);
        served("`otlp` source, metrics", "otlp", "/v1/metrics", PROTOBUF, Otlp::gauges, NOOP);
        for (String codec : List.of("newline", "ndjson")) {
            Path file = bench.write("followed.log", List.of());
            cases.add(new Case(
                    "`file` source, `" + codec + "`",
                    "file: {path: '%s', tail: true, poll_interval: 50ms, codec: {%s: }}".formatted(file, codec),
                    NOOP,
                    (logs, times) -> Files.write(file, repeated(logs, times), StandardOpenOption.APPEND)));
        }
        cases.add(new Case(
                "`kafka` source",
                "kafka: {%s, topics: [{name: in, group_id: wide, serde_format: json}]}".formatted(brokers),
                NOOP,
                (logs, times) -> Feed.produce(kafka.address(), "in", logs, logs.size() * times)));
        Feed.create(kafka.address(), "in");
        cases.add(new Case("`s3` source", bucket.source("codec: ndjson"), NOOP, (logs, times) -> {
            String key = bench.scratch("object").getFileName().toString();
            Files.write(bucket.file(key), repeated(logs, times));
            bucket.announce(key);
        }));
    }

    private void addSinks(String brokers, Bucket bucket, URI endpoint) {
        List<String> sinks = List.of(
                "stdout: ",
                "pipeline: {name: next}",
                "file: {path: '%s'}".formatted(bench.scratch("written.log")),
                "opensearch: {hosts: ['%s'], index: wide, index_type: management_disabled}".formatted(endpoint),
                "kafka: {%s, topic: {name: out, create_topic: true}}".formatted(brokers),
                bucket.sink());
        for (String sink : sinks) {
            served("`" + type(sink) + "` sink", "http", "/log/ingest", JSON, Connectors::array, sink);
        }
        String prometheus = "prometheus: {url: '%s/write', insecure: true}".formatted(endpoint);
        served("`prometheus` sink, behind `otlp`", "otlp", "/v1/metrics", PROTOBUF, Otlp::gauges, prometheus);
    }

    private void served(String name, String source, String path, String type, Encoding encoding, String sink) {
        int port = Ports.pickPair();
        Http http = new Http(Ports.http(port), Map.of());
        cases.add(new Case(
                name, source + ": {port: " + port + ", ssl: false, request_timeout: 100000}", sink, (logs, times) -> {
                    byte[] body = encoding.of(logs);
                    Load.send(times, 6, number -> http.bytes("POST", path, type, body));
                }));
    }

    private void run() throws Exception {
        int feeding = Iterables.indexOf(cases, each -> type(each.sink).equals("pipeline"));
        String flows = cases.stream()
                .map(each ->
                        "flow%s: {source: {%s}, sink: [{%s}]}".formatted(cases.indexOf(each), each.source, each.sink))
                .collect(Collectors.joining("\n", "", "\n" + NEXT_FLOW.formatted(feeding)));
        List<List<Object>> rows = new ArrayList<>();
        try (RunningFlow flow = new RunningFlow(bench, flows, EmbeddedAws.ENVIRONMENT)) {
            for (Case each : cases) {
                System.err.println("Timing the " + each.name);
                List<Object> row = new ArrayList<>(List.of(each.name));
                for (Shape shape : Shape.CARRIED) {
                    List<String> logs = shape.logs(BATCH_BYTES);
                    double first = micros(flow, each, logs);
                    row.add(Math.min(first, micros(flow, each, logs)));
                }
                rows.add(row);
            }
        }
        new Table(Shape.headings("CPU µs per event", Shape.CARRIED))
                .charting(1 + Shape.CARRIED.indexOf(Shape.WIDE))
                .worstFirst(rows);
    }

    private double micros(RunningFlow flow, Case each, List<String> logs) throws Exception {
        String counter = "flow" + cases.indexOf(each) + "_" + type(each.sink) + "_recordsOut";
        int times = bench.amount(18, 6);
        long expected = flow.count(counter) + (long) times * logs.size();
        double before = Cpu.ofWork(flow.process());
        each.sender.send(logs, times);
        Bench.await(each.name, Duration.ofMillis(60), () -> flow.count(counter) >= expected);
        return (Cpu.ofWork(flow.process()) - before) * 1e6 / times / logs.size();
    }

    private static String type(String plugin) {
        return plugin.substring(0, plugin.indexOf(':'));
    }

    private static byte[] array(List<String> logs) {
        return logs.toString().getBytes(UTF_8);
    }

    private static List<String> repeated(List<String> logs, int times) {
        return Collections.nCopies(times, logs).stream().flatMap(List::stream).toList();
    }
}
