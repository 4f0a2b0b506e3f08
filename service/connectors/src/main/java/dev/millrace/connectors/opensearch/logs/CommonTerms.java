package dev.millrace.connectors.opensearch.logs;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The encoded terms of attribute values that keep coming, such as methods, status codes and browsers. It is shared
 * without a lock: entries are immutable, so a stale read only causes a miss.
 */
final class CommonTerms {
    private static final int SLOT_BITS = 12;
    private static final int MAX_TEXT_LENGTH = 32;
    private static final int MAX_TERM_LENGTH = 160;

    /** Keeping only one miss in so many lets frequent values win the slots, and makes unique ones cheap. */
    private static final int MISSES_PER_KEPT = 64;

    private static final @Nullable Entry[] SLOTS = new Entry[1 << SLOT_BITS];

    private record Entry(int hash, String path, Object value, SerializedString[] terms) {}

    private CommonTerms() {}

    static SerializedString @Nullable [] find(String path, Object value) {
        if (isLong(value)) {
            return null;
        }
        int hash = hash(path, value);
        Entry entry = SLOTS[slot(hash)];
        return entry != null && entry.hash == hash && entry.value.equals(value) && entry.path.equals(path)
                ? entry.terms
                : null;
    }

    static boolean wants(Object value) {
        return !isLong(value) && ThreadLocalRandom.current().nextInt(MISSES_PER_KEPT) == 0;
    }

    static void keep(String path, Object value, List<String> terms) {
        // An encoded string cannot hold half a surrogate pair.
        if (terms.stream().allMatch(term -> term.length() <= MAX_TERM_LENGTH && !LogDocument.hasSurrogates(term))) {
            int hash = hash(path, value);
            SerializedString[] encoded =
                    terms.stream().map(SerializedString::new).toArray(SerializedString[]::new);
            SLOTS[slot(hash)] = new Entry(hash, path, value, encoded);
        }
    }

    private static boolean isLong(Object value) {
        return value instanceof String text && text.length() > MAX_TEXT_LENGTH;
    }

    private static int hash(String path, Object value) {
        return 31 * path.hashCode() + value.hashCode();
    }

    private static int slot(int hash) {
        return hash * 0x9E3779B9 >>> Integer.SIZE - SLOT_BITS;
    }
}
