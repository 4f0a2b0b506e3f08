package dev.millrace.rules.statistics;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The counters of one pipeline. Each thread adds to an array of its own, so that counting is exact and needs no atomic
 * operation; a reader sums the arrays, and may lag a little behind.
 */
public final class Counters {
    private final Map<Thread, long[]> byThread = new HashMap<>();
    private final ThreadLocal<long[]> local = ThreadLocal.withInitial(this::register);
    private long[] ofEndedThreads = new long[0];

    /** The calling thread's counters. */
    public long[] ofThisThread() {
        return local.get();
    }

    /** Counters that nobody reads, for logs that must not count. */
    public synchronized long[] unread() {
        return new long[ofEndedThreads.length];
    }

    /** Makes room while the pipeline is compiled, before anything counts. */
    synchronized void reserve(int size) {
        if (size > ofEndedThreads.length) {
            ofEndedThreads = new long[Math.max(size, 2 * ofEndedThreads.length)];
        }
    }

    synchronized long total(int index) {
        long total = ofEndedThreads[index];
        for (long[] counts : byThread.values()) {
            total += counts[index];
        }
        return total;
    }

    private synchronized long[] register() {
        Map.copyOf(byThread).forEach((thread, counts) -> {
            if (!thread.isAlive()) {
                byThread.remove(thread);
                Arrays.setAll(ofEndedThreads, i -> ofEndedThreads[i] + counts[i]);
            }
        });
        return byThread.computeIfAbsent(Thread.currentThread(), thread -> unread());
    }
}
