package dev.millrace.benchmarks.suites;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.DiscardingEndpoint;
import dev.millrace.benchmarks.harness.Load;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.embedded.EmbeddedKafka;
import dev.millrace.embedded.Ports;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.function.IOFunction;

/** The same access logs through each input protocol, the access pipeline and Kafka, to an endpoint that discards them. */
public final class ShippersSuite implements Suite {
    private static final String REFERENCE = "Datadog's JSON";
    private static final String JSON = "application/json";
    private static final int LOGS_PER_REQUEST = 1_000;
    private static final int CONNECTIONS = 4;
    private static final int DATAGRAMS_PER_MILLISECOND = 40;

    @Override
    public void run(Bench bench) throws Exception {
        int syslog = Ports.pickPair();
        int lines = Ports.pickPair();
        int beats = Ports.pickPair();
        // No library pipeline has this source, so each log gets the access pipeline alone.
        String configuration = """
                {kafka: {partitions: 2}, listeners: [{protocol: syslog, port: %d, source: access},
                 {protocol: lines, port: %d, source: access}, {protocol: beats, port: %d, source: access}]}""".formatted(syslog, lines, beats);
        try (EmbeddedKafka kafka = new EmbeddedKafka(bench.scratch("kafka"), Ports.pickPair()).start();
                DiscardingEndpoint endpoint = new DiscardingEndpoint();
                RunningService service =
                        RunningService.server(bench, kafka.address(), endpoint.address(), configuration)) {
            service.api().json("POST", "/api/v1/logs/config/pipelines", Format.ACCESS.ours());
            Senders senders = new Senders(service, requests(bench));
            Map<String, Load.Request> ways = new LinkedHashMap<>();
            ways.put(REFERENCE, senders.http("/api/v2/logs", JSON, ShipperBodies::datadog));
            ways.put("Elasticsearch bulk", senders.http("/_bulk", JSON, ShipperBodies::bulk));
            ways.put("Bulk, with Kubernetes' fields", senders.http("/_bulk", JSON, ShipperBodies::bulkFromKubernetes));
            ways.put(
                    "Loki, protobuf",
                    senders.http("/loki/api/v1/push", "application/x-protobuf", ShipperBodies::lokiProtobuf));
            ways.put("Loki, JSON", senders.http("/loki/api/v1/push", JSON, ShipperBodies::lokiJson));
            ways.put("Splunk events", senders.http("/services/collector/event", JSON, ShipperBodies::splunkEvents));
            ways.put("Splunk raw", senders.http("/services/collector/raw", "text/plain", ShipperBodies::text));
            ways.put("Firehose, from CloudWatch Logs", senders.http("/firehose", JSON, ShipperBodies::firehose));
            ways.put("Heroku", senders.http("/api/v2/logs", "application/logplex-1", ShipperBodies::heroku));
            ways.put("Syslog over TCP", senders.tcp(syslog, ShipperBodies::syslog));
            ways.put("Syslog over UDP", senders.udp(syslog));
            ways.put("Text lines over TCP", senders.tcp(lines, ShipperBodies::text));
            ways.put("JSON lines over TCP", senders.tcp(lines, ShipperBodies::jsonLines));
            ways.put("Beats, compressed", senders.tcp(beats, ShipperBodies::beats));
            measure(bench, service, endpoint, ways);
        }
    }

    /** The protocols take turns, so that each meets the same state of the compiler and of the machine. */
    private static void measure(
            Bench bench, RunningService service, DiscardingEndpoint endpoint, Map<String, Load.Request> ways)
            throws Exception {
        int logs = bench.amount(200_000, 20_000);
        int warmUps = bench.amount(2, 0);
        Map<String, List<Double>> rates = new LinkedHashMap<>();
        for (int round = 0; round < warmUps + bench.amount(3, 1); round++) {
            for (Map.Entry<String, Load.Request> way : ways.entrySet()) {
                double before = round < warmUps ? 0 : Cpu.secondsWhenIdle(service.process());
                long expected = endpoint.documents() + logs;
                way.getValue().send(logs / LOGS_PER_REQUEST);
                Bench.await(way.getKey(), Duration.ofMillis(20), () -> endpoint.documents() >= expected);
                Bench.check(endpoint.documents() == expected, way.getKey() + " gave too many documents");
                if (round >= warmUps) {
                    rates.computeIfAbsent(way.getKey(), first -> new ArrayList<>())
                            .add(logs / (Cpu.seconds(service.process()) - before));
                }
            }
        }
        Table table = new Table("Protocol", "Logs per CPU-second", "Of Datadog's JSON", "Target");
        double reference = median(Objects.requireNonNull(rates.remove(REFERENCE)));
        table.row(REFERENCE, reference, "", "");
        rates.forEach((name, own) -> table.ratioRow(name, median(own), median(own) / reference, 0.5));
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    private static List<ShipperBodies> requests(Bench bench) {
        List<String> lines = new Feed(bench).lines;
        int count = Math.max(1, lines.size() / LOGS_PER_REQUEST) * LOGS_PER_REQUEST;
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return Lists.partition(Lists.newArrayList(Iterables.limit(Iterables.cycle(lines), count)), LOGS_PER_REQUEST)
                .stream()
                .map(part -> new ShipperBodies(part, now))
                .toList();
    }

    /** Each sender is told how many requests of a thousand logs to send. */
    private record Senders(RunningService service, List<ShipperBodies> requests) {
        Load.Request http(String path, String type, IOFunction<ShipperBodies, byte[]> form) throws IOException {
            List<byte[]> bodies = encoded(form);
            return count -> Load.send(
                    count,
                    CONNECTIONS,
                    number -> service.api()
                            .bytes("POST", path + "?ddsource=access", type, bodies.get(number % bodies.size())));
        }

        Load.Request tcp(int port, IOFunction<ShipperBodies, byte[]> form) throws IOException {
            List<byte[]> bodies = encoded(form);
            return count -> Load.send(CONNECTIONS, CONNECTIONS, connection -> {
                try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                    for (int number = connection; number < count; number += CONNECTIONS) {
                        socket.getOutputStream().write(bodies.get(number % bodies.size()));
                    }
                    socket.shutdownOutput();
                    socket.getInputStream().readAllBytes();
                }
            });
        }

        /** UDP cannot slow its sender, so this one keeps to a rate that loses nothing. */
        Load.Request udp(int port) {
            return count -> {
                try (DatagramSocket socket = new DatagramSocket()) {
                    for (int number = 0; number < count * LOGS_PER_REQUEST; number++) {
                        ShipperBodies request = requests.get(number / LOGS_PER_REQUEST % requests.size());
                        byte[] message = request.syslog(request.lines().get(number % LOGS_PER_REQUEST))
                                .getBytes(UTF_8);
                        socket.send(
                                new DatagramPacket(message, message.length, InetAddress.getLoopbackAddress(), port));
                        if (number % DATAGRAMS_PER_MILLISECOND == 0) {
                            Thread.sleep(1);
                        }
                    }
                }
            };
        }

        private List<byte[]> encoded(IOFunction<ShipperBodies, byte[]> form) throws IOException {
            List<byte[]> bodies = new ArrayList<>();
            for (ShipperBodies request : requests) {
                bodies.add(form.apply(request));
            }
            return bodies;
        }
    }
}
