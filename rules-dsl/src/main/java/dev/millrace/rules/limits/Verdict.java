package dev.millrace.rules.limits;

/** What the event limits make of a processed log. */
public enum Verdict {
    FITS,
    /** Indexed in its shortened form, while the original is kept with the rejects. */
    TRUNCATED,
    TOO_OLD,
    TOO_NEW;

    /** Whether the log stays out of the indexes. */
    public boolean isRejected() {
        return this == TOO_OLD || this == TOO_NEW;
    }
}
