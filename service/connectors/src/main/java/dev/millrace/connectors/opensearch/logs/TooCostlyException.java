package dev.millrace.connectors.opensearch.logs;

/** A question that is refused rather than answered in part. The message names the limit, for the user. */
public final class TooCostlyException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooCostlyException(String message) {
        super(message);
    }
}
