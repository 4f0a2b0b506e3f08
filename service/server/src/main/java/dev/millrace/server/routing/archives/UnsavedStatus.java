package dev.millrace.server.routing.archives;

import dev.millrace.connectors.kafka.DestinationBacklogs.Key;
import dev.millrace.server.routing.destinations.DeliveryStore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What a writer has done that the database does not know yet. Archiving itself does not depend on the database. */
final class UnsavedStatus {
    private record Failure(String message, long time) {}

    private final AtomicLong logs = new AtomicLong();
    private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
    private volatile long uploadedAt;

    void uploaded(long count) {
        uploadedAt = System.currentTimeMillis();
        logs.addAndGet(count);
    }

    void failed(String message) {
        // The later of the two times decides the archive's state, so they must differ.
        failure.set(new Failure(message, Math.max(System.currentTimeMillis(), uploadedAt + 1)));
    }

    synchronized void save(DeliveryStore store, Key key) {
        Failure last = failure.get();
        if (last != null) {
            store.failed(key, last.message(), last.time());
            failure.compareAndSet(last, null);
        }
        long count = logs.get();
        if (count > 0) {
            store.delivered(key, count, uploadedAt);
            logs.addAndGet(-count);
        }
    }
}
