package dev.millrace.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The JVM of a {@link Contender}. It answers each command on standard input with a line, and needs only the JDK. */
public final class Worker {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final long SHORT_SLICE_NANOS = 8_000_000;
    private static final int SLICES_OF_CALM = 3;
    private static final int CALM_PERCENT = 5;

    private Worker() {}

    public static void main(String[] args) {
        PrintStream replies = System.out;
        System.setOut(System.err);
        try {
            serve(new BufferedReader(new InputStreamReader(System.in, UTF_8)), replies);
        } catch (IOException
                | InterruptedException
                | ReflectiveOperationException
                | RuntimeException
                | LinkageError e) {
            e.printStackTrace();
        }
        // A peer may have threads that never end.
        Runtime.getRuntime().halt(0);
    }

    private static void serve(BufferedReader commands, PrintStream replies)
            throws IOException, InterruptedException, ReflectiveOperationException {
        Workload loaded = out -> 0;
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            String[] words = line.split("\t");
            double rate = 0;
            switch (words[0]) {
                case "load" -> {
                    loaded.end();
                    Object[] arguments = Arrays.copyOfRange(words, 2, words.length);
                    loaded = (Workload)
                            Class.forName(words[1]).getConstructors()[0].newInstance(arguments);
                }
                case "write" -> {
                    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(Path.of(words[1])))) {
                        loaded.write(out);
                    }
                }
                case "warm" -> warm(loaded, Integer.parseInt(words[1]), Integer.parseInt(words[2]));
                case "best" -> rate = best(loaded, Integer.parseInt(words[1]));
                default -> rate = round(loaded, Integer.parseInt(words[1]));
            }
            replies.println(rate);
        }
    }

    /** Works until the JIT compiler has been all but idle for some slices in a row. */
    private static void warm(Workload workload, int sliceMillis, int mostSlices) throws IOException {
        for (int slice = 0, calm = 0; slice < mostSlices && calm < SLICES_OF_CALM; slice++) {
            long before = compilerMillis();
            round(workload, sliceMillis);
            calm = (compilerMillis() - before) * 100 <= (long) CALM_PERCENT * sliceMillis ? calm + 1 : 0;
        }
    }

    /** Logs per CPU-second in the best of some short slices. Only the threads' clocks are fine enough for those. */
    private static double best(Workload workload, int slices) throws IOException {
        double best = 0;
        for (int slice = 0; slice < slices; slice++) {
            long[] threads = THREADS.getAllThreadIds();
            long start = threadNanos(threads);
            long logs = 0;
            for (long end = System.nanoTime() + SHORT_SLICE_NANOS; logs == 0 || System.nanoTime() < end; ) {
                logs += workload.pass();
            }
            // A thread that came or went would be miscounted.
            double rate = logs * 1e9 / (threadNanos(threads) - start);
            if (Arrays.equals(threads, THREADS.getAllThreadIds())) {
                best = Math.max(best, rate);
            }
        }
        return best > 0 ? best : best(workload, 1);
    }

    private static long threadNanos(long[] threads) {
        return Arrays.stream(threads).map(THREADS::getThreadCpuTime).sum();
    }

    private static long compilerMillis() {
        return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    }

    /** Logs per CPU-second of the whole process. */
    private static double round(Workload workload, int cpuMillis) throws IOException {
        long start = SYSTEM.getProcessCpuTime();
        long logs = 0;
        long spent;
        do {
            logs += workload.pass();
            spent = SYSTEM.getProcessCpuTime() - start;
        } while (spent < cpuMillis * 1_000_000L);
        return logs * 1e9 / spent;
    }
}
