package dev.millrace.grok.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable set of code points. */
final class CharSet {
    static final int ASCII_SIZE = 128;
    private static final int PAST_UNICODE = Character.MAX_CODE_POINT + 1;
    private static final CharSet[] SINGLE_ASCII = new CharSet[ASCII_SIZE];

    static {
        for (int c = 0; c < ASCII_SIZE; c++) {
            SINGLE_ASCII[c] = range(c, c);
        }
    }

    static final CharSet ANY = range(0, Character.MAX_CODE_POINT);
    static final CharSet DIGIT = ranges("09");
    static final CharSet WORD = ranges("09AZ__az");
    static final CharSet SPACE = ranges("\t\r  ");
    static final CharSet LINE_END = ranges("\n\n\r\r\u0085\u0085\u2028\u2029");

    /** Ascending: a range starts at each even index, and stops before the value that follows. */
    private final int[] edges;

    private CharSet(int[] edges) {
        this.edges = edges;
    }

    static CharSet of(int codePoint) {
        return codePoint < ASCII_SIZE ? SINGLE_ASCII[codePoint] : range(codePoint, codePoint);
    }

    /** The one ASCII character that this set holds, or -1 if it holds anything else. */
    int onlyAscii() {
        return edges.length == 2 && edges[1] == edges[0] + 1 && edges[0] < ASCII_SIZE ? edges[0] : -1;
    }

    static CharSet range(int first, int last) {
        return new CharSet(new int[] {first, last + 1});
    }

    /** From the first and last character of each range, ascending and not touching. */
    static CharSet ranges(String pairs) {
        int[] edges = new int[pairs.length()];
        for (int i = 0; i < edges.length; i++) {
            edges[i] = pairs.charAt(i) + i % 2;
        }
        return new CharSet(edges);
    }

    static CharSet union(List<CharSet> sets) {
        int count = 0;
        for (CharSet set : sets) {
            count += set.rangeCount();
        }
        long[] ranges = new long[count];
        for (CharSet set : sets) {
            for (int i = 0; i < set.edges.length; i += 2) {
                ranges[--count] = (long) set.edges[i] << Integer.SIZE | set.edges[i + 1];
            }
        }
        Arrays.sort(ranges);
        int[] edges = new int[2 * ranges.length];
        int size = 0;
        for (long range : ranges) {
            int start = (int) (range >> Integer.SIZE);
            if (size > 0 && start <= edges[size - 1]) {
                edges[size - 1] = Math.max(edges[size - 1], (int) range);
            } else {
                edges[size++] = start;
                edges[size++] = (int) range;
            }
        }
        return new CharSet(Arrays.copyOf(edges, size));
    }

    CharSet complement() {
        int[] padded = new int[edges.length + 2];
        System.arraycopy(edges, 0, padded, 1, edges.length);
        padded[padded.length - 1] = PAST_UNICODE;
        int from = padded[1] == 0 ? 2 : 0;
        int to = padded[padded.length - 2] == PAST_UNICODE ? padded.length - 2 : padded.length;
        return new CharSet(Arrays.copyOfRange(padded, from, to));
    }

    CharSet intersect(CharSet other) {
        return union(List.of(complement(), other.complement())).complement();
    }

    /** Adds the other case of each ASCII letter. */
    CharSet withAsciiCases() {
        List<CharSet> sets = new ArrayList<>(List.of(this));
        for (int upper = 'A'; upper <= 'Z'; upper++) {
            int lower = upper | ' ';
            if (contains(upper) != contains(lower)) {
                sets.add(of(upper));
                sets.add(of(lower));
            }
        }
        return union(sets);
    }

    boolean contains(int codePoint) {
        int found = Arrays.binarySearch(edges, codePoint);
        return (found >= 0 ? found : ~found - 1) % 2 == 0;
    }

    /** The only member if that is ASCII, otherwise -1. */
    int singleAscii() {
        return edges.length == 2 && edges[1] == edges[0] + 1 && edges[0] < ASCII_SIZE ? edges[0] : -1;
    }

    boolean hasNonAscii() {
        return edges.length > 0 && edges[edges.length - 1] > ASCII_SIZE;
    }

    /** Whether some characters beyond ASCII are members and others are not. */
    boolean splitsNonAscii() {
        return hasNonAscii() && (edges[edges.length - 2] > ASCII_SIZE || edges[edges.length - 1] < PAST_UNICODE);
    }

    int rangeCount() {
        return edges.length / 2;
    }

    int first(int range) {
        return edges[2 * range];
    }

    int last(int range) {
        return edges[2 * range + 1] - 1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CharSet that && Arrays.equals(edges, that.edges);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(edges);
    }
}
