package dev.millrace.connectors.flex.query;

import dev.millrace.connectors.duckdb.Session;
import dev.millrace.connectors.flex.files.FileScan;
import dev.millrace.rules.query.Query;
import java.util.function.Function;

/** The SQL condition for the logs that a query selects in a range of time. */
public final class Selection implements Function<FileScan.Part, String> {
    /** No stored date is farther from 1970, and DuckDB cannot spell all that are. */
    private static final long FARTHEST_TIME = Long.MAX_VALUE / 1_500;

    private final QueryConditions conditions;
    private final Query query;
    private final String range;

    /** Both times are included. */
    public Selection(Session session, Query query, long from, long to) {
        this.conditions = new QueryConditions(session);
        this.query = query;
        this.range = "timestamp BETWEEN " + time(from) + " AND " + time(to);
    }

    static String time(long millis) {
        return "make_timestamp(" + Math.max(-FARTHEST_TIME, Math.min(FARTHEST_TIME, millis)) * 1_000 + ")";
    }

    @Override
    public String apply(FileScan.Part part) {
        return range + " AND " + conditions.of(query, part);
    }
}
