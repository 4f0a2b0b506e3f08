package dev.millrace.rules.processor;

import dev.millrace.rules.event.Event;

/** One step that changes an event. Immutable and safe on any thread: all scratch state is in the context. */
@FunctionalInterface
public interface Processor {
    /** Returns whether it acted. One that cannot act leaves the event as it is. */
    boolean process(Event event, Context context);
}
