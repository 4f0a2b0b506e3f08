package dev.millrace.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What processes have used. CPU time is user plus system, of all threads. */
public final class Cpu {
    private static final Duration GLANCE = Duration.ofMillis(200);
    private static final double IDLE_SECONDS_PER_GLANCE = 0.025;
    private static final int MOST_GLANCES = 50;

    /** The cost of a command from its start to its end. */
    public record Spent(double cpuSeconds, double wallSeconds) {}

    private Cpu() {}

    public static double seconds(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    /** Like {@link #seconds}, but without the JIT compiler, which would drown short work. Only Linux tells them apart. */
    public static double ofWork(ProcessHandle process) throws IOException {
        Path threads = Path.of("/proc", Long.toString(process.pid()), "task");
        double compiling = 0;
        if (Files.exists(threads)) {
            try (java.nio.file.DirectoryStream<Path> all = Files.newDirectoryStream(threads)) {
                for (Path thread : all) {
                    compiling += compilerSeconds(thread);
                }
            }
        }
        return seconds(process) - compiling;
    }

    private static double compilerSeconds(Path thread) {
        try {
            return Files.readString(thread.resolve("comm")).contains("CompilerThre")
                    ? Long.parseLong(Files.readString(thread.resolve("schedstat"))
                                    .split(" ", 2)[0])
                            / 1e9
                    : 0;
        } catch (IOException ended) {
            return 0;
        }
    }

    /** The CPU time once background work, such as merging or compiling, has died down. */
    public static double secondsWhenIdle(ProcessHandle process) throws InterruptedException {
        double now = seconds(process);
        for (int glance = 0; glance < MOST_GLANCES; glance++) {
            double before = now;
            Thread.sleep(GLANCE.toMillis());
            now = seconds(process);
            if (now - before < IDLE_SECONDS_PER_GLANCE) {
                break;
            }
        }
        return now;
    }

    /** Runs a command, which must succeed, and discards its output. */
    public static Spent of(ProcessBuilder command) throws IOException, InterruptedException {
        // Only a parent learns the CPU time of a process that has ended, and Java does not pass it on.
        List<String> timed = new ArrayList<>(List.of("bash", "-c", "\"$@\" >/dev/null && LC_ALL=C && times", "bash"));
        timed.addAll(command.command());
        long start = System.nanoTime();
        Process process = command.command(timed).start();
        String times = new String(process.getInputStream().readAllBytes(), UTF_8);
        Bench.check(process.waitFor() == 0, "This failed: " + timed);
        double wall = (System.nanoTime() - start) / 1e9;
        double cpu = Pattern.compile("(\\d+)m([\\d.]+)s")
                .matcher(times)
                .results()
                .mapToDouble(time -> 60 * Double.parseDouble(time.group(1)) + Double.parseDouble(time.group(2)))
                .sum();
        return new Spent(cpu, wall);
    }

    /** The most resident memory so far. Only Linux tells. */
    public static Optional<Double> peakMegabytes(ProcessHandle process) throws IOException {
        return megabytes(process, "VmHWM");
    }

    static Optional<Double> megabytes(ProcessHandle process, String field) throws IOException {
        Path status = Path.of("/proc", Long.toString(process.pid()), "status");
        return !Files.exists(status)
                ? Optional.empty()
                : Files.readAllLines(status).stream()
                        .filter(line -> line.startsWith(field))
                        .map(line -> Double.parseDouble(line.replaceAll("\\D", "")) / 1024)
                        .findFirst();
    }
}
