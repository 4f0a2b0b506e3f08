package dev.millrace.server.query.traces;

import dev.millrace.flowfiles.traces.Period;
import dev.millrace.flowfiles.traces.ServiceCall;
import dev.millrace.flowfiles.traces.SpanStore;
import dev.millrace.flowfiles.traces.TraceStores;
import dev.millrace.rules.masking.Masker;
import dev.millrace.runtime.Failures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where one organization's traces are, for the time of one request, and what could not be read of them. */
final class TraceSources {
    private static final Logger LOG = LoggerFactory.getLogger(TraceSources.class);

    private final List<SpanStore> stores = new ArrayList<>();
    private final List<TraceStores.ServiceMap> maps;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final @Nullable Masker masker;

    /** @param masker null if the organization has no masking rules */
    TraceSources(TraceStores found, @Nullable Masker masker) {
        this.masker = masker;
        this.maps = found.maps();
        found.sinks().forEach(sink -> stores.add(masker == null ? sink : new MaskedSpans(sink, masker, this::warn)));
        stores.add(found.streams());
    }

    <T> List<T> eachStore(IOFunction<SpanStore, T> reading) throws IOException {
        return each(stores, reading);
    }

    <T> List<T> eachMap(IOFunction<TraceStores.ServiceMap, T> reading) throws IOException {
        return each(maps, reading);
    }

    List<ServiceCall> callsIn(TraceStores.ServiceMap map, Period period) throws IOException {
        return map.calls(period).stream()
                .map(call -> new ServiceCall(shown(call.source()), call.target() == null ? null : shown(call.target())))
                .toList();
    }

    boolean hasDatedSink() {
        return stores.size() > 1 || maps.stream().anyMatch(TraceStores.ServiceMap::isDated);
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    Set<String> warnings() {
        return warnings;
    }

    private String shown(String service) {
        return masker == null ? service : MaskedSpans.name(service, masker);
    }

    /** One cluster that is down does not hide the others. Its address and its reply are the operator's business. */
    private <S, T> List<T> each(List<S> sources, IOFunction<S, T> reading) throws IOException {
        List<T> results = new ArrayList<>();
        for (S source : sources) {
            try {
                results.add(reading.apply(source));
            } catch (IOException | IllegalStateException e) {
                if (stores.size() + maps.size() == 1) {
                    throw e;
                }
                LOG.warn("Traces cannot be read: {}", Failures.describe(e));
                warn("One of the places that hold traces cannot be read just now, so some may be missing.");
            }
        }
        return results;
    }
}
