package dev.millrace.connectors.shippers;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Members;
import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.envelope.CriHeader;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.shipper.ImageName;
import dev.millrace.runtime.Bytes;
import dev.millrace.runtime.Framing;
import dev.millrace.runtime.MalformedJsonException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the events of one request to Splunk's collector into logs. */
final class SplunkEvents {
    private static final Path OTEL_SEVERITY = Path.dotted("otel.log.severity.text");
    private static final Path OTEL_SERVICE = Path.dotted("service.name");
    private static final Pattern CONTAINER_ID = Pattern.compile("\\p{XDigit}{12,}");
    private static final String KUBERNETES_TYPE = "kube:container:";
    /** What clients send where they know nothing. */
    private static final Set<String> PLACEHOLDERS = Set.of("unknown", "_json", "json", "httpevent", "_raw");

    /** Splunk's stock source types whose names do not begin with the program's. */
    private static final Map<String, String> SOURCES = Map.of(
            "access_combined", "apache",
            "access_combined_wcookie", "apache",
            "access_common", "apache",
            "apache_error", "apache",
            "linux_messages_syslog", "syslog",
            "linux_secure", "syslog",
            "log4j", "java",
            "mysqld", "mysql");

    private final @Nullable String requestTime;
    private final ShippedLogs logs;
    private final Metadata ofRequest;
    private @Nullable Metadata current;

    private record Metadata(
            @Nullable String host,
            @Nullable String source,
            @Nullable String type,
            @Nullable String index,
            @Nullable String container,
            boolean namesService) {}

    SplunkEvents(RequestHead head, ShippedLogs logs) {
        this.requestTime = head.query("time");
        this.logs = logs;
        this.ofRequest = new Metadata(
                head.query("host"), head.query("source"), head.query("sourcetype"), head.query("index"), null, false);
    }

    void readLines(RequestBody body) throws Refusal {
        requireData(body);
        use(ofRequest);
        logs.addLines(body.bytes(), 0, body.bytes().length);
    }

    /** An event that lacks its content fails only a request that has no other, so that it costs no neighbour. */
    void readEvents(RequestBody body) throws Refusal {
        requireData(body);
        if (!Framing.isJsonLogs(body.whole())) {
            throw Replies.badRequest(whyNotEvents(body));
        }
        String fault = SplunkCollector.NO_EVENT;
        for (Iterator<RawLog> all = Framing.JSON.split(body.whole()); all.hasNext(); ) {
            RawLog sent = all.next();
            long parsedBytes = ParsedJson.bytesOf(sent);
            body.memory().reserve(parsedBytes);
            Tree event = JsonReader.readObject(sent.bytes(), sent.offset(), sent.length());
            Object content = event == null ? null : event.remove("event");
            if (event == null || content == null) {
                use(ofRequest);
                logs.add(sent);
                fault = event == null ? null : fault;
            } else if (content instanceof String text && text.isBlank()) {
                fault = fault == null ? null : SplunkCollector.BLANK_EVENT;
            } else {
                add(event, content);
                fault = null;
            }
            body.memory().reserve(-parsedBytes);
        }
        if (fault != null) {
            throw Replies.badRequest(fault);
        }
    }

    private void add(Tree event, Object content) throws Refusal {
        Tree log = event.get("fields") instanceof Tree fields ? fields.writable() : new Tree();
        if (event.get("fields") instanceof Tree) {
            event.remove("fields");
        }
        use(new Metadata(
                take(event, "host", ofRequest.host()),
                take(event, "source", ofRequest.source()),
                take(event, "sourcetype", ofRequest.type()),
                take(event, "index", ofRequest.index()),
                containerOf(content),
                OTEL_SERVICE.get(log) != null));
        Object time = event.remove("time");
        reserve(log, "timestamp", time == null ? requestTime : time);
        Object severity = OTEL_SEVERITY.get(log);
        if (severity != null) {
            log.putIfAbsent("level", severity);
        }
        if (content instanceof Tree fromDocker && isFromDocker(fromDocker)) {
            reserve(log, "stream", fromDocker.remove("source"));
            Object container = fromDocker.remove("tag");
            if (container != null) {
                Members.keep(log, "container", new Tree().put("name", container));
            }
            reserve(log, "message", fromDocker.remove("line"));
            event.putAll(fromDocker);
        } else {
            reserve(log, "message", content instanceof List ? JsonWriter.toText(content) : content);
        }
        for (int i = 0; i < event.size(); i++) {
            Members.keep(log, event.keyAt(i), event.valueAt(i));
        }
        logs.add(log);
    }

    /** Docker's tag is the container's id unless the driver is told to send a name. */
    private static @Nullable String containerOf(Object content) {
        return content instanceof Tree fields
                        && isFromDocker(fields)
                        && fields.get("tag") instanceof String tag
                        && !CONTAINER_ID.matcher(tag).matches()
                ? tag
                : null;
    }

    private static boolean isFromDocker(Tree content) {
        return content.get("line") != null && CriHeader.isStream(content.get("source"));
    }

    /** An indexed field of the same name is kept under {@code fields}. */
    private static void reserve(Tree log, String name, @Nullable Object value) {
        if (value != null) {
            Object displaced = log.get(name);
            if (displaced != null) {
                Members.keep(log, "fields", new Tree().put(name, displaced));
            }
            log.put(name, value);
        }
    }

    private void use(Metadata metadata) throws Refusal {
        if (metadata.equals(current)) {
            return;
        }
        current = metadata;
        String container = metadata.container();
        String source = known(metadata.source());
        // Splunk's source is a file, an input such as http:TOKEN_NAME, or else the application's name.
        boolean isApplication = source != null && source.chars().noneMatch(mark -> "/\\:".indexOf(mark) >= 0);
        logs.from(new Labels(logs.requested())
                .host(known(metadata.host()))
                .source(sourceOf(known(metadata.type())))
                .service(isApplication && !metadata.namesService() ? source : null)
                .source(container == null ? null : new ImageName(container, null).source())
                .service(container)
                .tag("sourcetype", metadata.type())
                .tag("splunk_source", metadata.source())
                .tag("splunk_index", metadata.index())
                .shipper());
    }

    /** A source type such as {@code nginx:plus:access} begins with the program's name. */
    private static @Nullable String sourceOf(@Nullable String type) {
        if (type == null) {
            return null;
        }
        String name = type.toLowerCase(Locale.ROOT);
        name = name.startsWith(KUBERNETES_TYPE) ? name.substring(KUBERNETES_TYPE.length()) : name;
        return SOURCES.getOrDefault(name, name.contains(":") ? name.substring(0, name.indexOf(':')) : name);
    }

    private static @Nullable String known(@Nullable String value) {
        return value == null || PLACEHOLDERS.contains(value) ? null : value;
    }

    private static @Nullable String take(Tree event, String name, @Nullable String otherwise) {
        return event.get(name) instanceof String ? (String) event.remove(name) : otherwise;
    }

    private static void requireData(RequestBody body) throws Refusal {
        if (Bytes.afterBlanks(body.bytes(), 0, body.bytes().length) == body.bytes().length) {
            throw Replies.badRequest(SplunkCollector.NO_DATA);
        }
    }

    private static String whyNotEvents(RequestBody body) {
        try {
            Framing.JSON.split(body.whole()).forEachRemaining(event -> {});
            return "Invalid data format: each event must be a JSON object";
        } catch (MalformedJsonException e) {
            return "Invalid data format. " + e.getMessage();
        }
    }
}
