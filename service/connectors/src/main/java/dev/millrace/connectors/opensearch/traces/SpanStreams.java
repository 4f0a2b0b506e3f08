package dev.millrace.connectors.opensearch.traces;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.StreamType;
import dev.millrace.connectors.opensearch.logs.Translation;
import dev.millrace.rules.query.Query;
import dev.millrace.runtime.telemetry.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An organization's streams of traces, in which a span is the attributes of a log. */
record SpanStreams(OpenSearch cluster, String organization) implements SpanStore {
    private static final String DATE = "timestamp";
    private static final String REQUEST = "(-@parentSpanId:?* OR @kind:(" + String.join(" OR ", Span.RECEIVING) + "))";

    @Override
    public List<Span> trace(TraceId id, int limit) throws IOException {
        return search(List.of(filter("trace_id:" + id.pattern())), Searches.sorted(DATE, "asc", limit)).stream()
                .filter(span -> span.traceId().endsWith(id.hex()))
                .toList();
    }

    @Override
    public List<Span> newest(Period period, int limit) throws IOException {
        return outlines(List.of(Searches.between(DATE, period)), limit);
    }

    @Override
    public List<Span> requests(Period period, @Nullable String service, boolean failedOnly, int limit)
            throws IOException {
        List<ObjectNode> filters = new ArrayList<>(List.of(
                Searches.between(DATE, period),
                filter(REQUEST + (failedOnly ? " @status.code:" + Span.STATUS_ERROR : ""))));
        if (service != null) {
            filters.add(Searches.term("service", service));
        }
        return outlines(filters, limit).stream()
                .filter(span -> span.isRequest() && (span.failed() || !failedOnly))
                .toList();
    }

    @Override
    public Optional<Map<String, Figures>> figures(Period period) {
        return Optional.empty();
    }

    /** It may select more than the query does. */
    private static ObjectNode filter(String query) {
        return Translation.of(Query.parse(query)).dsl();
    }

    private List<Span> outlines(List<ObjectNode> filters, int limit) throws IOException {
        ObjectNode body = Searches.sorted(DATE, "desc", limit);
        ArrayNode members = body.putArray("_source");
        OUTLINE.forEach(member -> members.add("attributes." + member));
        return search(filters, body);
    }

    private List<Span> search(List<ObjectNode> filters, ObjectNode body) throws IOException {
        String streams = IndexNames.streamPattern(organization, StreamType.TRACES, "*");
        return Searches.spans(Searches.run(cluster, streams, filters, body), "/_source/attributes");
    }
}
