package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The real {@code ./millrace run} on a large access log, from the start of the launcher to the end of the JVM. */
final class LargeRun {
    private static final Map<Integer, LargeRun> MEASURED = new HashMap<>();

    final int logs;
    final Cpu.Spent spent;

    private LargeRun(Bench bench, int threads) throws IOException, InterruptedException {
        logs = copies(bench) * bench.lines().size();
        Path large = largeLog(bench);
        String pipeline = Format.ACCESS.ourFile(bench).toString();
        spent = Cpu.of(bench.millrace(
                "run", "--pipeline", pipeline, "--threads", Integer.toString(threads), large.toString()));
        Files.delete(large);
    }

    static Path largeLog(Bench bench) throws IOException {
        Path large = bench.scratch("large.log");
        try (OutputStream out = Files.newOutputStream(large)) {
            for (int copy = 0; copy < copies(bench); copy++) {
                Files.copy(bench.log(), out);
            }
        }
        return large;
    }

    private static int copies(Bench bench) {
        return bench.amount(3_000_000, 300_000) / bench.lines().size();
    }

    /** Measured once, for all the suites that compare with it. */
    static LargeRun with(Bench bench, int threads) throws IOException, InterruptedException {
        if (!MEASURED.containsKey(threads)) {
            MEASURED.put(threads, new LargeRun(bench, threads));
        }
        return Objects.requireNonNull(MEASURED.get(threads));
    }

    double perCpuSecond() {
        return logs / spent.cpuSeconds();
    }

    double perSecond() {
        return logs / spent.wallSeconds();
    }
}
