package dev.millrace.connectors.otlp;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Null;
import dev.millrace.grok.value.Tree;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.logs.v1.LogRecord;
import io.opentelemetry.proto.logs.v1.ResourceLogs;
import io.opentelemetry.proto.logs.v1.ScopeLogs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Turns OTLP logs into the JSON logs of Datadog's intake, whose reserved fields the usual preprocessing finds. */
public final class IntakeLogs {
    private static final List<String> STATUSES = List.of("debug", "debug", "info", "warn", "error", "critical");
    private static final int NUMBERS_PER_STATUS = 4;

    /** Each log gets its resource's attributes, so a request may grow; but not without bound. */
    private static final int MOST_BODIES = 16;

    private final Encoding encoding;
    private final int bodyBytes;
    private final List<byte[]> bodies = new ArrayList<>();
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final ByteArrayOutputStream one = new ByteArrayOutputStream();
    private long written;
    private int tooLarge;

    /** @param bodyBytes the most that one body may have */
    public IntakeLogs(Export export, int bodyBytes) throws IOException {
        this.encoding = export.encoding();
        this.bodyBytes = bodyBytes;
        try (JsonGenerator out = JsonWriter.generator(one)) {
            for (ResourceLogs resource : ((ExportLogsServiceRequest) export.request()).getResourceLogsList()) {
                Tree shared = AnyValues.tree(resource.getResource().getAttributesList());
                for (ScopeLogs scope : resource.getScopeLogsList()) {
                    for (LogRecord log : scope.getLogRecordsList()) {
                        JsonWriter.write(json(log, scope, shared), out);
                        out.flush();
                        append();
                    }
                }
            }
        }
        endBody();
    }

    /** Each is a JSON array of logs. */
    public List<byte[]> bodies() {
        return bodies;
    }

    /** How many logs fit no body. */
    public int tooLarge() {
        return tooLarge;
    }

    private void append() throws IOException {
        written += one.size();
        if (written > (long) MOST_BODIES * bodyBytes) {
            throw new Refusal(
                    HttpStatus.PAYLOAD_TOO_LARGE_413,
                    "With their resources' attributes, the logs are over the limit of " + (long) MOST_BODIES * bodyBytes
                            + " bytes");
        }
        if (one.size() + 2 > bodyBytes) {
            tooLarge++;
        } else {
            if (body.size() + one.size() + 2 > bodyBytes) {
                endBody();
            }
            body.write(body.size() == 0 ? '[' : ',');
            one.writeTo(body);
        }
        one.reset();
    }

    private void endBody() {
        if (body.size() > 0) {
            body.write(']');
            bodies.add(body.toByteArray());
            body.reset();
        }
    }

    private Tree json(LogRecord record, ScopeLogs scope, Tree resource) {
        Tree log = resource.copy();
        log.mergeAll(AnyValues.tree(record.getAttributesList()));
        Tree otel = new Tree();
        Origin.putUnlessEmpty(otel, "severity_text", record.getSeverityText());
        Origin.putUnlessEmpty(otel, "event_name", record.getEventName());
        Tree library = AnyValues.tree(scope.getScope().getAttributesList());
        Origin.putUnlessEmpty(library, "name", scope.getScope().getName());
        Origin.putUnlessEmpty(library, "version", scope.getScope().getVersion());
        otel.put("scope", library);
        int severity = record.getSeverityNumberValue();
        String status = record.getSeverityText();
        if (severity > 0 && severity <= STATUSES.size() * NUMBERS_PER_STATUS) {
            otel.put("severity_number", (long) severity);
            status = STATUSES.get((severity - 1) / NUMBERS_PER_STATUS);
        }
        long nanos = record.getTimeUnixNano() != 0 ? record.getTimeUnixNano() : record.getObservedTimeUnixNano();
        Object message = AnyValues.of(record.getBody());
        reserve(log, otel, "message", message instanceof List ? JsonWriter.toText(message) : message);
        reserve(log, otel, "timestamp", nanos == 0 ? null : AnyValues.time(nanos));
        reserve(log, otel, "status", status);
        reserve(log, otel, "service", log.remove("service.name"));
        reserve(
                log,
                otel,
                "host",
                Objects.requireNonNullElse(log.remove("host.name"), first(log, "k8s.node.name", "host.id")));
        reserve(log, otel, "trace_id", encoding.id(record.getTraceId()));
        reserve(log, otel, "span_id", encoding.id(record.getSpanId()));
        log.putIfAbsent("ddsource", Objects.requireNonNullElse(log.remove("datadog.log.source"), "otlp_log_ingestion"));
        String tags = tag("", first(log, "ddtags"))
                + tag("env:", first(log, "deployment.environment.name", "deployment.environment"))
                + tag("version:", first(log, "service.version"));
        Origin.putUnlessEmpty(log, "ddtags", tags);
        log.merge("otel", otel);
        return log;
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

    private static String first(Tree log, String... keys) {
        for (String key : keys) {
            if (log.get(key) instanceof String text) {
                return text;
            }
        }
        return "";
    }

    private static String tag(String prefix, String value) {
        return value.isEmpty() ? "" : prefix + value + ",";
    }
}
