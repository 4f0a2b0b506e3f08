package dev.millrace.grok.filter;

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

    /** @param spelling the name and the separator after it */
    @SuppressWarnings("ArrayRecordComponent")
    record Key(String name, boolean hasDot, char[] spelling) {
        boolean isAt(char[] line, int start) {
            if (spelling.length > line.length - start) {
                return false;
            }
            int differences = 0;
            for (int at = 0; at < spelling.length; at++) {
                differences |= spelling[at] ^ line[start + at];
            }
            return differences == 0;
        }
    }

    private final String separator;
    private final @Nullable Key[] keys = new Key[PLACES];

    RecentKeys(String separator) {
        this.separator = separator;
    }

    /** The key of this place, if the line has it and the separator here. */
    @Nullable
    Key at(int place, char[] line, int start) {
        Key key = place < PLACES ? keys[place] : null;
        return key != null && key.isAt(line, start) ? key : null;
    }

    /** Where lines take turns in their keys, replacing one each time would cost more than it saves. */
    void remember(int place, String name) {
        if (place < PLACES
                && name.length() <= MAX_LENGTH
                && (keys[place] == null || ThreadLocalRandom.current().nextInt(REPLACED_ONE_IN) == 0)) {
            keys[place] = new Key(name.intern(), name.indexOf('.') >= 0, (name + separator).toCharArray());
        }
    }
}
