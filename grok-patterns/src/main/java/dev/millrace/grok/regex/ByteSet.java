package dev.millrace.grok.regex;

import org.jspecify.annotations.Nullable;

/**
 * A set of the values in {@link RegexInput#bytes}: the ASCII characters, "some other character" and the text's edge.
 *
 * <p>As the set of bytes at which an instruction can succeed, it may also be {@linkplain #isOpen() open}.
 */
record ByteSet(long low, long high, int others) {
    private static final int NON_ASCII = 1;
    private static final int EDGE = 2;
    private static final int OPEN = 4;

    static final ByteSet NONE = new ByteSet(0, 0, 0);
    static final ByteSet ALL = new ByteSet(-1, -1, NON_ASCII | EDGE);
    static final ByteSet ONLY_OPEN = new ByteSet(0, 0, OPEN);

    /** The bytes that may stand for a member of the set. */
    static ByteSet of(CharSet set) {
        long low = 0;
        long high = 0;
        for (int range = 0; range < set.rangeCount() && set.first(range) < CharSet.ASCII_SIZE; range++) {
            low |= bits(set.first(range), set.last(range));
            high |= bits(set.first(range) - Long.SIZE, set.last(range) - Long.SIZE);
        }
        return new ByteSet(low, high, set.hasNonAscii() ? NON_ASCII : 0);
    }

    /** The bytes that may stand for anything else, the edge included. */
    static ByteSet outside(CharSet set) {
        return of(set.complement()).or(new ByteSet(0, 0, EDGE));
    }

    private static long bits(int first, int last) {
        return first >= Long.SIZE || last < 0 ? 0 : (-1L << Math.max(first, 0)) & (-1L >>> (63 - Math.min(last, 63)));
    }

    /** Whether the end of the pattern, or of a group that is matched apart, can be reached without reading. */
    boolean isOpen() {
        return (others & OPEN) != 0;
    }

    /** Replaces the open end by what follows it. */
    ByteSet followedBy(ByteSet next) {
        return isOpen() ? new ByteSet(low, high, others & ~OPEN).or(next) : this;
    }

    /** With an open end read as "any byte". */
    ByteSet closed() {
        return isOpen() ? ALL : this;
    }

    ByteSet or(ByteSet other) {
        return new ByteSet(low | other.low, high | other.high, others | other.others);
    }

    ByteSet and(ByteSet other) {
        return new ByteSet(low & other.low, high & other.high, others & other.others);
    }

    ByteSet without(ByteSet other) {
        return new ByteSet(low & ~other.low, high & ~other.high, others & ~other.others);
    }

    boolean isEmpty() {
        return (low | high | others) == 0;
    }

    /** The only member if that is an ASCII character, otherwise -1. */
    int single() {
        if (others != 0 || Long.bitCount(low) + Long.bitCount(high) != 1) {
            return -1;
        }
        return low != 0 ? Long.numberOfTrailingZeros(low) : Long.SIZE + Long.numberOfTrailingZeros(high);
    }

    /** Membership, by unsigned byte. */
    boolean[] toTable() {
        boolean[] table = new boolean[256];
        for (int c = 0; c < Long.SIZE; c++) {
            table[c] = (low >>> c & 1) != 0;
            table[Long.SIZE + c] = (high >>> c & 1) != 0;
        }
        table[RegexInput.NON_ASCII & 0xFF] = (others & NON_ASCII) != 0;
        table[RegexInput.EDGE & 0xFF] = (others & EDGE) != 0;
        return table;
    }

    // Written out because a record's own versions are linked at first use, which slows every start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ByteSet that && low == that.low && high == that.high && others == that.others;
    }

    @Override
    public int hashCode() {
        return 31 * (31 * Long.hashCode(low) + Long.hashCode(high)) + others;
    }
}
