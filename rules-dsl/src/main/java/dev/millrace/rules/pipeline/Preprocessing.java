package dev.millrace.rules.pipeline;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.ReservedField;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** For each reserved field, the attributes of a JSON log that it is taken from. The first one present wins. */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record Preprocessing(
        List<String> date,
        List<String> message,
        List<String> status,
        List<String> host,
        List<String> service,
        List<String> traceId,
        List<String> spanId,
        List<String> source,
        List<String> tags) {
    private static final int MAX_ATTRIBUTES = 100;

    public static final Preprocessing DEFAULTS = new Preprocessing(
            List.of(
                    "@timestamp",
                    "timestamp",
                    "_timestamp",
                    "Timestamp",
                    "eventTime",
                    "date",
                    "published_date",
                    "syslog.timestamp"),
            List.of("message", "msg", "log"),
            List.of("status", "severity", "level", "syslog.severity"),
            List.of("host", "hostname", "syslog.hostname"),
            List.of("service", "syslog.appname", "dd.service"),
            List.of("dd.trace_id", "contextMap.dd.trace_id", "named_tags.dd.trace_id", "trace_id"),
            List.of("dd.span_id", "contextMap.dd.span_id", "named_tags.dd.span_id", "span_id"),
            List.of("ddsource"),
            List.of("ddtags"));

    /** The defaults, with the lists that the object names. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Preprocessing read(JsonNode lists) {
        return DEFAULTS.overriddenBy(lists);
    }

    /**
     * Replaces the lists that the object names. An empty list turns that field's promotion off.
     *
     * @throws InvalidDefinitionException for an unknown field or a malformed list
     */
    public Preprocessing overriddenBy(JsonNode lists) {
        if (lists.isNull() || lists.isMissingNode()) {
            return this;
        }
        Definition given = Definition.of(lists).refuseUnknownKeys();
        Preprocessing result = new Preprocessing(
                attributes(given, "date", date),
                attributes(given, "message", message),
                attributes(given, "status", status),
                attributes(given, "host", host),
                attributes(given, "service", service),
                attributes(given, "trace_id", traceId),
                attributes(given, "span_id", spanId),
                attributes(given, "source", source),
                attributes(given, "tags", tags));
        given.finish();
        return result;
    }

    /** These lists, each followed by the name that Elastic's Common Schema has for the field of a single log. */
    Preprocessing withEcsNames() {
        return new Preprocessing(
                date,
                message,
                followedBy(status, "log.level", "log.syslog.severity.code"),
                host,
                service,
                followedBy(traceId, "trace.id"),
                followedBy(spanId, "span.id"),
                source,
                tags);
    }

    /** These lists, followed by the names in the documents of rsyslog's Elasticsearch output. */
    Preprocessing withRsyslogNames() {
        return new Preprocessing(
                followedBy(date, "timereported"),
                message,
                followedBy(status, "priority"),
                host,
                service,
                traceId,
                spanId,
                source,
                tags);
    }

    Preprocessing onlySourceAndTags() {
        List<String> none = List.of();
        return new Preprocessing(none, none, none, none, none, none, none, source, tags);
    }

    /** Which of the host, the service and the source are promoted at all. */
    Set<ReservedField> namingFields() {
        Set<ReservedField> fields = EnumSet.noneOf(ReservedField.class);
        Map.of(ReservedField.HOST, host, ReservedField.SERVICE, service, ReservedField.SOURCE, source)
                .forEach((field, attributes) -> {
                    if (!attributes.isEmpty()) {
                        fields.add(field);
                    }
                });
        return fields;
    }

    /** Whether any list names an attribute of a syslog header. If none does, headers stay in the message. */
    boolean namesSyslog() {
        return Stream.of(date, status, host, service, traceId, spanId, source, tags)
                .flatMap(List::stream)
                .anyMatch(attribute -> attribute.startsWith("syslog."));
    }

    /** An empty list stays empty, since it turns the promotion off. */
    static List<String> followedBy(List<String> list, String... builtIn) {
        return list.isEmpty()
                ? list
                : Stream.concat(list.stream(), Stream.of(builtIn)).toList();
    }

    private static List<String> attributes(Definition given, String key, List<String> current) {
        List<String> attributes = given.texts(key, current);
        if (attributes.size() > MAX_ATTRIBUTES) {
            given.problem(key, "cannot have more than " + MAX_ATTRIBUTES + " attributes");
        }
        if (attributes.contains("")) {
            given.problem(key + "[" + attributes.indexOf("") + "]", "must not be empty");
        }
        return attributes;
    }
}
