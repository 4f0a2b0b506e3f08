package dev.millrace.grok.suggest;

/**
 * A stretch of a sample line.
 *
 * @param datePattern for a date, the pattern that reads it; otherwise empty
 */
record Piece(Kind kind, String text, String datePattern) {
    enum Kind {
        SPACE,
        PUNCTUATION,
        /** A word before {@code =}. */
        KEY,
        DATE,
        LEVEL,
        /** What stands between quotes. */
        QUOTED,
        /** Pairs up to the end of the line. */
        KEY_VALUES,
        /** An object at the end of the line. */
        JSON,
        /** Whatever is left of the line. */
        MESSAGE,
        HTTP_METHOD,
        HTTP_VERSION,
        /** Several words between square brackets. */
        BRACKETED,
        IP,
        UUID,
        MAC,
        URL,
        PATH,
        EMAIL,
        INTEGER,
        NUMBER,
        WORD,
        /** Words joined by dots or dashes, or with letters beyond ASCII. */
        NAME,
        /** A dash that stands alone, often for a missing value. */
        DASH
    }

    Piece(Kind kind, String text) {
        this(kind, text, "");
    }

    boolean is(Kind other) {
        return kind == other;
    }

    boolean isPunctuation(String characters) {
        return kind == Kind.PUNCTUATION && characters.contains(text);
    }

    /** Equal for pieces that one part of a rule can stand for. */
    String shape() {
        return switch (kind) {
            case PUNCTUATION, KEY -> "'" + text;
            case SPACE, DATE, LEVEL, QUOTED, KEY_VALUES, JSON, MESSAGE, HTTP_VERSION -> kind.name();
            default -> "value";
        };
    }
}
