package dev.millrace.grok.regex;

import dev.millrace.grok.value.Latin1;

/** Recently captured texts of a few ASCII characters. Levels, methods and dashes recur, and need no new string. */
final class ShortStrings {
    static final int MAX_LENGTH = Long.BYTES - 1;

    private static final int INDEX_BITS = 8;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final long[] keys = new long[1 << INDEX_BITS];
    private final String[] strings = new String[1 << INDEX_BITS];

    /** The length is from 1 to {@link #MAX_LENGTH}. */
    String get(byte[] ascii, int from, int length) {
        long key = (Latin1.word(ascii, from) & Latin1.maskOf(length)) << Byte.SIZE | length;
        int slot = (int) (key * GOLDEN_RATIO >>> (Long.SIZE - INDEX_BITS));
        if (keys[slot] != key) {
            keys[slot] = key;
            strings[slot] = Latin1.text(ascii, from, from + length);
        }
        return strings[slot];
    }
}
