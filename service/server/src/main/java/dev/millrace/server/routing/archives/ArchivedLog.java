package dev.millrace.server.routing.archives;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import dev.millrace.dates.IsoDates;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.ProcessedLogs;
import dev.millrace.rules.event.RawLog;
import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.masking.Maskers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One line of an archive.
 *
 * @param id null if the line has none
 * @param maskedBy the {@link #maskingOf mark} of the masking rules that it has passed, if it has passed any of ours
 */
public record ArchivedLog(
        @Nullable String id, Event event, @Nullable String maskedBy) {
    private static final int MARK_LENGTH = 16;

    /** Null unless the bytes are a JSON object with a date. */
    public static @Nullable ArchivedLog read(byte[] line, int length, long receivedAt) {
        Tree json = JsonReader.readProcessedObject(line, 0, length);
        Event event = json == null ? null : ProcessedLogs.read(json, receivedAt);
        if (json == null || event == null) {
            return null;
        }
        return new ArchivedLog(
                json.get("_id") instanceof String id && !id.isEmpty() ? id : null,
                event,
                json.get("masked_by") instanceof String mark ? mark : null);
    }

    /** Stands for an organization's masking rules as they are in this version. */
    public static String maskingOf(String organization, ActiveRules rules) {
        return StoredJson.sha256(organization + StoredJson.write(rules.get(Maskers.SETTING)))
                .substring(0, MARK_LENGTH);
    }

    /** The date of a line that {@link #write} made. It reads no further than that. */
    static long dateOf(RawLog line) throws IOException {
        try (JsonParser in = JsonReader.parser(line.bytes(), line.offset(), line.length())) {
            in.nextToken();
            while (in.nextFieldName() != null) {
                in.nextToken();
                if (in.currentName().equals("date")) {
                    return Instant.parse(in.getText()).toEpochMilli();
                }
                in.skipChildren();
            }
        }
        throw new IOException("A log in the backlog has no date");
    }

    byte[] write(boolean withTags) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
        try (JsonGenerator out = JsonWriter.generator(bytes)) {
            out.writeStartObject();
            member("_id", id, out);
            member("date", IsoDates.format(event.timestamp()), out);
            member("host", event.host(), out);
            member("source", event.source(), out);
            member("service", event.service(), out);
            member("status", event.status().label(), out);
            member("message", event.message(), out);
            member("attributes", event.attributes(), out);
            member("tags", withTags ? event.tags() : null, out);

            // Datadog's lines have none of these.
            member("trace_id", event.traceId(), out);
            member("span_id", event.spanId(), out);
            member("flags", event.flags().isEmpty() ? null : event.flags(), out);
            member("masked_by", maskedBy, out);
            out.writeEndObject();
        }
        return bytes.toByteArray();
    }

    private static void member(String name, @Nullable Object value, JsonGenerator out) throws IOException {
        if (value != null) {
            out.writeFieldName(name);
            JsonWriter.write(value, out);
        }
    }
}
