package dev.millrace.server.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.duckdb.Session;
import dev.millrace.logs.StreamType;
import dev.millrace.logs.store.Narrowing;
import dev.millrace.logs.store.Snapshot;
import dev.millrace.rules.query.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a row of one table must be like to pass the {@code WHERE} beside it. DuckDB still applies the whole clause,
 * so this may let too much through, and does so for everything that it does not know.
 */
final class WhereNarrowing {
    private static final Set<String> ROW_BY_ROW_JOINS = Set.of("REGULAR", "CROSS", "NATURAL");
    private static final Set<String> KEEPING_LEFT = Set.of("INNER", "LEFT", "SEMI", "ANTI");
    private static final Set<String> KEEPING_RIGHT = Set.of("INNER", "RIGHT");
    private static final Set<String> NUMBER_TYPES =
            Set.of("INT", "INTEGER", "SMALLINT", "BIGINT", "DOUBLE", "FLOAT", "REAL", "DECIMAL");
    private static final Set<String> TIME_TYPES =
            Set.of("TIMESTAMP", "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE", "DATE");

    private final Select.Use use;
    private final StreamType type;
    private final Session session;

    /** Whether a bare name could be a column that a join has merged with another table's. */
    private boolean merged;

    private WhereNarrowing(Select.Use use, StreamType type, Session session) {
        this.use = use;
        this.type = type;
        this.session = session;
    }

    static Narrowing of(Select.Use use, StreamType type, Session session) throws IOException {
        WhereNarrowing filters = new WhereNarrowing(use, type, session);
        boolean unchanged = !use.select().has("sample") && !use.table().has("column_name_alias");
        return unchanged && filters.passesThrough(use.select().path("from_table"))
                ? filters.narrow(use.select().path("where_clause"))
                : Narrowing.NONE;
    }

    /** Whether leaving out a row of the table does nothing but leave out the joined rows that hold it. */
    private boolean passesThrough(JsonNode from) {
        if (from.has("sample")) {
            return false;
        }
        if (!SqlTree.type(from).equals("JOIN")) {
            return from.equals(use.table());
        }
        String side = from.path("join_type").asText();
        merged |= from.has("using_columns") || from.path("ref_type").asText().equals("NATURAL");
        return ROW_BY_ROW_JOINS.contains(from.path("ref_type").asText())
                && ((KEEPING_LEFT.contains(side) && passesThrough(from.path("left")))
                        || (KEEPING_RIGHT.contains(side) && passesThrough(from.path("right"))));
    }

    private Narrowing narrow(JsonNode test) throws IOException {
        JsonNode left = test.path("left");
        JsonNode right = test.path("right");
        return switch (SqlTree.type(test)) {
            case "CONJUNCTION_AND" -> new Narrowing.AllOf(each(test.path("children")));
            case "CONJUNCTION_OR" -> new Narrowing.AnyOf(each(test.path("children")));
            case "COMPARE_EQUAL" ->
                new Narrowing.AllOf(List.of(among(left, List.of(right)), among(right, List.of(left))));
            case "COMPARE_IN" -> {
                List<JsonNode> parts = test.path("children").valueStream().toList();
                yield among(parts.get(0), parts.subList(1, parts.size()));
            }
            case "COMPARE_LESSTHAN", "COMPARE_LESSTHANOREQUALTO" -> ordered(left, right);
            case "COMPARE_GREATERTHAN", "COMPARE_GREATERTHANOREQUALTO" -> ordered(right, left);
            case "COMPARE_BETWEEN" -> between(test.path("input"), test.path("lower"), test.path("upper"));
            default -> call(test);
        };
    }

    private List<Narrowing> each(JsonNode tests) throws IOException {
        List<Narrowing> narrowings = new ArrayList<>();
        for (JsonNode test : tests) {
            narrowings.add(narrow(test));
        }
        return narrowings;
    }

    private Narrowing among(JsonNode operand, List<JsonNode> values) throws IOException {
        Field field = textField(operand);
        if (field != null) {
            return TextFilters.among(field, values);
        }
        List<Narrowing> alternatives = new ArrayList<>();
        for (JsonNode value : values) {
            alternatives.add(between(operand, value, value));
        }
        return new Narrowing.AnyOf(alternatives);
    }

    private Narrowing ordered(JsonNode smaller, JsonNode larger) throws IOException {
        return new Narrowing.AllOf(List.of(between(smaller, null, larger), between(larger, smaller, null)));
    }

    /** Both ends are widened, which covers any rounding in a cast. A null end is open. */
    private Narrowing between(JsonNode operand, @Nullable JsonNode lower, @Nullable JsonNode upper) throws IOException {
        if (StoredColumn.isTimestamp(column(operand))) {
            return new Narrowing.TimeBetween(millis(lower, -Snapshot.FAR) - 1, millis(upper, Snapshot.FAR) + 1);
        }
        double min = lower == null ? Double.NEGATIVE_INFINITY : SqlTree.number(lower);
        double max = upper == null ? Double.POSITIVE_INFINITY : SqlTree.number(upper);
        if (NUMBER_TYPES.contains(SqlTree.castType(operand))
                && textField(operand.path("child")) instanceof Field.Attribute attribute
                && !Double.isNaN(min)
                && !Double.isNaN(max)) {
            return new Narrowing.NumberBetween(attribute, min - 1 - Math.abs(min) / 1e6, max + 1 + Math.abs(max) / 1e6);
        }
        return Narrowing.NONE;
    }

    /** DuckDB reads the literal, so that it means here what it means in the query. */
    private long millis(@Nullable JsonNode literal, long otherwise) throws IOException {
        if (literal == null) {
            return otherwise;
        }
        boolean isCast = TIME_TYPES.contains(SqlTree.castType(literal))
                && !literal.path("type_expr").has("children");
        String text = SqlTree.string(isCast ? literal.path("child") : literal);
        if (text == null) {
            return otherwise;
        }
        String as = isCast ? SqlTree.castType(literal) : "TIMESTAMPTZ";
        return session.value("SELECT epoch_ms(TRY_CAST(TRY_CAST(?::VARCHAR AS " + as + ") AS TIMESTAMPTZ))", text)
                .asLong(otherwise);
    }

    private Narrowing call(JsonNode call) {
        List<JsonNode> arguments = SqlTree.arguments(call);
        Field field = arguments.size() == 2 ? textField(arguments.get(0)) : null;
        String text = arguments.size() == 2 ? SqlTree.string(arguments.get(1)) : null;
        if (text == null) {
            return Narrowing.NONE;
        }
        if (column(arguments.get(0)).equals(StoredColumn.TAGS.label())) {
            return Set.of("list_contains", "list_has", "array_contains", "contains")
                            .contains(SqlTree.function(call))
                    ? TextFilters.among(Field.Reserved.TAGS, arguments.subList(1, 2))
                    : Narrowing.NONE;
        }
        return field == null ? Narrowing.NONE : TextFilters.call(SqlTree.function(call), field, text);
    }

    /** The field whose text an expression is. */
    private @Nullable Field textField(JsonNode node) {
        List<String> keys = JsonPaths.givesText(node) ? JsonPaths.keysOf(node) : List.of();
        if (!keys.isEmpty() && column(SqlTree.arguments(node).get(0)).equals(StoredColumn.ATTRIBUTES.label())) {
            return new Field.Attribute(String.join(".", keys));
        }
        String column = column(node);
        for (Field.Reserved field : Field.Reserved.values()) {
            if (field != Field.Reserved.TAGS && field.key().equals(column)) {
                return field;
            }
        }
        return DerivedColumn.of(type).stream()
                .filter(derived -> derived.name().equals(column) && derived.isText())
                .findFirst()
                .map(derived -> new Field.Attribute(derived.attribute()))
                .orElse(null);
    }

    /** The name of the table's column that an expression is; otherwise empty. */
    private String column(JsonNode node) {
        List<String> name = SqlTree.columnName(node);
        boolean isOurs =
                name.size() == 1 ? !merged : name.size() == 2 && name.get(0).equals(SqlTree.alias(use.table()));
        return isOurs ? name.get(name.size() - 1) : "";
    }
}
