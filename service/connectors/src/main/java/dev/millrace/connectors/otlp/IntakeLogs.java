package dev.millrace.connectors.otlp;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import com.google.protobuf.UnsafeByteOperations;
import dev.millrace.connectors.http.Memory;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Members;
import dev.millrace.grok.value.Null;
import dev.millrace.grok.value.Tree;
import io.opentelemetry.proto.common.v1.InstrumentationScope;
import io.opentelemetry.proto.logs.v1.LogRecord;
import io.opentelemetry.proto.resource.v1.Resource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Turns OTLP logs into the JSON logs of Datadog's intake, whose reserved fields the usual preprocessing finds. */
public final class IntakeLogs implements Export.Visitor {
    private static final List<String> STATUSES = List.of("debug", "debug", "info", "warn", "error", "critical");
    private static final int NUMBERS_PER_STATUS = 4;
    private static final long NANOS_IN_1973 = 100_000_000_000_000_000L;
    /** Each log gets its resource's attributes, so a request may grow; but not without bound. */
    private static final int MOST_GROWTH = 32;

    private static final long GROWTH_FOR_ANY_REQUEST = 80 << 20;
    /** About what a log's JSON has besides its own content: the names of its fields, its date and its source. */
    private static final int BYTES_AROUND_A_LOG = 150;
    /** Only a single log makes a larger body, which keeps the memory small whatever the limit is. */
    private static final int USUAL_BODY_BYTES = 5 << 20;

    /** Takes the body of one Kafka record. The buffer is used again afterwards. */
    @FunctionalInterface
    public interface Bodies {
        void take(byte[] buffer, int length) throws Refusal;
    }

    private final Encoding encoding;
    private final int largestBody;
    private final Bodies bodies;
    private final IntakeRejects rejects;
    private final ByteArrayOutputStream one = new ByteArrayOutputStream();
    private final JsonGenerator out = JsonWriter.generator(one);
    private byte[] body;
    private int length;
    private Tree resource = new Tree();
    private Tree scope = new Tree();

    private IntakeLogs(Encoding encoding, int bufferBytes, int largestBody, Bodies bodies, Bodies faulty)
            throws IOException {
        this.encoding = encoding;
        this.body = new byte[bufferBytes];
        this.largestBody = largestBody;
        this.bodies = bodies;
        this.rejects = new IntakeRejects(Math.min(largestBody, USUAL_BODY_BYTES), faulty);
    }

    /**
     * Hands the logs over a body at a time, and returns the reply to the request. Whatever refuses the request for its
     * size or form does so before the first body.
     *
     * @param bodies takes JSON arrays of logs
     * @param faulty takes the logs that are to become rejects
     */
    public static Reply convert(Export export, int largestBody, Memory memory, Bodies bodies, Bodies faulty)
            throws IOException {
        long expected = export.expandedBytes() + BYTES_AROUND_A_LOG * export.items();
        long allowed = Math.max(GROWTH_FOR_ANY_REQUEST, (long) MOST_GROWTH * export.bytes());
        if (expected > allowed) {
            throw new Refusal(
                    HttpStatus.PAYLOAD_TOO_LARGE_413,
                    "With their resources' attributes, the logs are over the limit of " + allowed + " bytes");
        }
        int bufferBytes = (int) Math.min(2 * expected, Math.min(largestBody, USUAL_BODY_BYTES));
        memory.reserve(bufferBytes);
        IntakeLogs logs = new IntakeLogs(export.encoding(), bufferBytes, largestBody, bodies, faulty);
        try (JsonGenerator generator = logs.out) {
            export.visit(logs);
        }
        logs.endBody();
        logs.rejects.endBody();
        return export.success(0, logs.rejects.warning());
    }

    @Override
    public void resource(Resource given, String schemaUrl) {
        resource = AnyValues.tree(given.getAttributesList());
    }

    @Override
    public void scope(InstrumentationScope given, String schemaUrl) {
        scope = new Tree();
        ResourceScope.putUnlessEmpty(scope, "name", given.getName());
        ResourceScope.putUnlessEmpty(scope, "version", given.getVersion());
        given.getAttributesList().forEach(each -> Members.keep(scope, each.getKey(), AnyValues.of(each.getValue())));
    }

    @Override
    public void item(Message item) throws IOException {
        JsonWriter.write(json((LogRecord) item), out);
        out.flush();
        int needed = one.size() + "[]".length();
        if (needed > largestBody) {
            rejects.add(
                    UnsafeByteOperations.unsafeWrap(one.toByteArray()),
                    "The log has " + one.size() + " bytes, over the limit of " + largestBody
                            + " (limits.intake_request_bytes)");
        } else {
            if (length + needed > body.length) {
                endBody();
                body = needed > body.length ? new byte[needed] : body;
            }
            body[length] = (byte) (length == 0 ? '[' : ',');
            System.arraycopy(one.toByteArray(), 0, body, length + 1, one.size());
            length += 1 + one.size();
        }
        one.reset();
    }

    @Override
    public void unreadable(ByteString item, String reason) throws Refusal {
        rejects.add(item, "The OTLP log cannot be read: " + reason);
    }

    private void endBody() throws Refusal {
        if (length > 0) {
            body[length] = ']';
            bodies.take(body, length + 1);
            length = 0;
        }
    }

    private Tree json(LogRecord record) {
        Tree log = resource.copy();
        Tree otel = new Tree();
        Tree overridden = Members.overlay(log, AnyValues.tree(record.getAttributesList()));
        if (overridden != null) {
            otel.put("resource", overridden);
        }
        ResourceScope.putUnlessEmpty(otel, "severity_text", record.getSeverityText());
        ResourceScope.putUnlessEmpty(otel, "event_name", record.getEventName());
        otel.put("scope", scope);
        int severity = record.getSeverityNumberValue();
        String status = record.getSeverityText();
        if (severity > 0 && severity <= STATUSES.size() * NUMBERS_PER_STATUS) {
            otel.put("severity_number", (long) severity);
            status = STATUSES.get((severity - 1) / NUMBERS_PER_STATUS);
        }
        long nanos = record.getTimeUnixNano() != 0 ? record.getTimeUnixNano() : record.getObservedTimeUnixNano();
        Object message = AnyValues.of(record.getBody());
        reserve(log, otel, "message", message instanceof List ? JsonWriter.toText(message) : message);
        reserve(log, otel, "timestamp", date(nanos));
        reserve(log, otel, "status", status);
        reserve(log, otel, "service", take(log, "service.name"));
        reserve(
                log,
                otel,
                "host",
                Objects.requireNonNullElse(take(log, "host.name"), first(log, "k8s.node.name", "host.id")));
        reserve(log, otel, "trace_id", encoding.id(record.getTraceId()));
        reserve(log, otel, "span_id", encoding.id(record.getSpanId()));
        if (log.get("ddsource") == null || "".equals(log.get("ddsource"))) {
            // Preprocessing names a container's logs by its image.
            boolean ofContainer =
                    !first(log, "container.image.name", "k8s.container.name").isEmpty();
            log.put(
                    "ddsource",
                    Objects.requireNonNullElse(
                            take(log, "datadog.log.source"), ofContainer ? "" : "otlp_log_ingestion"));
        }
        String tags = tag("", first(log, "ddtags"))
                + tag("env:", first(log, "deployment.environment.name", "deployment.environment"))
                + tag("version:", first(log, "service.version"));
        if (log.get("ddtags") instanceof String) {
            log.remove("ddtags");
        }
        reserve(log, otel, "ddtags", tags);
        Object own = log.remove("otel");
        log.put("otel", otel);
        if (own != null) {
            // Keeping may change the objects that it meets, and the scope is shared between logs.
            otel.put("scope", scope.copy());
            Members.keep(log, "otel", own);
        }
        return log;
    }

    /** Some senders write seconds or milliseconds. Such a time stays a number, whose unit preprocessing then finds. */
    private static @Nullable Object date(long nanos) {
        if (nanos == 0) {
            return null;
        }
        return nanos > 0 && nanos < NANOS_IN_1973 ? Long.valueOf(nanos) : AnyValues.time(nanos);
    }

    /** An attribute that has the name of a reserved field is kept under {@code otel.attributes}. */
    private static void reserve(Tree log, Tree otel, String field, @Nullable Object value) {
        if (value == null || value == Null.VALUE || value.equals("")) {
            return;
        }
        Object displaced = log.get(field);
        if (displaced != null && !displaced.equals(value)) {
            otel.writableChild("attributes").put(field, displaced);
        }
        log.put(field, value);
    }

    /** Removes an attribute, and returns its value unless that is empty. */
    private static @Nullable Object take(Tree log, String key) {
        Object value = log.remove(key);
        return value == Null.VALUE || "".equals(value) ? null : value;
    }

    private static String first(Tree log, String... keys) {
        for (String key : keys) {
            if (log.get(key) instanceof String text && !text.isEmpty()) {
                return text;
            }
        }
        return "";
    }

    private static String tag(String prefix, String value) {
        return value.isEmpty() ? "" : prefix + value + ",";
    }
}
