package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.Http;
import dev.millrace.benchmarks.harness.Load;
import dev.millrace.benchmarks.harness.PeerNode;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.embedded.EmbeddedKafka;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** Logs made searchable, by the service and by the ingest pipeline, which take turns on one OpenSearch node. */
record Indexing(Bench bench, Feed feed, EmbeddedKafka kafka, RunningService service, PeerNode node) {
    static final String TOPIC = "indexed";

    private static final String OUR_INDEXES = "millrace-*-logs-*";
    private static final String PEER = "peer";

    /** CPU-seconds for a million logs. */
    private record Cost(double service, double openSearch, double broker) {}

    void run() throws Exception {
        preparePeer(node, PEER, Format.ACCESS);
        List<byte[]> bulks = PeerNode.bulks(feed.lines);

        List<Cost> ours = new ArrayList<>();
        List<Cost> theirs = new ArrayList<>();
        // Both compilers are busy for the first million logs.
        int warmUps = bench.amount(5, 1);
        int logs = bench.amount(240_000, 20_000);
        for (int round = 0; round < warmUps + bench.amount(3, 1); round++) {
            ours.add(cost(OUR_INDEXES, logs, count -> feed.produce(kafka.address(), TOPIC, count)));
            theirs.add(cost(PEER, logs, count -> node.send(PEER, bulks, count)));
        }
        long errors = node.count(OUR_INDEXES, "status:error");
        Bench.check(errors == node.count(PEER, "status:error"), "The two indexes hold different numbers of errors");
        print(ours.subList(warmUps, ours.size()), theirs.subList(warmUps, theirs.size()));
        new Table("Delay, when idle", "Seconds")
                .row(
                        "From the intake until a search finds the log",
                        Bench.median(bench.amount(5, 1), () -> delay(service.api())));
    }

    /** Makes the ingest pipeline and the index of that name. */
    static void preparePeer(PeerNode node, String name, Format format) throws IOException, InterruptedException {
        ObjectNode pipeline = format.theirs();
        // Like the service, it then keeps a line that does not match.
        pipeline.withArray("on_failure")
                .addObject()
                .putObject("set")
                .put("field", "unparsed")
                .put("value", true);
        node.http().json("PUT", "/_ingest/pipeline/" + name, pipeline);
        node.http().json("PUT", "/" + name, Format.ACCESS.definition().path("index"));
    }

    private static void print(List<Cost> ours, List<Cost> theirs) {
        double peer = mean(theirs, Cost::openSearch);
        double both = mean(ours, cost -> cost.service + cost.openSearch);
        Table table = new Table(
                "To searchable",
                "Logs per CPU-second",
                "Service, µs per log",
                "OpenSearch, µs",
                "Kafka broker, µs, not counted",
                "Millrace is",
                "Target");
        table.row(
                "Millrace, from Kafka",
                1e6 / both,
                mean(ours, Cost::service),
                mean(ours, Cost::openSearch),
                mean(ours, Cost::broker),
                "",
                "");
        table.row(
                "Ingest pipeline, from `_bulk`",
                1e6 / peer,
                "",
                peer,
                "",
                Table.times(peer / both),
                Table.atLeast(peer / both, 1.3));
    }

    /** A median would leave out the large merges. */
    private static double mean(List<Cost> costs, ToDoubleFunction<Cost> part) {
        return costs.stream().mapToDouble(part).average().orElseThrow();
    }

    /** Counts until every log can be found, once, and the merges that they caused have ended. */
    private Cost cost(String indexes, int logs, Load.Request sender) throws Exception {
        ProcessHandle broker = kafka.jvm().process().toHandle();
        long expected = node.count(indexes, "*:*") + logs;
        Cost before = new Cost(Cpu.seconds(service.process()), Cpu.seconds(node.process()), Cpu.seconds(broker));
        sender.send(logs);
        Bench.await(
                expected + " logs in " + indexes, Duration.ofMillis(250), () -> node.count(indexes, "*:*") >= expected);
        double openSearch = Cpu.secondsWhenIdle(node.process());
        Bench.check(node.count(indexes, "*:*") == expected, indexes + " holds more logs than were sent");
        double perLog = 1e6 / logs;
        return new Cost(
                (Cpu.seconds(service.process()) - before.service) * perLog,
                (openSearch - before.openSearch) * perLog,
                (Cpu.seconds(broker) - before.broker) * perLog);
    }

    /** The pause keeps a log from always arriving just after the refresh that showed the one before. */
    static double delay(Http api) throws Exception {
        Thread.sleep(new Random().nextInt(1_000));
        String word = "probe" + System.nanoTime();
        long start = System.nanoTime();
        api.json("POST", "/api/v2/logs", Load.message(word));
        Bench.await(
                "the log to be found",
                Duration.ofMillis(25),
                () -> !api.get("/api/v2/logs/events?filter%5Bquery%5D=" + word)
                        .path("data")
                        .isEmpty());
        return (System.nanoTime() - start) / 1e9;
    }
}
