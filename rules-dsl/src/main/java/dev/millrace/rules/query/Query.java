package dev.millrace.rules.query;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Condition;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.unit.Units;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** A query in Datadog's search syntax, as an immutable tree. The same tree is run as a filter and as a search. */
public sealed interface Query {
    /** Matches every log. A constant here could deadlock two threads that load this type and {@link And} at once. */
    static Query all() {
        return new And(List.of());
    }

    /** Reads a filter with the preset units. */
    static Query parse(String text) {
        return parseFilter(text, Units.PRESET);
    }

    /** @throws QueryException if the text is not a query, or is one that cannot be honoured */
    static Query parseFilter(String text, Units units) {
        return QueryReading.of(text, units, QueryReading.Subject.LOGS).honoured();
    }

    /** Like {@link #parseFilter}, but the query may name indexes. Test logs with {@link #toRoutedCondition}. */
    static Query parseSearch(String text, Units units) {
        return QueryReading.of(text, units, QueryReading.Subject.ROUTED_LOGS).honoured();
    }

    /** This query for the logs of one index. An empty name stands for logs that no index takes. */
    default Query inIndex(String index) {
        return Queries.inIndex(this, index);
    }

    /** False if the terms on {@code index} alone rule out every log of that index. */
    default boolean mayMatchIn(String index) {
        return Queries.mayGive(inIndex(index), true);
    }

    /** A test of a log together with the name of its index. */
    default BiPredicate<String, Event> toRoutedCondition() {
        Map<Query, Condition> compiled = new ConcurrentHashMap<>();
        Map<String, Condition> byIndex = new ConcurrentHashMap<>();
        return (index, event) -> byIndex.computeIfAbsent(
                        index, name -> compiled.computeIfAbsent(inIndex(name), Query::toCondition))
                .test(event);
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
        return Queries.anyText(this, text -> text.scope() == Scope.EVERYWHERE);
    }

    /** Whether any term looks for words. */
    default boolean usesWords() {
        return Queries.anyText(this, text -> true);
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
