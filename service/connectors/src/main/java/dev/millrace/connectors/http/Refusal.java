package dev.millrace.connectors.http;

import java.io.IOException;

/** Ends a call with a status and its reason. */
public final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    private final int status;

    public Refusal(int status, String reason) {
        super(reason);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
