package dev.millrace.grok.regex;

/** A {@link CharSet} prepared for matching, with the fastest way to scan a run of its members. */
final class CharClass {
    enum Scan {
        /** Every character is a member. */
        EVERYTHING,
        /** All but {@link #excluded} are. */
        ALL_BUT_ONE,
        /** Every visible ASCII character is, so only other bytes need a look at the table. */
        VISIBLE,
        TABLE,
        /** The byte alone doesn't settle characters beyond ASCII. */
        CODE_POINTS
    }

    private static final ByteSet VISIBLE_ASCII = ByteSet.of(CharSet.range('!', 0x7f));
    static final CharClass ANY = new CharClass(CharSet.ANY);
    static final CharClass WORD = new CharClass(CharSet.WORD);

    final CharSet set;
    final ByteSet bytes;
    final boolean[] table;
    final Scan scan;
    final int excluded;

    CharClass(CharSet set) {
        this.set = set;
        this.bytes = ByteSet.of(set);
        this.table = bytes.toTable();
        this.excluded = set.complement().singleAscii();
        if (set.equals(CharSet.ANY)) {
            scan = Scan.EVERYTHING;
        } else if (set.splitsNonAscii()) {
            scan = Scan.CODE_POINTS;
        } else if (excluded >= 0) {
            scan = Scan.ALL_BUT_ONE;
        } else {
            scan = VISIBLE_ASCII.without(bytes).isEmpty() ? Scan.VISIBLE : Scan.TABLE;
        }
    }

    boolean has(RegexInput input, byte[] text, int at) {
        byte b = text[at];
        return table[b & 0xFF] && (b >= 0 || scan != Scan.CODE_POINTS || set.contains(input.codePointAt(at)));
    }

    /** The end of the run of members that starts at a position, or the limit if that comes first. */
    int skip(RegexInput input, byte[] text, int from, int limit) {
        if (scan == Scan.TABLE) {
            return Scans.skip(text, from, limit, table);
        }
        if (scan == Scan.VISIBLE) {
            return Scans.skipVisible(text, from, limit, table);
        }
        if (scan == Scan.ALL_BUT_ONE) {
            return Scans.indexOf(text, from, limit, excluded);
        }
        int at = scan == Scan.EVERYTHING ? limit : from;
        while (at < limit && has(input, text, at)) {
            at++;
        }
        return at;
    }
}
