package dev.millrace.rules.query;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Condition;
import dev.millrace.rules.event.Event;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A query in Datadog's search syntax, as an immutable tree. The same tree is run as a filter and as a search. */
public sealed interface Query {
    /** Matches every log. A constant here could deadlock two threads that load this type and {@link And} at once. */
    static Query all() {
        return new And(List.of());
    }

    /** @throws QueryException if the text is not a query, or is too long or too deep */
    static Query parse(String text) {
        return QueryReader.read(text);
    }

    default Condition toCondition() {
        return Conditions.of(this);
    }

    /** A test of one object, in which {@code key:value} means the member {@code key} rather than a tag. */
    default Predicate<Tree> toMemberFilter() {
        Condition condition = Queries.onMembers(this).toCondition();
        return members -> condition.test(new Event(0, members));
    }

    /** This query with {@code key:value} matching the attribute too, as it does in a schema processor's categories. */
    default Query withTagsAsAttributes() {
        return Queries.withTagsAsAttributes(this);
    }

    /** Whether there is a {@code *:term}, which Datadog allows in searches but not in filters. */
    default boolean usesFullText() {
        return Queries.usesFullText(this);
    }

    /** The {@linkplain Words#fold(String) folded} sources outside which nothing matches; empty if any source may. */
    default Optional<Set<String>> requiredSources() {
        return Requirement.values(this, Field.Reserved.SOURCE);
    }

    record And(List<Query> parts) implements Query {
        public And {
            parts = List.copyOf(parts);
        }
    }

    record Or(List<Query> parts) implements Query {
        public Or {
            parts = List.copyOf(parts);
        }
    }

    record Not(Query negated) implements Query {}

    /** True if any value of the field passes the test. */
    record Term(Field field, Match match) implements Query {}

    /** True if a text in the scope holds the words of the pattern. */
    record Text(Scope scope, Glob pattern) implements Query {}

    /** Where words are looked for. */
    enum Scope {
        MESSAGE,
        /** The message and the {@link #TEXT_ATTRIBUTES}. */
        DEFAULT,
        /** The message, every attribute, the tags, the host, the service and the source. */
        EVERYWHERE;

        public static final List<String> TEXT_ATTRIBUTES = List.of("title", "error.message", "error.stack");
    }
}
