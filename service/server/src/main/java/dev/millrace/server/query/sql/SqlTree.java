package dev.millrace.server.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the nodes of the tree that DuckDB's {@code json_serialize_sql} makes of a query. */
final class SqlTree {
    private SqlTree() {}

    static String type(JsonNode node) {
        return node.path("type").asText();
    }

    /** SQL's names ignore the case of ASCII letters, even in quotes. */
    static String fold(String name) {
        return Ascii.toLowerCase(name);
    }

    /** Negative for a node that the parser made up. */
    static long offset(JsonNode node) {
        JsonNode location = node.path("query_location");
        return location.canConvertToLong() ? location.asLong() : -1;
    }

    static List<String> names(JsonNode array) {
        return array.valueStream().map(name -> fold(name.asText())).toList();
    }

    /** The parts of a table's or a function's name. */
    static List<String> qualifiedName(JsonNode node) {
        return names(node.at("/qualified_name/path"));
    }

    /** The parts of a column's name; none for another expression. */
    static List<String> columnName(JsonNode node) {
        return names(node.path("column_names"));
    }

    /** What the rest of the query calls a table. */
    static String alias(JsonNode table) {
        return fold(table.path("alias").asText(table.path("table_name").asText()));
    }

    /** The name of a called function; empty for another expression, and for a call such as {@code x.f()}. */
    static String function(JsonNode node) {
        return type(node).equals("FUNCTION") && !node.has("schema")
                ? fold(node.path("function_name").asText())
                : "";
    }

    static List<JsonNode> arguments(JsonNode function) {
        List<JsonNode> arguments = new ArrayList<>();
        function.path("arguments")
                .forEach(argument -> arguments.add(argument.size() == 1 ? argument.path("expression") : argument));
        return arguments;
    }

    /** The type that a cast leads to, in upper case; empty for another expression. */
    static String castType(JsonNode node) {
        return type(node).equals("OPERATOR_CAST")
                ? node.at("/type_expr/type_name").asText().toUpperCase(Locale.ROOT)
                : "";
    }

    /** The value of a string literal. */
    static @Nullable String string(JsonNode node) {
        return node.at("/literal/kind").asText().equals("STRING")
                ? node.at("/literal/text").asText()
                : null;
    }

    /** The value of a plain numeric literal, or NaN. */
    static double number(JsonNode node) {
        String text = node.at("/literal/text").asText();
        return string(node) == null && text.matches("-?\\d{1,18}(\\.\\d{1,18})?")
                ? Double.parseDouble(text)
                : Double.NaN;
    }

    static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
