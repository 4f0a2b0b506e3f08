package dev.millrace.grok.regex;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lets programs share their look-up tables, so that rules which run in turn stay in the processor's cache. */
final class SharedTables {
    private static final int MAX_ENTRIES = 2048;
    private static final Map<CharSet, CharClass> CLASSES = new ConcurrentHashMap<>();
    private static final Map<ByteSet, boolean[]> GUARDS = new ConcurrentHashMap<>();

    private SharedTables() {}

    static CharClass classOf(CharSet set) {
        return set.splitsNonAscii() ? new CharClass(set) : bounded(CLASSES).computeIfAbsent(set, CharClass::new);
    }

    static boolean[] guardOf(ByteSet first) {
        return bounded(GUARDS).computeIfAbsent(first.closed(), ByteSet::toTable);
    }

    private static <K, V> Map<K, V> bounded(Map<K, V> cache) {
        if (cache.size() > MAX_ENTRIES) {
            cache.clear();
        }
        return cache;
    }
}
