package dev.millrace.rules.event;

/** A compiled test of an event. Every query and expression language compiles to this. Safe on any thread. */
@FunctionalInterface
public interface Condition {
    Condition ALWAYS = event -> true;

    boolean test(Event event);
}
