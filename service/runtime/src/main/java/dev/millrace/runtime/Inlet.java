package dev.millrace.runtime;

import java.util.concurrent.CompletableFuture;

/** Where a source hands over its batches. */
public interface Inlet<T> {
    /** Whether the lane may submit another batch now. A source that is told no waits, and so slows its sender. */
    boolean hasRoom(String lane);

    /** Completes when every sink has the batch, and never fails. Cancelling it drops a batch that no sink has seen. */
    CompletableFuture<Void> submit(Batch<T> batch);
}
