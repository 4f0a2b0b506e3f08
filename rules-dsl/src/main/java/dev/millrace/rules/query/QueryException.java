package dev.millrace.rules.query;

/** A query that cannot be read. The message gives the position and what was expected there. */
public final class QueryException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final int position;

    QueryException(int offset, String problem) {
        super("At position " + (offset + 1) + ": " + problem);
        this.position = offset + 1;
    }

    /** Counts characters from 1. */
    public int position() {
        return position;
    }
}
