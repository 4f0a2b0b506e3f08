package dev.millrace.connectors.opensearch.traces;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An organization's streams of traces, in which a span is the attributes of a log. */
record SpanStreams(OpenSearch cluster, String organization) implements SpanStore {
    private static final String DATE = "timestamp";
    private static final String SOURCE = "/_source/attributes";
    private static final String REQUEST = "(-@parentSpanId:?* OR @kind:(" + String.join(" OR ", Span.RECEIVING) + "))";

    @Override
    public List<Span> trace(TraceId id, int limit) throws IOException {
        return Searches.spans(
                        search(List.of(filter("trace_id:" + id.pattern())), Searches.sorted(DATE, "asc", limit)),
                        SOURCE)
                .stream()
                .filter(span -> span.traceId().endsWith(id.hex()))
                .toList();
    }

    @Override
    public List<Span> newest(Period period, int limit) throws IOException {
        return outlines(List.of(Searches.between(DATE, period)), limit);
    }

    @Override
    public long count(Period period, int limit) throws IOException {
        return Searches.count(body -> search(List.of(Searches.between(DATE, period)), body), limit);
    }

    @Override
    public void scan(Period period, Consumer<Span> spans) throws IOException {
        Searches.scan(
                body -> outlined(List.of(Searches.between(DATE, period)), body), DATE, List.of("id"), SOURCE, spans);
    }

    @Override
    public List<Span> requests(Period period, @Nullable Set<String> services, boolean failedOnly, int limit)
            throws IOException {
        List<ObjectNode> filters = new ArrayList<>(List.of(
                Searches.between(DATE, period),
                filter(REQUEST + (failedOnly ? " @status.code:" + Span.STATUS_ERROR : ""))));
        if (services != null) {
            filters.add(Searches.terms("service", services));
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
        return Searches.spans(outlined(filters, Searches.sorted(DATE, "desc", limit)), SOURCE);
    }

    private JsonNode outlined(List<ObjectNode> filters, ObjectNode body) throws IOException {
        ArrayNode members = body.putArray("_source");
        OUTLINE.forEach(member -> members.add("attributes." + member));
        return search(filters, body);
    }

    private JsonNode search(List<ObjectNode> filters, ObjectNode body) throws IOException {
        String streams = IndexNames.streamPattern(organization, StreamType.TRACES, "*");
        return Searches.run(cluster, streams, filters, body);
    }
}
