package dev.millrace.logs;

import dev.millrace.rules.limits.Verdict;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Why a log was not indexed whole. The labels are stored. */
public enum RejectReason {
    DATE_TOO_OLD,
    DATE_TOO_NEW,
    /** Over the intake's limit for one log. */
    TOO_LARGE,
    /** Indexed in a shortened form, and counted as indexed. */
    TRUNCATED,
    /** The intake could not read it, or has only its start. No rule can change that. */
    UNREADABLE,
    PROCESSING_FAILED,
    MASKING_FAILED,
    /** A flow could not name the stream for it, or there may be no more streams. */
    UNUSABLE_STREAM,
    REFUSED_BY_OPENSEARCH;

    public static RejectReason of(Verdict verdict) {
        return switch (verdict) {
            case TOO_OLD -> DATE_TOO_OLD;
            case TOO_NEW -> DATE_TOO_NEW;
            case TRUNCATED -> TRUNCATED;
            case FITS -> throw new IllegalArgumentException("A log that fits is no reject");
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<RejectReason> ofLabel(String label) {
        return Arrays.stream(values())
                .filter(reason -> reason.label().equals(label))
                .findFirst();
    }
}
