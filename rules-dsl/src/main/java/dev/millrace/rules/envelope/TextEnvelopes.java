package dev.millrace.rules.envelope;

import dev.millrace.grok.GrokInput;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import org.jspecify.annotations.Nullable;

/** Finds the envelope at the start of a text. A few of its characters rule that out for most logs. */
public final class TextEnvelopes {
    private TextEnvelopes() {}

    /** Null unless the text has a CRI header. */
    public static @Nullable Envelope cri(String text) {
        CriHeader header = CriHeader.read(text);
        if (header == null) {
            return null;
        }
        Tree container = new Tree().put("timestamp", header.timestamp()).put("stream", header.stream());
        return new Envelope(Envelope.Kind.CRI, new Tree().put("container", container), text.substring(header.length()));
    }

    /**
     * Null unless the text has a syslog header or a {@linkplain Envelope.Kind#PREFIX prefix}.
     *
     * @param layer the JSON log whose message the text is; null if the text is the whole log
     * @param event gives the source, the host and the zone for dates, and is not changed otherwise
     */
    public static @Nullable Envelope header(String text, @Nullable Tree layer, Event event, GrokInput input) {
        Envelope certain = SyslogHeaders.read(text, layer == null, event, input);
        // A program that gives its logs a level has written the message itself, and only quotes a header.
        if (certain != null
                && layer != null
                && layer.get("level") != null
                && !SyslogHeaders.isAlwaysSyslog(event.source())) {
            return null;
        }
        Envelope found = certain == null ? LinePrefixes.read(text, event, input) : certain;
        return found == null ? SyslogHeaders.readLeniently(text, event, input) : found;
    }
}
