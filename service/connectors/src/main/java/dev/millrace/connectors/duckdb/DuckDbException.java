package dev.millrace.connectors.duckdb;

/** DuckDB refused a statement, or could not finish it. */
public final class DuckDbException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean outOfMemory;
    private final long offset;

    DuckDbException(String message, boolean outOfMemory, long offset) {
        super(message, null, false, false);
        this.outOfMemory = outOfMemory;
        this.offset = offset;
    }

    public boolean isOutOfMemory() {
        return outOfMemory;
    }

    /** The place of the fault in the statement's UTF-8 bytes, or -1. */
    public long offset() {
        return offset;
    }
}
