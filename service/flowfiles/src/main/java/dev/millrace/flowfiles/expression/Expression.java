package dev.millrace.flowfiles.expression;

import dev.millrace.rules.event.Condition;
import dev.millrace.rules.event.Event;
import org.jspecify.annotations.Nullable;

/** A compiled expression. It throws nothing, and is safe on any thread. */
@FunctionalInterface
public interface Expression {
    /** What an expression gives in place of a value when it cannot be worked out, as for {@code "a" + 1}. */
    record Failure(String reason) {}

    /**
     * The failure of a regex that has used up its budget. It would have been true or false, so the other side of an
     * {@code and} or {@code or} can still settle the result.
     */
    Failure UNDECIDED = new Failure("the regex took too many steps");

    /** Compiles Data Prepper's expression language. A fault is an IllegalArgumentException that gives its column. */
    static Expression compile(String text) {
        return ExpressionCompiler.compile(ExpressionReader.read(text));
    }

    /** The value, or a {@link Failure}. An object is the event's own, so copy it before storing it. */
    @Nullable
    Object attempt(Event event);

    /** Holds when the value is true, and so not when the evaluation fails. */
    default Condition asCondition() {
        return event -> attempt(event) instanceof Boolean truth && truth;
    }
}
