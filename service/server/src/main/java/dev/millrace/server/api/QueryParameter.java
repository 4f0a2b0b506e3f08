package dev.millrace.server.api;

import dev.millrace.rules.query.Query;
import dev.millrace.rules.query.QueryException;

/** Reads the {@code query} parameter of an address. */
public final class QueryParameter {
    private QueryParameter() {}

    public static Query parse(String text) {
        try {
            return Query.parse(text);
        } catch (QueryException e) {
            throw ApiException.badRequest("query: " + e.getMessage());
        }
    }
}
