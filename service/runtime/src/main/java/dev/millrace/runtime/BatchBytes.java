package dev.millrace.runtime;

import java.io.ByteArrayOutputStream;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** What a sink makes of a batch. A new buffer for each would be zeroed, grown and then copied by the collector. */
public final class BatchBytes extends ByteArrayOutputStream {
    private static final int MOST_SPARE_BYTES = 8 << 20;
    private static final Queue<BatchBytes> SPARE = new ArrayBlockingQueue<>(4);

    private BatchBytes() {}

    /** An empty one. It need not be given back. */
    public static BatchBytes take() {
        return Objects.requireNonNullElseGet(SPARE.poll(), BatchBytes::new);
    }

    /** The caller must not look at it, or at its array, again. */
    public void giveBack() {
        if (buf.length <= MOST_SPARE_BYTES) {
            reset();
            SPARE.offer(this);
        }
    }

    /** Not a copy, and longer than {@link #size()}. */
    public byte[] array() {
        return buf;
    }

    public void truncate(int size) {
        count = size;
    }
}
