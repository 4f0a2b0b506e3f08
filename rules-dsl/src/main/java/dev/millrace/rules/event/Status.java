package dev.millrace.rules.event;

import java.util.Locale;

/** A log's severity. The first eight are in syslog's order. */
public enum Status {
    EMERGENCY,
    ALERT,
    CRITICAL,
    ERROR,
    WARN,
    NOTICE,
    INFO,
    DEBUG,
    OK;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The spelling in the API and in queries. */
    public String label() {
        return label;
    }
}
