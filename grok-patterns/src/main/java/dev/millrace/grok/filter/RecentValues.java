package dev.millrace.grok.filter;

import dev.millrace.grok.value.Latin1;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * What recent texts of a few ASCII characters were read as. Levels, ports and methods recur, and need no new object.
 * Shared without a lock: entries are immutable, so a stale read only costs reading the text again.
 */
final class RecentValues {
    /** The {@link #spelling} of a text that is not kept. */
    static final long NOT_KEPT = -1;

    private static final int SLOT_BITS = 9;
    private static final int REPLACED_ONE_IN = 256;

    private record Entry(long spelling, Object value) {}

    private final @Nullable Entry[] entries = new Entry[1 << SLOT_BITS];

    /** A text and its length as one number. The line has eight bytes from there on. */
    static long spelling(byte[] line, int from, int to) {
        int length = to - from;
        long text = Latin1.word(line, from) & Latin1.maskOf(length);
        return length < Long.BYTES && Latin1.isAscii(text) ? text << Byte.SIZE | length : NOT_KEPT;
    }

    @Nullable
    Object get(long spelling) {
        Entry entry = entries[slotOf(spelling)];
        return entry != null && entry.spelling == spelling ? entry.value : null;
    }

    /** Replacing seldom keeps the values that never recur from pushing out those that do. */
    void remember(long spelling, Object value) {
        int slot = slotOf(spelling);
        if (entries[slot] == null || ThreadLocalRandom.current().nextInt(REPLACED_ONE_IN) == 0) {
            entries[slot] = new Entry(spelling, value);
        }
    }

    private static int slotOf(long spelling) {
        return (int) (spelling * 0x9E3779B97F4A7C15L >>> Long.SIZE - SLOT_BITS);
    }
}
