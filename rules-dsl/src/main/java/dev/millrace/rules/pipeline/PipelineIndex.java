package dev.millrace.rules.pipeline;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.query.Field;
import dev.millrace.rules.query.Requirement;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

    PipelineIndex(List<Pipeline> all) {
        pipelines = all.stream().filter(Pipeline::isEnabled).toArray(Pipeline[]::new);
        Map<Field, Lookup> byField = new HashMap<>();
        for (int position = 0; position < pipelines.length; position++) {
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
            for (Pipeline pipeline : pipelines) {
                pipeline.apply(event, context);
            }
            return;
        }
        BitSet candidates = new BitSet(pipelines.length);
        candidates.or(general);
        addCandidates(event, 0, candidates);
        for (int next = candidates.nextSetBit(0); next >= 0; next = candidates.nextSetBit(next + 1)) {
            if (pipelines[next].apply(event, context)) {
                addCandidates(event, next + 1, candidates);
            }
        }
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
