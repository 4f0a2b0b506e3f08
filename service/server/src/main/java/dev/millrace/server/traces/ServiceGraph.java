package dev.millrace.server.traces;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.sink.IndexType;
import dev.millrace.connectors.opensearch.traces.Call;
import dev.millrace.connectors.opensearch.traces.Figures;
import dev.millrace.connectors.opensearch.traces.Period;
import dev.millrace.connectors.opensearch.traces.SpanStore;
import dev.millrace.runtime.telemetry.Span;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The services and calls of a period. Two stores may hold the same spans, so the larger of their counts stands. */
final class ServiceGraph {
    private static final int SAMPLE = 2000;

    private final Set<String> services = new TreeSet<>();
    private final Set<Call> calls = new TreeSet<>(
            Comparator.comparing(Call::source).thenComparing(call -> Objects.requireNonNull(call.target())));
    private final Map<String, Figures> ofServices = new HashMap<>();
    private final Map<Call, Figures> ofCalls = new HashMap<>();

    private record MapContent(boolean dated, List<Call> calls) {}

    ServiceGraph(TraceSources sources, Period period) throws IOException {
        if (sources.eachStore(store -> read(store, period)).contains(false)) {
            sources.warn("Only the newest " + SAMPLE + " spans of the streams are drawn, and without figures."
                    + " A shorter time range has them.");
        }
        List<MapContent> maps =
                sources.eachMap(map -> new MapContent(map.type() == IndexType.SERVICE_MAP_V2, Call.in(map, period)));
        maps.stream().filter(MapContent::dated).forEach(map -> map.calls().forEach(this::add));
        // Of a map without dates, only what joins services that the period has, if anything else knows of services.
        boolean nothingIsDated = !sources.hasDatedSink() && services.isEmpty();
        maps.stream()
                .flatMap(map -> map.calls().stream())
                .filter(call -> nothingIsDated
                        || (call.target() != null && services.containsAll(List.of(call.source(), call.target()))))
                .forEach(this::add);
    }

    ObjectNode toJson() {
        ObjectNode graph = JsonNodeFactory.instance.objectNode();
        ArrayNode nodes = graph.putArray("services");
        services.forEach(name -> describe(nodes.addObject().put("name", name), ofServices.get(name)));
        ArrayNode edges = graph.putArray("calls");
        calls.forEach(call -> describe(
                edges.addObject().put("source", call.source()).put("target", call.target()), ofCalls.get(call)));
        return graph;
    }

    /** Returns whether the store's services are all there, with their figures. */
    private boolean read(SpanStore store, Period period) throws IOException {
        List<Span> sample = store.newest(period, SAMPLE + 1);
        boolean whole = sample.size() <= SAMPLE;
        Map<String, Figures> served = new HashMap<>();
        Map<Call, Figures> called = new HashMap<>();
        Map<String, String> serviceOfSpan = new HashMap<>();
        List<Span> spans = SpanReplies.distinct(sample).stream()
                .filter(span -> span.service() != null)
                .toList();
        spans.forEach(span -> serviceOfSpan.put(span.traceId() + span.id(), span.service()));
        for (Span span : spans) {
            String service = Objects.requireNonNull(span.service());
            String caller = serviceOfSpan.get(span.traceId() + span.parentId());
            services.add(service);
            if (span.isRequest()) {
                served.merge(service, Figures.of(span), Figures::plus);
            }
            if (caller != null && !caller.equals(service)) {
                called.merge(new Call(caller, service), Figures.of(span), Figures::plus);
            }
        }
        calls.addAll(called.keySet());
        if (whole) {
            keepLarger(ofCalls, called);
        }
        Map<String, Figures> counted = whole ? served : store.figures(period).orElse(null);
        if (counted != null) {
            services.addAll(counted.keySet());
            keepLarger(ofServices, counted);
        }
        return counted != null;
    }

    private void add(Call call) {
        services.add(call.source());
        if (call.target() != null) {
            services.add(call.target());
            calls.add(call);
        }
    }

    private static <K> void keepLarger(Map<K, Figures> known, Map<K, Figures> more) {
        more.forEach((key, figures) ->
                known.merge(key, figures, (one, other) -> one.requests() >= other.requests() ? one : other));
    }

    private static void describe(ObjectNode into, @Nullable Figures figures) {
        if (figures != null) {
            into.put("requests", figures.requests())
                    .put("errors", figures.errors())
                    .put("mean_duration_ns", Math.round(figures.nanos() / (double) figures.requests()));
        }
    }
}
