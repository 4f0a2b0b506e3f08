package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Agreement;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.RunningFlow;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The access-log work as a flow file, beside the same work as a pipeline. Both are the real commands. */
public final class FlowFileSuite implements Suite {
    static final double TARGET = 0.8;

    @Override
    public void run(Bench bench) throws Exception {
        String pipeline = Format.ACCESS.ourFile(bench).toString();
        Agreement.check(
                output(
                        bench,
                        bench.millrace(
                                "run", "--pipeline", pipeline, bench.log().toString())),
                output(bench, overFile(bench, bench.log(), processors())),
                Format.ACCESS.fields());
        LargeRun run = LargeRun.usual(bench);
        Path large = LargeRun.largeLog(bench);
        Table table = new Table(
                Table.rounded(run.logs) + " lines, with start-up", "Logs per CPU-second", "Of `run`", "Target");
        table.row("`run --pipeline`", run.perCpuSecond(), "", "");
        measure(bench, table, "`flows run`, Data Prepper's processors", overFile(bench, large, processors()));
        String pipelines = "[pipelines: {files: ['" + pipeline + "']}]";
        measure(bench, table, "`flows run`, the `pipelines` processor", overFile(bench, large, pipelines));
        Files.delete(large);
    }

    private static void measure(Bench bench, Table table, String name, ProcessBuilder flow) throws Exception {
        LargeRun run = LargeRun.usual(bench);
        double rate = run.logs / Cpu.of(flow).cpuSeconds();
        double ratio = rate / run.perCpuSecond();
        table.row(name, rate, ratio, Table.atLeast(ratio, TARGET));
    }

    static String processors() {
        return Format.ACCESS.definition().path("flow").toString();
    }

    private static ProcessBuilder overFile(Bench bench, Path log, String processors) throws IOException {
        return RunningFlow.command(bench, overFile(log, processors), 0);
    }

    static String overFile(Path log, String processors) {
        return "main: {source: {file: {path: '%s', record_type: event}}, processor: %s, sink: [stdout: ]}"
                .formatted(log, processors);
    }

    private static Path output(Bench bench, ProcessBuilder command) throws IOException, InterruptedException {
        Path file = bench.scratch("output.jsonl");
        Bench.check(command.redirectOutput(file.toFile()).start().waitFor() == 0, "This failed: " + command.command());
        return file;
    }
}
