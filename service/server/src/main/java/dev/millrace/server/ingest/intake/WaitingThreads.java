package dev.millrace.server.ingest.intake;

import dev.millrace.runtime.BulkInputStream;
import dev.millrace.server.platform.http.ApiException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.jetty.http.HttpStatus;

/**
 * The web server's threads that are waiting for senders' bodies. When there are too many, the request that has waited
 * longest is cut off, so that slow senders cannot shut others out.
 */
final class WaitingThreads {
    private static final long SLOW_AFTER_NANOS = Duration.ofSeconds(1).toNanos();

    private final int limit;
    private final Map<WatchedBody, Thread> waiting = new HashMap<>();

    WaitingThreads(int limit) {
        this.limit = limit;
    }

    /** The body, whose reads throw a 408 once the request is cut off, broken or out of time. */
    InputStream watch(String organization, InputStream wire, Duration timeLimit) {
        return new WatchedBody(organization, wire, System.nanoTime() + timeLimit.toNanos());
    }

    /** Cuts off the slowest request that has waited over a second. Returns false if there is none. */
    synchronized boolean cutOffSlowSender(Predicate<String> organizations) {
        long now = System.nanoTime();
        return cutOffSlowest(body -> body.delay(now) > SLOW_AFTER_NANOS && organizations.test(body.organization));
    }

    private final class WatchedBody extends BulkInputStream {
        private final String organization;
        private final InputStream wire;
        private final long deadline;
        private long waitedNanos;
        private long waitingSince;

        WatchedBody(String organization, InputStream wire, long deadline) {
            this.organization = organization;
            this.wire = wire;
            this.deadline = deadline;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) {
            int count;
            boolean cutOff;
            beginWaiting(this);
            try {
                count = wire.read(buffer, offset, length);
            } catch (IOException e) {
                throw notArrived();
            } finally {
                cutOff = endWaiting(this);
            }
            if (cutOff || System.nanoTime() - deadline > 0) {
                throw notArrived();
            }
            return count;
        }

        /** Only the time spent on the sender counts, not a wait for memory. */
        long delay(long now) {
            return waitedNanos + now - waitingSince;
        }
    }

    /** Shippers drop a batch on a 400, and send it again on a 408. */
    private static ApiException notArrived() {
        return new ApiException(HttpStatus.REQUEST_TIMEOUT_408, "The body did not arrive whole and in time");
    }

    private synchronized void beginWaiting(WatchedBody body) {
        if (waiting.size() >= limit) {
            cutOffSlowest(any -> true);
        }
        body.waitingSince = System.nanoTime();
        waiting.put(body, Thread.currentThread());
    }

    /** Says whether the request was cut off, and keeps that interrupt from reaching anything but the read. */
    private synchronized boolean endWaiting(WatchedBody body) {
        body.waitedNanos = body.delay(System.nanoTime());
        boolean cutOff = waiting.remove(body) == null;
        if (cutOff) {
            Thread.interrupted();
        }
        return cutOff;
    }

    private boolean cutOffSlowest(Predicate<WatchedBody> eligible) {
        long now = System.nanoTime();
        WatchedBody slowest = waiting.keySet().stream()
                .filter(eligible)
                .max(Comparator.comparingLong(body -> body.delay(now)))
                .orElse(null);
        Thread reader = waiting.remove(slowest);
        if (reader != null) {
            reader.interrupt();
        }
        return reader != null;
    }
}
