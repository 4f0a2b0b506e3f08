package dev.millrace.logs.store;

/** Where an index keeps a log. */
public enum Tier {
    /** Indexed for search, at a high cost for each log. */
    STANDARD,
    /** Compressed files, which a query scans. */
    FLEX
}
