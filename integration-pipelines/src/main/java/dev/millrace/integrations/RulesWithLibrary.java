package dev.millrace.integrations;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.RuleSet;
import dev.millrace.rules.processor.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A rule set that is followed by the library's pipeline for a log's source, fetched when the first such log comes. */
public final class RulesWithLibrary {
    private final RuleSet own;
    private final Library library;
    private final Function<Integration, Optional<Pipeline>> pipelines;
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

    /** As {@link RuleSet#process}. The source that counts is the one after preprocessing. */
    public Event process(RawLog log, Context context) {
        Event event = own.preprocess(log, context);
        Integration integration = library.forSource(event.source());
        (integration == null ? own : extendedBy(integration)).applyPipelines(event, context);
        return event;
    }

    /** One rule set that does to these logs what {@link #process} does. */
    public RuleSet covering(List<RawLog> logs) {
        Context context = Context.uncounted();
        return followedBy(logs.stream()
                .map(log -> Optional.ofNullable(
                        library.forSource(own.preprocess(log, context).source())))
                .flatMap(Optional::stream)
                .distinct()
                .flatMap(integration -> pipelines.apply(integration).stream())
                .toList());
    }

    private RuleSet extendedBy(Integration integration) {
        RuleSet known = extended.get(integration);
        return known != null
                ? known
                : extended.computeIfAbsent(
                        integration,
                        first -> followedBy(pipelines.apply(first).stream().toList()));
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
