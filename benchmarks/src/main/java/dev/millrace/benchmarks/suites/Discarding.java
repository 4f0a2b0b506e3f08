package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.DiscardingEndpoint;
import dev.millrace.benchmarks.harness.Load;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.embedded.EmbeddedKafka;
import java.time.Duration;

/** The service under full load, writing to a bulk endpoint that costs nothing. */
record Discarding(Bench bench, Feed feed, EmbeddedKafka kafka, RunningService service, DiscardingEndpoint endpoint) {
    static final String TOPIC = "discarded";

    void run() throws Exception {
        double run = LargeRun.usual(bench).perCpuSecond();
        Table table = new Table("To a bulk endpoint that discards", "Logs per CPU-second", "Of `run`", "Target");
        double produced = rate(logs -> feed.produce(kafka.address(), TOPIC, logs));
        table.ratioRow("From a plain Kafka producer", produced, produced / run, 0.5);
        double posted = rate(logs -> feed.post(service.api(), logs));
        table.ratioRow("From the HTTP intake, through Kafka", posted, posted / run, 0.5);

        Table costs = new Table("The service, with its 512 MB heap", "Figure");
        costs.row("Seconds from its start until it is ready", service.startSeconds());
        Cpu.peakMegabytes(service.process()).ifPresent(peak -> costs.row("Peak resident MB under that load", peak));
    }

    private double rate(Load.Request sender) throws Exception {
        deliver(sender, bench.amount(2_000_000, 100_000));
        int logs = bench.amount(500_000, 100_000);
        return Bench.median(bench.amount(3, 1), () -> {
            double before = Cpu.secondsWhenIdle(service.process());
            deliver(sender, logs);
            return logs / (Cpu.seconds(service.process()) - before);
        });
    }

    private void deliver(Load.Request sender, int logs) throws Exception {
        long expected = endpoint.documents() + logs;
        sender.send(logs);
        Bench.await(expected + " documents", Duration.ofMillis(20), () -> endpoint.documents() >= expected);
        Bench.check(
                endpoint.documents() == expected, endpoint.documents() + " documents came of " + expected + " logs");
    }
}
