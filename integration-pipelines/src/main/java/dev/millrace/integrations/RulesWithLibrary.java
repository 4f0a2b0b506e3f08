package dev.millrace.integrations;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.RuleSet;
import dev.millrace.rules.processor.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A rule set that is followed by the library's pipeline for a log's source, fetched when the first such log comes. */
public final class RulesWithLibrary {
    private final RuleSet own;
    private final Library library;
    private final Function<Integration, Optional<Pipeline>> pipelines;
    private final Map<Integration, Optional<Pipeline>> fetched = new ConcurrentHashMap<>();
    private final Map<Integration, RuleSet> extended = new ConcurrentHashMap<>();

    /** @param pipelines gives an integration's pipeline, or nothing if that is not to follow */
    public RulesWithLibrary(RuleSet own, Library library, Function<Integration, Optional<Pipeline>> pipelines) {
        this.own = own;
        this.library = library;
        this.pipelines = pipelines;
    }

    /** The rules without anything from the library. */
    public RuleSet own() {
        return own;
    }

    /** As {@link RuleSet#process}. The sources that count are the one after preprocessing, and one that a remapper gives. */
    public Event process(RawLog log, Context context) {
        Event event = own.preprocess(log, context);
        String source = event.source();
        Integration integration = library.forSource(source);
        (integration == null ? own : extendedBy(integration)).applyPipelines(event, context);
        Integration next = Objects.equals(source, event.source()) ? null : library.forSource(event.source());
        if (next != null && !next.equals(integration)) {
            pipelineOf(next).ifPresent(pipeline -> pipeline.apply(event, context));
        }
        return event;
    }

    /** One rule set that does to these logs what {@link #process} does. */
    public RuleSet covering(List<RawLog> logs) {
        Context context = Context.uncounted();
        List<Pipeline> met = new ArrayList<>();
        RulesWithLibrary trial = new RulesWithLibrary(own, library, integration -> {
            Optional<Pipeline> pipeline = pipelineOf(integration);
            pipeline.ifPresent(met::add);
            return pipeline;
        });
        logs.forEach(log -> trial.process(log, context));
        return followedBy(met);
    }

    private Optional<Pipeline> pipelineOf(Integration integration) {
        Optional<Pipeline> known = fetched.get(integration);
        return known != null ? known : fetched.computeIfAbsent(integration, pipelines);
    }

    private RuleSet extendedBy(Integration integration) {
        RuleSet known = extended.get(integration);
        return known != null
                ? known
                : extended.computeIfAbsent(
                        integration,
                        first -> followedBy(pipelineOf(first).stream().toList()));
    }

    private RuleSet followedBy(List<Pipeline> more) {
        if (more.isEmpty()) {
            return own;
        }
        List<Pipeline> all = new ArrayList<>(own.pipelines());
        all.addAll(more);
        return new RuleSet(own.preprocessing(), own.timeZones(), all, own.limits());
    }
}
