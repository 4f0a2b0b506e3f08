package dev.millrace.rules.limits;

import org.jspecify.annotations.Nullable;

/** Joins keys into paths. Logs repeat their paths, so a recent one is handed out again, with its hash already known. */
final class DottedPaths {
    private static final int SLOT_BITS = 12;
    private static final int MAX_KEPT_LENGTH = 128;

    /** Shared without a lock: entries are immutable, so a stale read only costs one join. */
    private static final @Nullable Joined[] RECENT = new Joined[1 << SLOT_BITS];

    private record Joined(String parent, String key, String path) {}

    private DottedPaths() {}

    static String join(String parent, String key) {
        int slot = (31 * parent.hashCode() + key.hashCode()) * 0x9E3779B9 >>> Integer.SIZE - SLOT_BITS;
        Joined recent = RECENT[slot];
        if (recent != null && recent.key.equals(key) && recent.parent.equals(parent)) {
            return recent.path;
        }
        String path = parent + '.' + key;
        if (path.length() <= MAX_KEPT_LENGTH) {
            RECENT[slot] = new Joined(parent, key, path);
        }
        return path;
    }
}
