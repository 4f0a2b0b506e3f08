package dev.millrace.benchmarks.suites;

import com.google.common.collect.Iterators;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.PeerNode;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.suites.FlexService.Index;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.embedded.EmbeddedKafka;
import dev.millrace.embedded.Ports;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What it costs to keep logs in the Flex tier, beside OpenSearch's ingest pipeline and the standard tier. */
public final class FlexSuite implements Suite {
    private static final double TARGET_BYTES = 60;
    private static final double TARGET_DELAY_SECONDS = 10;

    /**
     * One kind of log, and where it goes.
     *
     * @param logs starts the same stream of them anew for each destination
     */
    private record Kind(String title, String name, Format format, Supplier<Supplier<String>> logs) {
        Index inFlex() {
            return new Index(name, format, true);
        }

        Index inOpenSearch() {
            return new Index(name + "-standard", format, false);
        }

        String peer() {
            return "peer-" + name;
        }
    }

    /** CPU-seconds. */
    private record Spent(double service, double duckDb, double broker) {
        Spent perMillionSince(Spent before, int logs) {
            double scale = 1e6 / logs;
            return new Spent(
                    scale * (service - before.service),
                    scale * (duckDb - before.duckDb),
                    scale * (broker - before.broker));
        }
    }

    @Override
    public void run(Bench bench) throws Exception {
        List<String> lines = new Feed(bench).lines;
        Kind access = new Kind("Access logs", "access", Format.ACCESS, () -> new DistinctAccessLogs(lines, false));
        Kind json = new Kind("JSON application logs", "application", FlexService.JSON, DistinctApplicationLogs::new);
        Kind real = new Kind("The input's own lines", "real", Format.ACCESS, () -> Iterators.cycle(lines)::next);
        List<Index> indexes = Stream.of(access, json, real)
                .flatMap(kind -> Stream.of(kind.inFlex(), kind.inOpenSearch()))
                .toList();
        try (EmbeddedKafka kafka = new EmbeddedKafka(bench.scratch("kafka"), Ports.pickPair()).start();
                PeerNode node = new PeerNode(bench);
                FlexService flex = new FlexService(bench, kafka, node.address(), indexes)) {
            new Run(bench, kafka, node, flex).measure(List.of(access, json), real, lines.size());
        }
    }

    /** The turns of one kind of log. Each side's second turn goes on where its first one ended. */
    private record Race(Kind kind, Supplier<String> ours, Supplier<String> theirs) {}

    private record Run(Bench bench, EmbeddedKafka kafka, PeerNode node, FlexService flex) {
        void measure(List<Kind> kinds, Kind real, int realLogs) throws Exception {
            List<Race> races = kinds.stream()
                    .map(kind -> new Race(kind, kind.logs().get(), kind.logs().get()))
                    .toList();
            flex.send(real.inFlex(), real.logs().get(), realLogs);
            for (Race race : races) {
                flex.send(race.kind().inFlex(), race.ours(), bench.amount(1_000_000, 50_000));
            }
            // OpenSearch warms up while the last of those files wait to be merged.
            List<Double> standardBytes = new ArrayList<>();
            for (Race race : races) {
                standardBytes.add(standardBytes(race.kind(), bench.amount(100_000, 10_000)));
                Indexing.preparePeer(node, race.kind().peer(), race.kind().format());
                peerCost(race, bench.amount(400_000, 10_000));
            }
            double realStandardBytes = standardBytes(real, realLogs);
            for (Kind kind : kinds) {
                flex.awaitMerged(kind.inFlex());
            }

            Table costs = new Table(
                    "From Kafka to searchable and merged",
                    "Logs per CPU-second",
                    "Service, µs per log",
                    "DuckDB, µs",
                    "Kafka broker, µs, not counted",
                    "Ingest pipeline, µs",
                    "Millrace is",
                    "Load",
                    "Target");
            for (Race race : races) {
                measureCost(race, costs);
            }
            Table sizes = new Table("Bytes for a log", "As sent", "Flex, merged", "Standard tier", "Target");
            for (int at = 0; at < kinds.size(); at++) {
                printSize(kinds.get(at), standardBytes.get(at), sizes);
            }
            printSize(real, realStandardBytes, sizes);
            double delay = Bench.median(bench.amount(5, 1), () -> Indexing.delay(flex.api()));
            new Table("Delay, when idle", "Seconds", "Target")
                    .row(
                            "From the intake until a search finds the log",
                            delay,
                            Table.atMost(delay, TARGET_DELAY_SECONDS, " s"));
            flex.printMemory();
        }

        /** The peer has its turn while our last files wait to be merged. What the idle service uses meanwhile counts. */
        private void measureCost(Race race, Table table) throws Exception {
            Index index = race.kind().inFlex();
            int logs = bench.amount(5_000_000, 100_000);
            Spent before = spent();
            flex.send(index, race.ours(), logs);
            double load = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
            double peer = peerCost(race, bench.amount(600_000, 20_000));
            long merged = flex.awaitMerged(index).logs();
            Spent ours = spent().perMillionSince(before, logs);

            Bench.check(flex.count(index, "*") == merged, "A search does not count all logs of " + index.name());
            checkErrors(race.kind());
            double both = ours.service() + ours.duckDb();
            table.row(
                    race.kind().title(),
                    1e6 / both,
                    ours.service(),
                    ours.duckDb(),
                    ours.broker(),
                    peer,
                    Table.times(peer / both),
                    load,
                    Table.atLeast(peer / both, 4, 5));
        }

        /** The peer's logs are the first of ours, so both must have found errors among them. */
        private void checkErrors(Kind kind) throws Exception {
            long theirs = node.count(kind.peer(), "status:error OR level:error");
            Bench.check(
                    theirs > 0 && flex.count(kind.inFlex(), "status:error") > theirs,
                    "The pipelines did not find the errors among the " + kind.title());
        }

        /** CPU-seconds for a million logs, until they can be found and merging has stopped. */
        private double peerCost(Race race, int logs) throws Exception {
            String index = race.kind().peer();
            long expected = Math.max(0, node.count(index, "*:*")) + logs;
            double before = Cpu.secondsWhenIdle(node.process());
            node.send(index, race.theirs(), logs);
            Bench.await(
                    expected + " logs in " + index, Duration.ofMillis(250), () -> node.count(index, "*:*") == expected);
            return (Cpu.secondsWhenIdle(node.process()) - before) * 1e6 / logs;
        }

        private double standardBytes(Kind kind, int logs) throws Exception {
            flex.send(kind.inOpenSearch(), kind.logs().get(), logs);
            String indexes = IndexNames.logsPattern("*", kind.inOpenSearch().name());
            Bench.await(logs + " logs in " + indexes, Duration.ofMillis(250), () -> node.count(indexes, "*:*") == logs);
            return (double) node.mergedBytes(indexes) / logs;
        }

        private void printSize(Kind kind, double standardBytes, Table table) throws Exception {
            double bytes = flex.awaitMerged(kind.inFlex()).bytesPerLog();
            double asSent = Stream.generate(kind.logs().get())
                    .limit(100_000)
                    .mapToInt(String::length)
                    .average()
                    .orElseThrow();
            table.row(
                    kind.title(),
                    asSent,
                    bytes,
                    standardBytes,
                    kind.format().equals(Format.ACCESS) ? Table.atMost(bytes, TARGET_BYTES, "") : "");
        }

        private Spent spent() throws Exception {
            return new Spent(
                    Cpu.seconds(flex.service.process()),
                    flex.duckDb.cpuSeconds(),
                    Cpu.seconds(kafka.jvm().process().toHandle()));
        }
    }
}
