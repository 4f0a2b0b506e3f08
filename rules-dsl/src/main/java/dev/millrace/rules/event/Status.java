package dev.millrace.rules.event;

import dev.millrace.grok.value.Values;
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

    private static final Status[] BY_SEVERITY = values();

    private final String label = name().toLowerCase(Locale.ROOT);

    /** Datadog's reading of a value: a syslog severity from 0 to 7, or else by its first letters, or else info. */
    public static Status of(Object value) {
        String text = Values.text(value);
        if (text == null || text.isEmpty()) {
            return INFO;
        }
        char first = text.charAt(0);
        if (text.length() == 1 && first >= '0' && first <= '7') {
            return BY_SEVERITY[first - '0'];
        }
        return switch (first | ' ') {
            case 'f' -> EMERGENCY;
            case 'a' -> ALERT;
            case 'c' -> CRITICAL;
            case 'e' -> text.regionMatches(true, 0, "emerg", 0, "emerg".length()) ? EMERGENCY : ERROR;
            case 'w' -> WARN;
            case 'n' -> NOTICE;
            case 'd', 't', 'v' -> DEBUG;
            case 'o', 's' -> OK;
            default -> INFO;
        };
    }

    /** The spelling in the API and in queries. */
    public String label() {
        return label;
    }
}
