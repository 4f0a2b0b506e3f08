package dev.millrace.connectors.opensearch.rejects;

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
    PROCESSING_FAILED,
    MASKING_FAILED,
    REFUSED_BY_OPENSEARCH;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<RejectReason> ofLabel(String label) {
        return Arrays.stream(values())
                .filter(reason -> reason.label().equals(label))
                .findFirst();
    }
}
