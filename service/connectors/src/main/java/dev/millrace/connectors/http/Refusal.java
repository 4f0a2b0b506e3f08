package dev.millrace.connectors.http;

import java.io.IOException;

/** Ends a call with a status and its reason. */
public final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final long retryAfterSeconds;

    public Refusal(int status, String reason) {
        this(status, reason, 1);
    }

    public Refusal(int status, String reason, long retryAfterSeconds) {
        super(reason);
        this.status = status;
        this.retryAfterSeconds = retryAfterSeconds;
    }

    /** When to come back, if the status is one that asks for that. */
    public long retryAfterSeconds() {
        return retryAfterSeconds;
    }

    public int status() {
        return status;
    }
}
