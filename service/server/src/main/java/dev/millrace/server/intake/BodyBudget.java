package dev.millrace.server.intake;

import dev.millrace.server.api.ApiException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The memory that the bodies of all intake requests may take together. One organization gets at most half. */
final class BodyBudget {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final long totalBytes;
    private final Map<String, Long> usedByOrganization = new HashMap<>();
    private long used;

    BodyBudget(long totalBytes) {
        this.totalBytes = totalBytes;
    }

    /** One request's share. */
    final class Claim implements AutoCloseable {
        private final String organization;
        private long bytes;

        Claim(String organization) {
            this.organization = organization;
        }

        /** Waits a little for memory if it holds none. Holders are refused at once, or they would wait for each other. */
        void growTo(long wanted) throws InterruptedException {
            take(organization, wanted - bytes, bytes == 0 ? PATIENCE : Duration.ZERO);
            bytes = wanted;
        }

        @Override
        public void close() {
            give(organization, bytes);
        }
    }

    private synchronized void take(String organization, long bytes, Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (used + bytes > totalBytes
                || usedByOrganization.getOrDefault(organization, 0L) + bytes > totalBytes / 2) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw ApiException.unavailable("The intake is busy with other requests; try again");
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        used += bytes;
        usedByOrganization.merge(organization, bytes, Long::sum);
    }

    private synchronized void give(String organization, long bytes) {
        used -= bytes;
        usedByOrganization.merge(organization, -bytes, Long::sum);
        notifyAll();
    }
}
