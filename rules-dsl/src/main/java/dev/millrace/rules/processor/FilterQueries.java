package dev.millrace.rules.processor;

import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.query.Query;
import dev.millrace.rules.query.QueryException;

/** Compiles the queries inside processors. */
public final class FilterQueries {
    private FilterQueries() {}

    /** The query of a definition's {@code filter}. An absent one matches every log. */
    static Query read(Definition owner) {
        Definition filter = owner.objectOrEmpty("filter");
        return parse(filter.text("query", ""), filter, "query");
    }

    public static Query parse(String text, Definition definition, String key) {
        try {
            return Query.parse(text);
        } catch (QueryException e) {
            definition.problem(key, String.valueOf(e.getMessage()));
            return Query.all();
        }
    }
}
