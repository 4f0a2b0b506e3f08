package dev.millrace.rules.envelope;

import dev.millrace.grok.value.Tree;

/**
 * A text, with what a runtime or a log daemon had put around it.
 *
 * @param attributes what the envelope said, under {@code syslog} or {@code container}
 */
public record Envelope(Kind kind, Tree attributes, String text) {
    public enum Kind {
        CRI,
        /** What {@code docker logs -t}, Compose or svlogd puts before a line. */
        PREFIX,
        SYSLOG,
        JOURNAL
    }
}
