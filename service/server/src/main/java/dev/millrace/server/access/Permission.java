package dev.millrace.server.access;

import java.util.Locale;

/** What a caller may do. The names are Datadog's wherever Datadog has the permission. */
public enum Permission {
    LOGS_READ_CONFIG,
    LOGS_WRITE_PIPELINES,
    LOGS_READ_DATA,
    LOGS_READ_REJECTS,
    LOGS_REPLAY_REJECTS;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
