package dev.millrace.rules.processor;

import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.FilterContext;
import dev.millrace.rules.query.Query;
import dev.millrace.rules.query.QueryException;
import dev.millrace.rules.query.QueryReading;
import dev.millrace.rules.query.QueryReading.Subject;

/** Compiles the queries inside definitions, in the {@link FilterContext} of each. */
public final class FilterQueries {
    private FilterQueries() {}

    /** The query of a definition's {@code filter}. An absent one matches every log. */
    static Query read(Definition owner, Subject subject) {
        Definition filter = owner.objectOrEmpty("filter");
        return parse(filter.text("query", ""), filter, "query", subject);
    }

    public static Query parse(String text, Definition definition, String key) {
        return parse(text, definition, key, Subject.LOGS);
    }

    static Query parse(String text, Definition definition, String key, Subject subject) {
        FilterContext context = definition.filterContext();
        try {
            QueryReading reading = QueryReading.of(text, context.units(), subject);
            return reading.objection() != null && context.tolerates().test(text) ? reading.query() : reading.honoured();
        } catch (QueryException e) {
            definition.problem(key, String.valueOf(e.getMessage()));
            return Query.all();
        }
    }
}
