package dev.millrace.rules.pipeline;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.processor.Context;
import java.util.List;

/** All the rules of an organization at one moment. Immutable, and cheap to build from compiled pipelines. */
public final class RuleSet {
    private final Preprocessing preprocessing;
    private final TimeZones timeZones;
    private final List<Pipeline> pipelines;
    private final Limits limits;
    private final Preprocessor preprocessor;
    private final PipelineIndex index;

    public RuleSet(Preprocessing preprocessing, TimeZones timeZones, List<Pipeline> pipelines, Limits limits) {
        this.preprocessing = preprocessing;
        this.timeZones = timeZones;
        this.pipelines = List.copyOf(pipelines);
        this.limits = limits;
        this.preprocessor = new Preprocessor(preprocessing, timeZones, limits);
        this.index = new PipelineIndex(this.pipelines, preprocessor::followSource);
    }

    public Preprocessing preprocessing() {
        return preprocessing;
    }

    public TimeZones timeZones() {
        return timeZones;
    }

    public List<Pipeline> pipelines() {
        return pipelines;
    }

    public Limits limits() {
        return limits;
    }

    /** Preprocessing, then the pipelines. The event limits are left to the caller. */
    public Event process(RawLog log, Context context) {
        Event event = preprocess(log, context);
        applyPipelines(event, context);
        return event;
    }

    /** Makes an event of any bytes: what is not a JSON object is text. */
    public Event preprocess(RawLog log, Context context) {
        return preprocessor.toEvent(log, context);
    }

    public void applyPipelines(Event event, Context context) {
        context.nextLog();
        context.beforeProcessors(event);
        if (context.tracer() == null) {
            index.apply(event, context);
        } else {
            // A trace also shows the pipelines that did not match.
            index.applyAll(event, context);
        }
        event.forgetHeader();
    }
}
