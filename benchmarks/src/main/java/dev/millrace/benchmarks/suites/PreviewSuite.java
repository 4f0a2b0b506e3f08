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
            Cpu.secondsWhenIdle(service.process());
            Table table = new Table("Preview of 10,000 logs", "Milliseconds", "Target");
            double first = millis(service.api());
            table.row("The first", first, Table.atMost(first, TARGET_MILLIS, " ms"));
            double later = Bench.median(bench.amount(9, 3), () -> millis(service.api()));
            table.row("Median of later ones", later, Table.atMost(later, TARGET_MILLIS, " ms"));
        }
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
