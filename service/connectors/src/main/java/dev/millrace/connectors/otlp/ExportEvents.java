package dev.millrace.connectors.otlp;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.plugin.DeadLetters;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.logs.v1.LogRecord;
import io.opentelemetry.proto.logs.v1.ResourceLogs;
import io.opentelemetry.proto.logs.v1.ScopeLogs;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.ResourceMetrics;
import io.opentelemetry.proto.metrics.v1.ScopeMetrics;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events of one request, and the items of it that cannot be taken. */
final class ExportEvents {
    private static final int EVENT_BYTES = 600;
    private static final int MEMBER_BYTES = 60;
    private static final int RESERVE_EVERY = 1 << 20;

    final List<Event> events = new ArrayList<>();
    final List<DeadLetters.Letter> rejected = new ArrayList<>();

    private final Origin.Format format;
    private final Encoding encoding;
    private final long now;
    private final Memory memory;
    private long unreserved;

    /** A small request can hold many empty items, each of which gets all of a large resource's attributes. */
    interface Memory {
        void reserve(long bytes) throws Refusal;
    }

    ExportEvents(Export export, Origin.Format format, long now, Memory memory) throws Refusal {
        this.format = format;
        this.encoding = export.encoding();
        this.now = now;
        this.memory = memory;
        switch (export.signal()) {
            case LOGS -> addLogs((ExportLogsServiceRequest) export.request());
            case METRICS -> addMetrics((ExportMetricsServiceRequest) export.request());
            case TRACES -> addSpans((ExportTraceServiceRequest) export.request());
        }
    }

    private void addSpans(ExportTraceServiceRequest request) throws Refusal {
        for (ResourceSpans resource : request.getResourceSpansList()) {
            Origin outer = Origin.of(format, resource.getResource(), resource.getSchemaUrl());
            for (ScopeSpans scope : resource.getScopeSpansList()) {
                Origin origin = outer.within(scope.getScope(), scope.getSchemaUrl());
                for (Span span : scope.getSpansList()) {
                    Tree document = SpanDocuments.of(span, origin, encoding);
                    add(Event.TRACE, origin, document, SpanDocuments.fault(document));
                }
            }
        }
    }

    private void addMetrics(ExportMetricsServiceRequest request) throws Refusal {
        for (ResourceMetrics resource : request.getResourceMetricsList()) {
            Origin outer = Origin.of(format, resource.getResource(), resource.getSchemaUrl());
            for (ScopeMetrics scope : resource.getScopeMetricsList()) {
                Origin origin = outer.within(scope.getScope(), scope.getSchemaUrl());
                for (Metric metric : scope.getMetricsList()) {
                    new MetricDocuments(metric, origin, encoding)
                            .writeTo((point, fault) -> add(Event.METRIC, origin, point, fault));
                }
            }
        }
    }

    private void addLogs(ExportLogsServiceRequest request) throws Refusal {
        for (ResourceLogs resource : request.getResourceLogsList()) {
            Origin outer = Origin.of(format, resource.getResource(), resource.getSchemaUrl());
            for (ScopeLogs scope : resource.getScopeLogsList()) {
                Origin origin = outer.within(scope.getScope(), scope.getSchemaUrl());
                for (LogRecord log : scope.getLogRecordsList()) {
                    add(Event.LOG, origin, document(log, origin), null);
                }
            }
        }
    }

    private Tree document(LogRecord log, Origin origin) {
        Tree document = new Tree()
                .put("time", AnyValues.time(log.getTimeUnixNano()))
                .put("observedTimestamp", AnyValues.time(log.getObservedTimeUnixNano()))
                .put("severityText", log.getSeverityText())
                .put("severityNumber", (long) log.getSeverityNumberValue())
                .put("body", origin.isFlat() ? AnyValues.scalar(log.getBody()) : AnyValues.of(log.getBody()))
                .put("traceId", encoding.id(log.getTraceId()))
                .put("spanId", encoding.id(log.getSpanId()))
                .put("flags", AnyValues.unsigned(log.getFlags()))
                .put("droppedAttributesCount", AnyValues.unsigned(log.getDroppedAttributesCount()))
                .put("schemaUrl", origin.schemaUrl());
        Origin.putUnlessEmpty(document, "eventName", log.getEventName());
        return origin.complete(document, "log.attributes.", log.getAttributesList());
    }

    private void add(String type, Origin origin, Tree document, @Nullable String fault) throws Refusal {
        unreserved += EVENT_BYTES + (long) MEMBER_BYTES * origin.copiedMembers();
        if (unreserved > RESERVE_EVERY) {
            memory.reserve(unreserved);
            unreserved = 0;
        }
        if (fault != null) {
            rejected.add(new DeadLetters.Letter(document, fault));
            return;
        }
        Event event = new Event(now, document).setType(type);
        event.setLiftsAttributes(origin.isFlat());
        events.add(event);
    }
}
