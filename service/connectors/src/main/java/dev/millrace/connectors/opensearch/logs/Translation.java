package dev.millrace.connectors.opensearch.logs;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.query.Query;
import java.util.List;
import java.util.function.Function;

/**
 * A query in OpenSearch's DSL.
 *
 * @param exact whether it selects just the logs that the query's condition does. If not, it selects those and more, and
 *     each hit has to be confirmed with the condition
 */
public record Translation(ObjectNode dsl, boolean exact) {
    /** OpenSearch refuses more than 1,024 clauses; this leaves room for those that are put around a query. */
    private static final int MAX_CLAUSES = 900;

    public static Translation of(Query query) {
        Translation translation = of(query, false);
        return Clauses.count(translation.dsl) > MAX_CLAUSES ? unknown() : translation;
    }

    static Translation exactly(ObjectNode dsl) {
        return new Translation(dsl, true);
    }

    static Translation superset(ObjectNode dsl) {
        return new Translation(dsl, false);
    }

    static Translation unknown() {
        return superset(Clauses.everything());
    }

    /** What is about to be negated must err by selecting too little. */
    private static Translation of(Query query, boolean negated) {
        if (query instanceof Query.And and) {
            return joined(and.parts(), negated, Clauses::allOf);
        }
        if (query instanceof Query.Or or) {
            return joined(or.parts(), negated, Clauses::anyOf);
        }
        if (query instanceof Query.Not not) {
            Translation inner = of(not.negated(), !negated);
            return new Translation(Clauses.not(inner.dsl), inner.exact);
        }
        Translation leaf = query instanceof Query.Term term
                ? TermTranslator.translate(term.field(), term.match())
                : TextTranslator.translate((Query.Text) query);
        return negated && !leaf.exact ? new Translation(Clauses.nothing(), false) : leaf;
    }

    private static Translation joined(List<Query> parts, boolean negated, Function<List<ObjectNode>, ObjectNode> join) {
        List<Translation> translations =
                parts.stream().map(part -> of(part, negated)).toList();
        return new Translation(
                join.apply(translations.stream().map(Translation::dsl).toList()),
                translations.stream().allMatch(Translation::exact));
    }
}
