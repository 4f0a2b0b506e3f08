package dev.millrace.grok.filter;

import dev.millrace.grok.value.Latin1;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The key that was last seen at each place in a line. Lines repeat their keys, and one that is handed out again needs no
 * new string or hash. Shared without a lock: entries are immutable, so a stale read only costs a new string.
 */
final class RecentKeys {
    /** As many attributes as a log may have by default. */
    static final int PLACES = 256;

    private static final int MAX_LENGTH = 64;
    private static final int REPLACED_ONE_IN = 16;

    /**
     * @param spelling the name and the separator after it
     * @param start its first bytes, which are those that the mask keeps
     */
    record Key(String name, boolean hasDot, String spelling, int length, long start, long mask) {
        static Key of(String name, String separator) {
            String spelling = name + separator;
            long mask = Latin1.maskOf(Math.min(spelling.length(), Long.BYTES));
            long start = Latin1.word(Latin1.outline(spelling), 0) & mask;
            return new Key(name.intern(), name.indexOf('.') >= 0, spelling, spelling.length(), start, mask);
        }

        boolean isAt(String line, byte[] outline, int at) {
            return (Latin1.word(outline, at) & mask) == start
                    && (length <= Long.BYTES && Latin1.isAscii(start)
                            ? at + length <= line.length()
                            : line.startsWith(spelling, at));
        }
    }

    private final String separator;
    private final @Nullable Key[] keys = new Key[PLACES];

    RecentKeys(String separator) {
        this.separator = separator;
    }

    /** The key of this place, if the line has it and the separator here. */
    @Nullable
    Key at(int place, String line, byte[] outline, int start) {
        Key key = place < PLACES ? keys[place] : null;
        return key != null && key.isAt(line, outline, start) ? key : null;
    }

    /** Where lines take turns in their keys, replacing one each time would cost more than it saves. */
    void remember(int place, String name) {
        if (place < PLACES
                && name.length() <= MAX_LENGTH
                && (keys[place] == null || ThreadLocalRandom.current().nextInt(REPLACED_ONE_IN) == 0)) {
            keys[place] = Key.of(name, separator);
        }
    }
}
