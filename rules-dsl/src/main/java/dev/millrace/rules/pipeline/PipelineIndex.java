package dev.millrace.rules.pipeline;

import dev.millrace.rules.event.Condition;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.query.Field;
import dev.millrace.rules.query.Requirement;
import dev.millrace.rules.query.Words;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the pipelines that could match a log, by the values that their filters ask for, so that the rest cost it nothing. */
final class PipelineIndex {
    /** The pipelines that ask for one field, by value, and the position of the last of them. */
    private static final class Lookup {
        final Field field;
        final Map<String, BitSet> byValue = new HashMap<>();
        int last;

        Lookup(Field field) {
            this.field = field;
        }
    }

    private final Pipeline[] pipelines;
    private final BitSet general = new BitSet();
    private final Lookup[] lookups;
    private final Map<String, BitSet> bySource = new HashMap<>();
    /** The filters that name no list of sources, and yet may depend on the source, by position. */
    private final Map<Integer, Condition> otherFilters = new HashMap<>();

    private final Consumer<Event> onNewSource;

    /** @param onNewSource told of a log whose source a pipeline has changed, before any other pipeline sees it */
    PipelineIndex(List<Pipeline> all, Consumer<Event> onNewSource) {
        this.pipelines = all.toArray(Pipeline[]::new);
        this.onNewSource = onNewSource;
        Map<Field, Lookup> byField = new HashMap<>();
        for (int position = 0; position < pipelines.length; position++) {
            if (!pipelines[position].isEnabled()) {
                continue;
            }
            Optional<Set<String>> sources = pipelines[position].filter().requiredSources();
            for (String source : sources.orElse(Set.of())) {
                bySource.computeIfAbsent(source, first -> new BitSet()).set(position);
            }
            if (sources.isEmpty()) {
                otherFilters.put(position, pipelines[position].filter().toCondition());
            }
            Requirement required = Requirement.of(pipelines[position].filter()).orElse(null);
            if (required == null) {
                general.set(position);
                continue;
            }
            Lookup lookup = byField.computeIfAbsent(required.field(), Lookup::new);
            lookup.last = position;
            for (String value : required.values()) {
                lookup.byValue.computeIfAbsent(value, first -> new BitSet()).set(position);
            }
        }
        lookups = byField.values().toArray(Lookup[]::new);
    }

    /** Runs the candidates in their order. A pipeline that acts may bring later ones into play. */
    void apply(Event event, Context context) {
        if (lookups.length == 0) {
            applyAll(event, context);
            return;
        }
        BitSet candidates = new BitSet(pipelines.length);
        candidates.or(general);
        addCandidates(event, 0, candidates);
        for (int next = candidates.nextSetBit(0); next >= 0; next = candidates.nextSetBit(next + 1)) {
            if (apply(next, candidates, event, context)) {
                addCandidates(event, next + 1, candidates);
            } else {
                candidates.clear(next);
            }
        }
    }

    /** Offers the log to every pipeline, with the same result. */
    void applyAll(Event event, Context context) {
        BitSet matched = new BitSet(pipelines.length);
        for (int position = 0; position < pipelines.length; position++) {
            matched.set(position, apply(position, matched, event, context));
        }
    }

    /** @param matched tells which of the earlier pipelines the log has been through */
    private boolean apply(int position, BitSet matched, Event event, Context context) {
        String source = event.source();
        if (!pipelines[position].apply(event, context)) {
            return false;
        }
        if (!Objects.equals(source, event.source())) {
            onNewSource.accept(event);
            for (int earlier = matched.nextClearBit(0);
                    earlier < position;
                    earlier = matched.nextClearBit(earlier + 1)) {
                if (lackedOnlyTheSource(earlier, source, event)) {
                    matched.set(earlier, pipelines[earlier].apply(event, context));
                }
            }
        }
        return true;
    }

    /** Whether the new source is what may now bring the log into a pipeline. One that takes both has had its turn. */
    private boolean lackedOnlyTheSource(int position, @Nullable String oldSource, Event event) {
        Condition filter = otherFilters.get(position);
        if (filter == null) {
            return askingFor(event.source()).get(position)
                    && !askingFor(oldSource).get(position);
        }
        if (!filter.test(event)) {
            return false;
        }
        String newSource = event.source();
        event.setSource(oldSource);
        boolean matchesOld = filter.test(event);
        event.setSource(newSource);
        return !matchesOld;
    }

    private BitSet askingFor(@Nullable String source) {
        BitSet found = source == null ? null : bySource.get(Words.fold(source));
        return found == null ? new BitSet() : found;
    }

    private void addCandidates(Event event, int from, BitSet candidates) {
        for (Lookup lookup : lookups) {
            if (lookup.last >= from) {
                Requirement.forEachValue(lookup.field, event, value -> {
                    BitSet found = lookup.byValue.get(value);
                    if (found != null) {
                        candidates.or(found);
                    }
                });
            }
        }
    }
}
