package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The real {@code ./millrace run} on a large access log, from the start of the launcher to the end of the JVM. */
final class LargeRun {
    private static @Nullable LargeRun usual;

    final int logs;
    final Cpu.Spent spent;

    /** @param passes how often it is given the large log */
    LargeRun(Bench bench, int threads, int passes) throws IOException, InterruptedException {
        logs = passes * copies(bench) * bench.lines().size();
        Path large = largeLog(bench);
        String pipeline = Format.ACCESS.ourFile(bench).toString();
        List<String> words =
                new ArrayList<>(List.of("run", "--pipeline", pipeline, "--threads", Integer.toString(threads)));
        words.addAll(Collections.nCopies(passes, large.toString()));
        spent = Cpu.of(bench.millrace(words.toArray(String[]::new)));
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

    /** One thread and one pass, measured once for all the suites that compare with it. */
    static LargeRun usual(Bench bench) throws IOException, InterruptedException {
        if (usual == null) {
            usual = new LargeRun(bench, 1, 1);
        }
        return usual;
    }

    double perCpuSecond() {
        return logs / spent.cpuSeconds();
    }

    double perSecond() {
        return logs / spent.wallSeconds();
    }
}
