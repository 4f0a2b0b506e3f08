package dev.millrace.rules.processor;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.statistics.Meter;
import dev.millrace.rules.trace.Tracer;
import java.util.Objects;

/** A processor at its place in a pipeline: counted, timed, traced, and kept from breaking more than its own work. */
public record Step(Processor processor, Meter meter, String failureFlag) {

    /** Returns whether the processor acted. */
    public boolean run(Event event, Context context) {
        Tracer tracer = context.tracer();
        if (tracer != null) {
            tracer.enter(meter.label(), event);
            boolean acted = attempt(event, context);
            tracer.leave(acted, event);
            return acted;
        }
        if (!context.isTimed()) {
            return attempt(event, context);
        }
        long start = System.nanoTime();
        boolean acted = attempt(event, context);
        meter.addTimeSince(context.countsFor(meter), start);
        return acted;
    }

    private boolean attempt(Event event, Context context) {
        try {
            boolean acted = processor.process(event, context);
            meter.count(context.countsFor(meter), acted);
            return acted;
        } catch (RuntimeException | StackOverflowError e) {
            meter.countFailure(context.countsFor(meter));
            event.flag(e instanceof GrowthLimit.TooLargeException ? "growth_stopped" : failureFlag);
            Tracer tracer = context.tracer();
            if (tracer != null) {
                tracer.note("error", Objects.requireNonNullElse(e.getMessage(), e.toString()));
            }
            return false;
        }
    }
}
