package dev.millrace.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** What the children of a process use, also those that have ended meanwhile. Only Linux tells. */
public final class Children implements AutoCloseable {
    private static final Duration GLANCE = Duration.ofMillis(250);
    private static final double TICKS_PER_SECOND = 100;

    /** Where {@code utime}, {@code stime}, {@code cutime} and {@code cstime} start, after the command's name. */
    private static final int OWN_TIMES = 11;

    private static final int ENDED_TIMES = 13;

    private final ProcessHandle parent;
    private volatile boolean closed;
    private volatile double largest;
    private volatile double together;

    public Children(ProcessHandle parent) {
        this.parent = parent;
        Thread watcher = new Thread(this::watchMemory, "children");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** A child that ends during the count would be counted twice or not at all, so the count then starts again. */
    public double cpuSeconds() throws IOException {
        while (true) {
            long ended = ticks(parent, ENDED_TIMES);
            long living = 0;
            for (ProcessHandle child : parent.children().toList()) {
                try {
                    living += ticks(child, OWN_TIMES);
                } catch (IOException justEnded) {
                    // Its time has gone to the parent.
                }
            }
            if (ticks(parent, ENDED_TIMES) == ended) {
                return (ended + living) / TICKS_PER_SECOND;
            }
        }
    }

    /** The most resident memory that one child has had. */
    public double largestMegabytes() {
        return largest;
    }

    /** The most resident memory that they were seen to have at once. What they share is counted for each. */
    public double togetherMegabytes() {
        return together;
    }

    @Override
    public void close() {
        closed = true;
    }

    private void watchMemory() {
        while (!closed) {
            double sum = 0;
            for (ProcessHandle child : parent.children().toList()) {
                try {
                    largest = Math.max(largest, Cpu.peakMegabytes(child).orElse(0.0));
                    sum += Cpu.megabytes(child, "VmRSS").orElse(0.0);
                } catch (IOException justEnded) {
                    // It holds nothing now.
                }
            }
            together = Math.max(together, sum);
            LockSupport.parkNanos(GLANCE.toNanos());
        }
    }

    /** User and system time together. */
    private static long ticks(ProcessHandle process, int field) throws IOException {
        String stat = Files.readString(Path.of("/proc", Long.toString(process.pid()), "stat"));
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return Long.parseLong(fields[field]) + Long.parseLong(fields[field + 1]);
    }
}
