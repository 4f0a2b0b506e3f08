package dev.millrace.connectors.flex.query;

import com.fasterxml.jackson.core.JsonParser;
import dev.millrace.connectors.flex.files.FileColumns;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Null;
import dev.millrace.logs.StoredLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Reads the columns that hold JSON, in SQL and in Java. */
final class JsonColumns {
    private static final Pattern PLAIN_PATH = Pattern.compile("[\\w@-]+(\\.[\\w@-]+){0,30}");

    private JsonColumns() {}

    static Object read(String json) {
        try (JsonParser in = StoredLog.JSON.createParser(json)) {
            in.nextToken();
            return Objects.requireNonNullElse(JsonReader.readProcessed(in), Null.VALUE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A JSON array of a facet's values as they are, or NULL if its column has them. */
    static String facetValues(String column) {
        return "(" + FileColumns.FACET_VALUES + " ->> '$." + column + "')";
    }

    /**
     * Something that depends on one attribute.
     *
     * @param ofValue gives it from the attribute's JSON, where DuckDB can find that
     * @param ofAll gives it from all the attributes
     */
    static String atPath(String path, UnaryOperator<String> ofValue, String ofAll) {
        if (!PLAIN_PATH.matcher(path).matches()) {
            return ofAll;
        }
        String value = "json_extract(attributes, '$.\"" + path.replace(".", "\".\"") + "\"')::VARCHAR";
        return "(CASE WHEN " + FileColumns.PLAIN_PATHS + " THEN " + ofValue.apply(value) + " ELSE " + ofAll + " END)";
    }
}
