package dev.millrace.connectors.opensearch;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** The bytes of a bulk request. They run to megabytes, so they are neither copied out nor grown by doubling. */
final class BulkBuffer extends ByteArrayOutputStream {
    private static final int SAMPLED_OPERATIONS = 16;
    private static final int LARGEST_GUESS = 4 * 1024 * 1024;
    private static final double MARGIN = 1.2;

    byte[] array() {
        return buf;
    }

    void truncate(int size) {
        count = size;
    }

    /** Makes room for all the operations, once the first few have shown how large one is. */
    void expect(int operations, int written) {
        if (written == SAMPLED_OPERATIONS) {
            int guess = (int) Math.min(LARGEST_GUESS, MARGIN * count / written * operations);
            buf = Arrays.copyOf(buf, Math.max(guess, count));
        }
    }
}
