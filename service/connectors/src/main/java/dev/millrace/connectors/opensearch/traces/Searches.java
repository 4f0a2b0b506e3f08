package dev.millrace.connectors.opensearch.traces;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.sink.SinkTarget;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Tree;
import dev.millrace.runtime.telemetry.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** What the searches of spans and service maps share. */
final class Searches {
    private static final ObjectMapper JSON = new ObjectMapper();

    private static final int PAGE = 2500;

    interface Search {
        JsonNode run(ObjectNode body) throws IOException;
    }

    private Searches() {}

    static ObjectNode json(Map<String, ?> members) {
        return JSON.valueToTree(members);
    }

    static ObjectNode term(String field, Object value) {
        return json(Map.of("term", Map.of(field, value)));
    }

    static ObjectNode between(String field, Period period) {
        return json(Map.of(
                "range", Map.of(field, Map.of("gte", period.from(), "lte", period.to(), "format", "epoch_millis"))));
    }

    /** Searches only what the sink's organization owns. */
    static JsonNode owned(SinkTarget sink, List<ObjectNode> filters, ObjectNode body) throws IOException {
        List<ObjectNode> all = new ArrayList<>(filters);
        all.add(term(SinkTarget.OWNER, Objects.requireNonNull(sink.organization())));
        return run(sink.connection(), sink.alias(), all, body);
    }

    static JsonNode run(OpenSearch cluster, String indexes, List<ObjectNode> filters, ObjectNode body)
            throws IOException {
        body.put("timeout", "30s").putIfAbsent("track_total_hits", body.booleanNode(false));
        body.putObject("query").putObject("bool").putArray("filter").addAll(filters);
        JsonNode reply =
                JSON.readTree(cluster.searchRaw(indexes, "&ignore_unavailable=true", JSON.writeValueAsBytes(body)));
        if (reply.path("timed_out").asBoolean()) {
            throw new IOException("The search of " + indexes + " timed out");
        }
        return reply;
    }

    static ObjectNode sorted(String dateField, String order, int size) {
        return json(Map.of("size", size, "sort", Map.of(dateField, Map.of("order", order, "unmapped_type", "date"))));
    }

    static ObjectNode terms(String field, Collection<String> values) {
        return json(Map.of("terms", Map.of(field, values)));
    }

    static long count(Search search, int limit) throws IOException {
        return search.run(json(Map.of("size", 0, "track_total_hits", limit)))
                .at("/hits/total/value")
                .asLong();
    }

    /**
     * Pages through all hits, oldest first.
     *
     * @param identity keywords that tell apart the spans of one instant
     */
    static void scan(Search search, String dateField, List<String> identity, String pointer, Consumer<Span> spans)
            throws IOException {
        ObjectNode body = json(Map.of("size", PAGE));
        ArrayNode sort = body.putArray("sort").add(json(Map.of(dateField, Map.of("unmapped_type", "date"))));
        identity.forEach(field -> sort.add(json(Map.of(field, Map.of("unmapped_type", "keyword")))));
        while (true) {
            JsonNode reply = search.run(body);
            spans(reply, pointer).forEach(spans);
            JsonNode last = reply.at("/hits/hits").path(PAGE - 1);
            if (last.isMissingNode()) {
                return;
            }
            body.set("search_after", last.path("sort"));
        }
    }

    /** @param pointer where a hit has the span's document */
    static List<Span> spans(JsonNode reply, String pointer) throws IOException {
        List<Span> spans = new ArrayList<>();
        for (JsonNode hit : reply.at("/hits/hits")) {
            byte[] source = hit.at(pointer).toString().getBytes(UTF_8);
            try (JsonParser in = JsonReader.parser(source, 0, source.length)) {
                if (in.nextToken() != null && JsonReader.read(in) instanceof Tree document) {
                    spans.add(new Span(document));
                }
            }
        }
        return spans;
    }
}
