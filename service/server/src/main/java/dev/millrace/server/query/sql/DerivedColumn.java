package dev.millrace.server.query.sql;

import dev.millrace.logs.StreamType;
import java.util.List;

/**
 * A column of traces or metrics that is one of their attributes.
 *
 * @param template SQL, with {@code %s} for the attribute's text
 */
record DerivedColumn(String name, String attribute, String template) {
    private static final String TEXT = "%s";

    static List<DerivedColumn> of(StreamType type) {
        return switch (type) {
            case LOGS -> List.of();
            case TRACES ->
                List.of(
                        new DerivedColumn("name", "name", TEXT),
                        new DerivedColumn("kind", "kind", TEXT),
                        new DerivedColumn("parent_span_id", "parentSpanId", "nullif(%s, '')"),
                        new DerivedColumn("duration", "durationInNanos", "TRY_CAST(%s AS BIGINT)"));
            case METRICS ->
                List.of(
                        new DerivedColumn("name", "name", TEXT),
                        new DerivedColumn("kind", "kind", TEXT),
                        new DerivedColumn("value", "value", "TRY_CAST(%s AS DOUBLE)"),
                        new DerivedColumn("unit", "unit", TEXT));
        };
    }

    boolean isText() {
        return !template.contains("CAST");
    }

    String expression() {
        return template.replace(TEXT, "json_extract_string(attributes, '" + attribute + "')");
    }
}
