package dev.millrace.grok.regex;

import dev.millrace.grok.value.Latin1;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A text prepared for matching, and the groups of the last match on it. Reusable, and for one thread at a time.
 *
 * <p>The engine reads one byte for each code point: an ASCII character as itself and any other as a marker. A second
 * marker before and after the text, which no class contains, saves the checks for its ends. An unpaired surrogate
 * reads as {@code ?}, which is how UTF-8 encodes it.
 */
public final class RegexInput {
    static final byte NON_ASCII = (byte) 0x80;
    static final byte EDGE = (byte) 0xFF;

    /** The position of the first character. */
    static final int START = 1;

    /** A prime, so that rules which are tried in turn are all sampled. */
    static final int SAMPLE_INTERVAL = 61;

    private static final int MAX_CALL_DEPTH = 200;
    private static final int PADDING = START + 2 * Long.BYTES;
    private static final int INITIAL_CAPACITY = 1024;
    private static final int KEPT_CAPACITY = 64 * 1024;

    final Interpreter interpreter = new Interpreter(this);
    byte[] bytes = new byte[INITIAL_CAPACITY];

    /** The start and end of each group, followed by the program's other registers. */
    int[] registers = new int[64];

    /** The position after the last character. */
    int end;

    /** The steps that are left; negative once they are spent. */
    int budget;

    /** The sum of all budgets, less what earlier runs left of theirs. */
    private long granted;

    private final ShortStrings shortStrings = new ShortStrings();
    private String text = "";
    private int from;

    /** Each position's offset in the text; filled in only if that has characters beyond ASCII. */
    private int[] offsets = {};

    private boolean ascii;
    private int untilSample;

    public RegexInput() {
        reset("");
    }

    public RegexInput reset(String text) {
        return reset(text, 0, text.length());
    }

    /** Makes a part of a text the whole input. Offsets still count from the start of the text. */
    public RegexInput reset(String text, int from, int to) {
        Objects.checkFromToIndex(from, to, text.length());
        this.text = text;
        this.from = from;
        int needed = to - from + PADDING;
        if (bytes.length < needed || bytes.length > Math.max(KEPT_CAPACITY, 4L * needed)) {
            bytes = new byte[Math.max(INITIAL_CAPACITY, needed + needed / 2)];
            offsets = new int[0];
        }
        ascii = Latin1.holds(text) && readAscii(to);
        if (!ascii) {
            readCodePoints(to);
        }
        bytes[START - 1] = EDGE;
        bytes[end] = EDGE;
        return this;
    }

    public String text() {
        return text;
    }

    /** Whether the text has a character that a dot does not match. */
    public boolean hasLineEnd() {
        return text.indexOf('\n') >= 0
                || text.indexOf('\r') >= 0
                || (!(ascii && end - START == text.length())
                        && (text.indexOf(0x85) >= 0 || text.indexOf(0x2028) >= 0 || text.indexOf(0x2029) >= 0));
    }

    /** Where a group of the last match starts in the text, or -1 if it took no part. Group 0 is the whole match. */
    public int start(int group) {
        return offsetOf(registers[2 * group]);
    }

    public int end(int group) {
        return offsetOf(registers[2 * group + 1]);
    }

    public @Nullable String group(int group) {
        int start = registers[2 * group];
        int length = registers[2 * group + 1] - start;
        if (ascii && length > 0 && length <= ShortStrings.MAX_LENGTH) {
            return shortStrings.get(bytes, start, length);
        }
        return start < 0 ? null : text.substring(offsetOf(start), offsetOf(start + length));
    }

    /** Whether a group of the last match took at least one character. */
    public boolean hasText(int group) {
        return registers[2 * group + 1] > registers[2 * group];
    }

    private boolean readAscii(int to) {
        Latin1.copy(text, from, to, bytes, START);
        end = START + to - from;
        return Latin1.isAscii(bytes, START, end);
    }

    private void readCodePoints(int to) {
        if (offsets.length < bytes.length) {
            offsets = new int[bytes.length];
        }
        int position = START;
        for (int offset = from; offset < to; offset++, position++) {
            offsets[position] = offset;
            char c = text.charAt(offset);
            if (c < CharSet.ASCII_SIZE) {
                bytes[position] = (byte) c;
            } else if (!Character.isSurrogate(c)) {
                bytes[position] = NON_ASCII;
            } else if (offset + 1 < to && Character.isSurrogatePair(c, text.charAt(offset + 1))) {
                bytes[position] = NON_ASCII;
                offset++;
            } else {
                bytes[position] = '?';
            }
        }
        offsets[position] = to;
        end = position;
    }

    int codePointAt(int position) {
        return bytes[position] >= 0 ? bytes[position] : text.codePointAt(offsets[position]);
    }

    int offsetOf(int position) {
        if (position < 0) {
            return -1;
        }
        return ascii ? from + position - START : offsets[position];
    }

    /** The first position at or after an offset; past {@link #end} if there is none. */
    int positionOf(int offset) {
        if (ascii) {
            return START + Math.min(Math.max(0, offset - from), end);
        }
        int found = Arrays.binarySearch(offsets, START, end + 1, offset);
        return found < 0 ? ~found : found;
    }

    void begin(int registerCount, int start, int steps) {
        if (registers.length < registerCount) {
            registers = new int[registerCount];
        }
        Arrays.fill(registers, 0, registerCount, -1);
        registers[0] = start;
        granted += (long) steps - budget;
        budget = steps;
    }

    /** The steps of all runs so far. */
    long stepsSpent() {
        return granted - budget;
    }

    /** Returns whether any of the budget is left. */
    boolean spend(int steps) {
        budget -= steps;
        return budget >= 0;
    }

    /** Pays for a call between the methods of a compiled program, which must not use up the thread's stack. */
    boolean enter(int steps, int depth) {
        if (depth > MAX_CALL_DEPTH) {
            exhaust();
        }
        return spend(steps);
    }

    /** True for one run in {@link #SAMPLE_INTERVAL}, so that threads seldom write to a program's shared counter. */
    boolean isSampled() {
        untilSample = untilSample == 0 ? SAMPLE_INTERVAL - 1 : untilSample - 1;
        return untilSample == 0;
    }

    void exhaust() {
        budget = -1;
    }

    Regex.Result finish(int matchEnd) {
        registers[1] = matchEnd;
        if (budget < 0) {
            return Regex.Result.EXHAUSTED;
        }
        return matchEnd < 0 ? Regex.Result.NO_MATCH : Regex.Result.MATCHED;
    }
}
