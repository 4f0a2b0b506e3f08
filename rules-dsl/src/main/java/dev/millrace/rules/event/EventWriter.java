package dev.millrace.rules.event;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.millrace.grok.date.IsoDates;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes an event as a processed log, the form that {@code run} and {@code simulate} give. */
public final class EventWriter {
    private static final SerializedString TIMESTAMP = new SerializedString("timestamp");
    private static final SerializedString STATUS = new SerializedString("status");
    private static final SerializedString SOURCE = new SerializedString("source");
    private static final SerializedString SERVICE = new SerializedString("service");
    private static final SerializedString HOST = new SerializedString("host");
    private static final SerializedString TRACE_ID = new SerializedString("trace_id");
    private static final SerializedString SPAN_ID = new SerializedString("span_id");
    private static final SerializedString MESSAGE = new SerializedString("message");
    private static final SerializedString TAGS = new SerializedString("tags");
    private static final SerializedString ATTRIBUTES = new SerializedString("attributes");
    private static final SerializedString FLAGS = new SerializedString("flags");

    private EventWriter() {}

    public static void write(Event event, JsonGenerator out) throws IOException {
        out.writeStartObject();
        writeFields(event, out);
        out.writeEndObject();
    }

    /** The members alone, for a caller that adds its own. Those that are unset or empty are left out. */
    public static void writeFields(Event event, JsonGenerator out) throws IOException {
        out.writeFieldName(TIMESTAMP);
        IsoDates.write(event.timestamp(), out);
        writeText(STATUS, event.status().label(), out);
        writeText(SOURCE, event.source(), out);
        writeText(SERVICE, event.service(), out);
        writeText(HOST, event.host(), out);
        writeText(TRACE_ID, event.traceId(), out);
        writeText(SPAN_ID, event.spanId(), out);
        writeText(MESSAGE, event.message(), out);
        writeTexts(TAGS, event.tags(), out);
        if (!event.attributes().isEmpty()) {
            out.writeFieldName(ATTRIBUTES);
            JsonWriter.write(event.attributes(), out);
        }
        writeTexts(FLAGS, event.flags(), out);
    }

    /** The same document as a tree, which shares the event's attributes. */
    public static Tree toTree(Event event) {
        Tree log = new Tree()
                .put(TIMESTAMP.getValue(), IsoDates.format(event.timestamp()))
                .put(STATUS.getValue(), event.status().label());
        put(SOURCE, event.source(), log);
        put(SERVICE, event.service(), log);
        put(HOST, event.host(), log);
        put(TRACE_ID, event.traceId(), log);
        put(SPAN_ID, event.spanId(), log);
        put(MESSAGE, event.message(), log);
        put(TAGS, event.tags().isEmpty() ? null : event.tags(), log);
        put(ATTRIBUTES, event.attributes().isEmpty() ? null : event.attributes(), log);
        put(FLAGS, event.flags().isEmpty() ? null : event.flags(), log);
        return log;
    }

    private static void put(SerializedString name, @Nullable Object value, Tree log) {
        if (value != null) {
            log.put(name.getValue(), value);
        }
    }

    private static void writeText(SerializedString name, @Nullable String text, JsonGenerator out) throws IOException {
        if (text != null) {
            out.writeFieldName(name);
            JsonWriter.writeText(text, out);
        }
    }

    private static void writeTexts(SerializedString name, List<String> texts, JsonGenerator out) throws IOException {
        if (!texts.isEmpty()) {
            out.writeFieldName(name);
            JsonWriter.write(texts, out);
        }
    }
}
