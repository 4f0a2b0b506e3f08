package dev.millrace.server.sql;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Bounds the queries that run at once. No organization can take every slot, nor hold many threads in waiting. */
final class Slots {
    private static final int MAX_WAITING = 16;

    private final int total;
    private final int share;
    private final Duration patience;
    private final Multiset<String> running = HashMultiset.create();
    private final Multiset<String> waiting = HashMultiset.create();

    Slots(int total, Duration patience) {
        this.total = total;
        this.share = Math.max(1, total / 2);
        this.patience = patience;
    }

    synchronized void take(String organization) throws InterruptedIOException {
        long deadline = System.nanoTime() + patience.toNanos();
        waiting.add(organization);
        try {
            while (running.size() >= total || running.count(organization) >= share) {
                long left = deadline - System.nanoTime();
                if (left <= 0 || waiting.count(organization) > MAX_WAITING) {
                    throw new SqlException(
                            SqlException.Kind.BUSY,
                            "Too many queries are running: the limit is " + total + " at once, and " + share
                                    + " for one organization (sql.concurrency). Try again shortly");
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            running.add(organization);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting to run a query");
        } finally {
            waiting.remove(organization);
        }
    }

    synchronized void release(String organization) {
        running.remove(organization);
        notifyAll();
    }
}
