package dev.millrace.grok.regex;

/** A pattern that is malformed or past a limit. The message is for the pattern's author. */
public final class RegexSyntaxException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final int offset;

    RegexSyntaxException(String message, int offset) {
        super(message);
        this.offset = offset;
    }

    /** Where in the pattern the fault is, from 0. */
    public int offset() {
        return offset;
    }
}
