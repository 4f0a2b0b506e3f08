package dev.millrace.logs;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.Status;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A log as it is in an index.
 *
 * @param index the user's name for the index
 */
public record StoredLog(String id, String index, long rulesVersion, Event event) {
    /** Whatever was stored must be readable. */
    public static final JsonFactory JSON = new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** @param document a processed log, with its {@code id}, {@code rules_version} and {@code received_at} */
    public static StoredLog read(String index, Tree document) {
        return new StoredLog(
                (String) required(document, "id"),
                index,
                (Long) required(document, "rules_version"),
                eventIn(document, (Long) required(document, "received_at")));
    }

    /** The event of a processed log. */
    public static Event eventIn(Tree document, long receivedAt) {
        Tree attributes = document.get("attributes") instanceof Tree stored ? stored : new Tree();
        Event event = new Event(receivedAt, attributes);
        event.setTimestamp(
                Instant.parse((String) required(document, "timestamp")).toEpochMilli());
        event.setStatus(Status.valueOf(required(document, "status").toString().toUpperCase(Locale.ROOT)));
        event.setSource((String) document.get("source"));
        event.setService((String) document.get("service"));
        event.setHost((String) document.get("host"));
        event.setTraceId((String) document.get("trace_id"));
        event.setSpanId((String) document.get("span_id"));
        event.setMessage((String) document.get("message"));
        event.setTags(texts(document, "tags"));
        texts(document, "flags").forEach(event::flag);
        return event;
    }

    private static List<String> texts(Tree document, String key) {
        return document.get(key) instanceof List<?> list
                ? list.stream().map(String.class::cast).toList()
                : List.of();
    }

    private static Object required(Tree document, String key) {
        return Objects.requireNonNull(document.get(key), key);
    }
}
