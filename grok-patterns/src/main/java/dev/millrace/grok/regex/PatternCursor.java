package dev.millrace.grok.regex;

/** The parsers' place in a pattern, with the inline flags that are in force there. */
final class PatternCursor {
    static final int END = -1;
    static final String FLAG_LETTERS = "idmsuxU";
    private static final int MAX_DEPTH = 100;

    final String text;
    int at;
    int flags;
    private int depth;

    PatternCursor(String text) {
        this.text = text;
    }

    static int flag(int letter) {
        return 1 << FLAG_LETTERS.indexOf(letter);
    }

    boolean has(char flagLetter) {
        return flags != 0 && (flags & flag(flagLetter)) != 0;
    }

    int peek() {
        return at < text.length() ? text.codePointAt(at) : END;
    }

    int next() {
        int c = peek();
        if (c == END) {
            throw fault("The pattern ends too early", Math.max(0, at - 1));
        }
        at += Character.charCount(c);
        return c;
    }

    boolean take(char expected) {
        boolean found = at < text.length() && text.charAt(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    boolean take(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    /** The text up to a closing character, which is consumed too. */
    String until(char closing) {
        int end = text.indexOf(closing, at);
        if (end < 0) {
            throw fault("Missing '" + closing + "'", at - 1);
        }
        String found = text.substring(at, end);
        at = end + 1;
        return found;
    }

    /** After {@code \Q}: the text up to {@code \E} or the end. */
    String quoted() {
        int end = text.indexOf("\\E", at);
        String found = text.substring(at, end < 0 ? text.length() : end);
        at = end < 0 ? text.length() : end + 2;
        return found;
    }

    /** Reads up to so many digits; -1 if there is none. Large values saturate. */
    int number(int radix, int maxDigits) {
        long value = -1;
        for (int count = 0; count < maxDigits && isDigit(radix); count++) {
            value = Math.min(Math.max(value, 0) * radix + Character.digit(next(), radix), Integer.MAX_VALUE - 1);
        }
        return (int) value;
    }

    boolean isDigit(int radix) {
        return peek() < CharSet.ASCII_SIZE && Character.digit(peek(), radix) >= 0;
    }

    /** Under {@code (?x)}, skips white space and comments. */
    void skipLayout() {
        while (has('x') && (peek() == '#' || CharSet.SPACE.contains(peek()))) {
            if (next() == '#') {
                int lineEnd = text.indexOf('\n', at);
                at = lineEnd < 0 ? text.length() : lineEnd;
            }
        }
    }

    void descend(int offset) {
        if (++depth > MAX_DEPTH) {
            throw fault("Brackets are nested more than " + MAX_DEPTH + " deep", offset);
        }
    }

    void ascend() {
        depth--;
    }

    RegexSyntaxException fault(String message, int offset) {
        return new RegexSyntaxException(message, offset);
    }
}
