package dev.millrace.connectors.forwarding;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.EventWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A processed log with its id, as the JSON that a backlog holds and a destination gets. */
public final class ForwardedLog {
    private static final JsonFactory JSON = new JsonFactory();

    private final byte[] json;
    private final Map<String, String> head = new HashMap<>();

    /** Reads only the short members that come before the message. */
    public ForwardedLog(byte[] json) {
        this.json = json;
        try (JsonParser in = JSON.createParser(json)) {
            in.nextToken();
            for (String name = in.nextFieldName();
                    name != null && !name.equals("message") && in.nextToken() == JsonToken.VALUE_STRING;
                    name = in.nextFieldName()) {
                head.put(name, in.getText());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] write(String id, Event event) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
        try (JsonGenerator out = JsonWriter.generator(bytes)) {
            out.writeStartObject();
            out.writeStringField("id", id);
            EventWriter.writeFields(event, out);
            out.writeEndObject();
        }
        return bytes.toByteArray();
    }

    public byte[] json() {
        return json;
    }

    public String id() {
        return Objects.requireNonNull(head.get("id"));
    }

    Instant timestamp() {
        return Instant.parse(Objects.requireNonNull(head.get("timestamp")));
    }

    @Nullable
    String field(String name) {
        return head.get(name);
    }
}
