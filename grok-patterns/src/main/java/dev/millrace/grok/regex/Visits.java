package dev.millrace.grok.regex;

/** The pairs of instruction and position that a memoised run has been to. */
final class Visits {
    private static final int MAX_WORDS = 16 * 1024 * 1024 / Long.BYTES;

    private final long[][] rows;
    private final RegexInput input;
    private int words;

    Visits(int instructions, RegexInput input) {
        this.rows = new long[instructions][];
        this.input = input;
    }

    /** Notes a visit, and says whether it is worth going on. */
    boolean isFirst(Instruction at, int position) {
        if (at.roundStart != Instruction.NO_REGISTER && input.registers[at.roundStart] == position) {
            // What follows depends on the loop's round being empty so far, which the position doesn't tell.
            return true;
        }
        long[] row = rows[at.id];
        if (row == null) {
            int length = input.end / Long.SIZE + 1;
            if (words + length > MAX_WORDS) {
                input.exhaust();
                return false;
            }
            words += length;
            row = new long[length];
            rows[at.id] = row;
        }
        long before = row[position >>> 6];
        row[position >>> 6] = before | 1L << position;
        return (before >>> position & 1) == 0;
    }
}
