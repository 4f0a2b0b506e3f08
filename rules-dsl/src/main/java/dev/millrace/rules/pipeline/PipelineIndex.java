package dev.millrace.rules.pipeline;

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
            for (String source : pipelines[position].filter().requiredSources().orElse(Set.of())) {
                bySource.computeIfAbsent(source, first -> new BitSet()).set(position);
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
            if (apply(next, event, context)) {
                addCandidates(event, next + 1, candidates);
            }
        }
    }

    /** Offers the log to every pipeline, with the same result. */
    void applyAll(Event event, Context context) {
        for (int position = 0; position < pipelines.length; position++) {
            apply(position, event, context);
        }
    }

    private boolean apply(int position, Event event, Context context) {
        String source = event.source();
        boolean matched = pipelines[position].apply(event, context);
        if (matched && !Objects.equals(source, event.source())) {
            onNewSource.accept(event);
            applyEarlier(position, source, event, context);
        }
        return matched;
    }

    /** Runs the pipelines that the log has passed for lack of its new source. One that takes both has had its turn. */
    private void applyEarlier(int position, @Nullable String oldSource, Event event, Context context) {
        BitSet earlier = askingFor(event.source()).get(0, position);
        earlier.andNot(askingFor(oldSource));
        for (int next = earlier.nextSetBit(0); next >= 0; next = earlier.nextSetBit(next + 1)) {
            pipelines[next].apply(event, context);
        }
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
