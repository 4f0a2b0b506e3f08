package dev.millrace.grok.regex;

import dev.millrace.grok.value.Latin1;

/** Loops over {@link RegexInput#bytes}, eight at a time where possible. Each returns its limit at the latest. */
final class Scans {
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Scans() {}

    static int skip(byte[] text, int from, int limit, boolean[] members) {
        int at = from;
        while (members[text[at] & 0xFF] && at != limit) {
            at++;
        }
        return at;
    }

    static int indexOf(byte[] text, int from, int limit, int wanted) {
        long repeated = wanted * ONES;
        int at = from;
        while (true) {
            long difference = Latin1.word(text, at) ^ repeated;
            long found = (difference - ONES) & ~difference & HIGH_BITS;
            if (found != 0 || at + Long.BYTES >= limit) {
                return Math.min(at + (Long.numberOfTrailingZeros(found) >>> 3), limit);
            }
            at += Long.BYTES;
        }
    }

    /** Searches from a position down to the lowest, and returns the one below that if the byte is not there. */
    static int lastIndexOf(byte[] text, int from, int lowest, int wanted) {
        long repeated = wanted * ONES;
        int at = from;
        for (; at >= lowest && at >= Long.BYTES; at -= Long.BYTES) {
            long difference = Latin1.word(text, at + 1 - Long.BYTES) ^ repeated;
            long found = ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
            if (found != 0) {
                return Math.max(at - (Long.numberOfLeadingZeros(found) >>> 3), lowest - 1);
            }
        }
        while (at >= lowest && text[at] != wanted) {
            at--;
        }
        return Math.max(at, lowest - 1);
    }

    /** Like {@link #skip}, for a table that holds every visible ASCII character. */
    static int skipVisible(byte[] text, int from, int limit, boolean[] members) {
        int at = from;
        while (true) {
            long bytes = Latin1.word(text, at);
            long invisible = ((bytes - '!' * ONES) | bytes) & HIGH_BITS;
            if (invisible == 0) {
                at += Long.BYTES;
            } else {
                at += Long.numberOfTrailingZeros(invisible) >>> 3;
                if (!members[text[at] & 0xFF]) {
                    return Math.min(at, limit);
                }
                at++;
            }
            if (at >= limit) {
                return limit;
            }
        }
    }

    static boolean isWordBoundary(byte[] text, int at) {
        boolean[] word = CharClass.WORD.table;
        return word[text[at - 1] & 0xFF] != word[text[at] & 0xFF];
    }
}
