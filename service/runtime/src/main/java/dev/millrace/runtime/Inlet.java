package dev.millrace.runtime;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;

/** Where a source hands over its batches. */
public interface Inlet<T> {
    int USUAL_BATCH_SIZE = 1000;
    int FULL_BATCH_BYTES = 512 * 1024;
    int SMALL_BATCH_BYTES = 32 * 1024;

    /** What a shorter item counts as, since its event and its document take memory however short it is. */
    int LEAST_ITEM_BYTES = 256;

    /** Ends a future that {@link #submit} gave out. */
    static void settle(CompletableFuture<Void> done, boolean delivered) {
        if (delivered) {
            done.complete(null);
        } else {
            done.cancel(false);
        }
    }

    /** The acknowledgement of a batch that is given up at once. */
    static CompletableFuture<Void> givenUp() {
        CompletableFuture<Void> done = new CompletableFuture<>();
        done.cancel(false);
        return done;
    }

    /** Whether the lane may submit another batch now. A source that is told no waits, and so slows its sender. */
    boolean hasRoom(String lane);

    /** For a source that cuts its batches to size: about how many bytes the lane's next may have, or 0 if it must wait. */
    default int roomBytes(String lane) {
        return hasRoom(lane) ? FULL_BATCH_BYTES : 0;
    }

    /**
     * Completes when every sink has the batch. It never fails, but is cancelled if the flow gives the batch up, which
     * the source must then not acknowledge. Cancelling it drops a batch that no sink has seen.
     */
    CompletableFuture<Void> submit(Batch<T> batch);

    /** Waits for room, then submits. After a timeout nothing of the batch was taken. */
    default CompletableFuture<Void> offer(Batch<T> batch, Duration patience)
            throws InterruptedException, TimeoutException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!hasRoom(batch.lane())) {
            if (System.nanoTime() - deadline > 0) {
                throw new TimeoutException("No room within " + patience.toMillis() + " ms");
            }
            Thread.sleep(2);
        }
        return submit(batch);
    }

    /** Waits for room as long as it takes, then submits. */
    default CompletableFuture<Void> put(Batch<T> batch) throws InterruptedException {
        try {
            return offer(batch, Waits.FOREVER);
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * Has all that was submitted passed on now, also what waits in a window or for a fuller object. A source calls it
     * when its input ends or it is stopped, before it waits for its last acknowledgements.
     */
    default void flush() throws InterruptedException {}

    /** Whether it collects many batches before it acknowledges any, and bounds them itself through {@link #hasRoom}. */
    default boolean collectsBatches() {
        return false;
    }

    /** How many items a source that cuts its own batches should put in one. */
    default int batchSize() {
        return USUAL_BATCH_SIZE;
    }

    /** The most items that one batch may have. */
    default int capacity() {
        return Integer.MAX_VALUE;
    }
}
