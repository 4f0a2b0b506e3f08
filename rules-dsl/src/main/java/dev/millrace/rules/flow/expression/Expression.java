package dev.millrace.rules.flow.expression;

import dev.millrace.rules.event.Condition;
import dev.millrace.rules.event.Event;
import org.jspecify.annotations.Nullable;

/** A compiled expression. It throws nothing, and is safe on any thread. */
@FunctionalInterface
public interface Expression {
    /** What an expression gives in place of a value when it cannot be worked out, as for {@code "a" > 1}. */
    record Failure(String reason) {}

    /** The value, or a {@link Failure}. An object is the event's own, so copy it before storing it. */
    @Nullable
    Object attempt(Event event);

    /** True or false; null if the evaluation fails or gives anything else. */
    default @Nullable Boolean decide(Event event) {
        return attempt(event) instanceof Boolean truth ? truth : null;
    }

    /** Holds when the value is true, and so not when the evaluation fails. */
    default Condition asCondition() {
        return event -> attempt(event) instanceof Boolean truth && truth;
    }
}
