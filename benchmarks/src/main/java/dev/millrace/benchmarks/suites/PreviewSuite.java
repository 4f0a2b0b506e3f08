package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.Http;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;

/** How long a user waits to see what the access-log pipeline would do to the latest 10,000 logs. */
public final class PreviewSuite implements Suite {
    private static final int LOGS = 10_000;
    private static final int TARGET_MILLIS = 2000;
    private static final double NANOS_PER_MILLI = 1e6;

    @Override
    public void run(Bench bench) throws Exception {
        try (RunningService service = RunningService.dev(bench)) {
            new Feed(bench).post(service.api(), 2 * LOGS);
            // A new OpenSearch node keeps both cores busy with its first logs, while the service only waits.
            for (ProcessHandle backend : service.process().children().toList()) {
                Cpu.secondsWhenIdle(backend);
            }
            Cpu.secondsWhenIdle(service.process());
            Table table = new Table("Preview of 10,000 logs", "Service's CPU, ms", "Elapsed, ms", "Target");
            measure(table, "The first", 1, service);
            measure(table, "Later ones", bench.amount(9, 5), service);
        }
    }

    private static void measure(Table table, String name, int rounds, RunningService service) throws Exception {
        double cpuBefore = Cpu.seconds(service.process());
        double elapsed = Bench.median(rounds, () -> millis(service.api()));
        double cpu = (Cpu.seconds(service.process()) - cpuBefore) * 1000 / rounds;
        table.row(name, cpu, elapsed, Table.atMost(elapsed, TARGET_MILLIS, " ms"));
    }

    private static double millis(Http api) throws Exception {
        String request = "{\"pipeline\":" + Format.ACCESS.ours() + "}";
        long started = System.nanoTime();
        JsonNode report = api.json("POST", "/api/v1/logs/config/pipelines/preview", request);
        double millis = (System.nanoTime() - started) / NANOS_PER_MILLI;
        Bench.check(
                report.path("logs").asInt() == LOGS && report.path("changed").asInt() > 0,
                "The preview compared too little: " + report.path("warnings"));
        return millis;
    }
}
