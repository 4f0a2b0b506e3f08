package dev.millrace.server.query.sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.connectors.duckdb.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A parsed query that only reads, and only from tables that it names. */
final class Select {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MAX_LENGTH = 100_000;
    private static final int MAX_TABLE_USES = 32;
    private static final String ONLY_SELECT = "A query must be exactly one SELECT";
    private static final Set<String> READING_NODES = Set.of("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE");
    private static final List<String> TABLE_FUNCTIONS =
            List.of("generate_series", "json_each", "json_tree", "range", "unnest");

    /** Functions that are refused, because they tell of the engine itself or take a query as text. */
    private static final Pattern CLOSED_FUNCTIONS = Pattern.compile(
            "current_setting|getvariable|get_block_size|write_log|sleep_ms|json_(de)?serialize_.*|pg_.*|__internal.*");

    /**
     * One mention of a table.
     *
     * @param select the innermost {@code SELECT} around it
     */
    record Use(JsonNode table, JsonNode select) {}

    private final String sql;
    private final JsonNode tree;
    private final List<Use> uses = new ArrayList<>();

    private Select(String sql, JsonNode tree) {
        this.sql = sql;
        this.tree = tree;
    }

    static Select parse(String sql, Session session) throws IOException {
        if (sql.length() > MAX_LENGTH) {
            throw new SqlException(SqlException.Kind.INVALID, "A query may have " + MAX_LENGTH + " characters at most");
        }
        if (sql.indexOf('\0') >= 0) {
            throw new SqlException(SqlException.Kind.INVALID, "A query cannot hold the character NUL; write chr(0)");
        }
        JsonNode tree = treeOf(sql, session);
        if (tree.path("error_type").asText().equals("parser")) {
            throw SqlException.at(
                    SqlException.Kind.INVALID,
                    sql,
                    tree.path("position").asLong(-1),
                    tree.path("error_message").asText());
        }
        if (tree.path("statements").size() != 1) {
            throw new SqlException(SqlException.Kind.INVALID, ONLY_SELECT);
        }
        Select select = new Select(sql, tree);
        select.check(select.root(), select.root(), Set.of());
        return select;
    }

    private static JsonNode treeOf(String sql, Session session) throws IOException {
        try {
            return JSON.readTree(session.value(
                            "SELECT json_serialize_sql(?::VARCHAR, skip_null := true, skip_empty := true)::VARCHAR",
                            sql)
                    .asText());
        } catch (JsonProcessingException e) {
            throw new SqlException(SqlException.Kind.INVALID, "The query is nested too deeply");
        }
    }

    JsonNode tree() {
        return tree;
    }

    JsonNode root() {
        return tree.at("/statements/0/node");
    }

    /** Every mention of a table that the query does not define itself. */
    List<Use> uses() {
        return uses;
    }

    SqlException fault(SqlException.Kind kind, JsonNode place, String message) {
        return SqlException.at(kind, sql, SqlTree.offset(place), message);
    }

    /** @param defined the names that {@code WITH} gives a meaning here */
    private void check(JsonNode node, JsonNode select, Set<String> defined) {
        checkNode(node, select, defined);
        Set<String> visible = defined;
        for (JsonNode named : node.at("/cte_map/map")) {
            check(named.path("value"), select, visible);
            visible = with(visible, named.path("key"));
        }
        boolean recursive = SqlTree.type(node).equals("RECURSIVE_CTE_NODE");
        JsonNode inner = SqlTree.type(node).endsWith("_NODE") ? node : select;
        for (JsonNode child : node) {
            if (child.isContainerNode() && !isMember(node, "cte_map", child)) {
                check(
                        child,
                        inner,
                        recursive && isMember(node, "right", child) ? with(visible, node.path("cte_name")) : visible);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Two members can be equal.
    private static boolean isMember(JsonNode node, String name, JsonNode child) {
        return node.get(name) == child;
    }

    private void checkNode(JsonNode node, JsonNode select, Set<String> defined) {
        String type = SqlTree.type(node);
        String function = SqlTree.fold(node.path("function_name").asText());
        if ((type.endsWith("_NODE") && !READING_NODES.contains(type))
                || (type.equals("SHOW_REF") && !node.has("query"))) {
            throw invalid(node, ONLY_SELECT);
        } else if (type.equals("VALUE_PARAMETER")) {
            throw invalid(node, "A query takes no parameters");
        } else if (CLOSED_FUNCTIONS.matcher(function).matches()) {
            throw invalid(node, "The function " + function + " is not available");
        } else if (type.equals("TABLE_FUNCTION")
                && !TABLE_FUNCTIONS.contains(SqlTree.function(node.path("function")))) {
            throw invalid(
                    node,
                    "A query reads only tables, and these table functions: " + String.join(", ", TABLE_FUNCTIONS));
        } else if (type.equals("BASE_TABLE")) {
            List<String> name = SqlTree.qualifiedName(node);
            if (name.size() != 1 || !defined.contains(name.get(0))) {
                uses.add(new Use(node, select));
            }
            if (uses.size() > MAX_TABLE_USES) {
                throw invalid(node, "A query may mention tables " + MAX_TABLE_USES + " times at most");
            }
        }
    }

    private SqlException invalid(JsonNode place, String message) {
        return fault(SqlException.Kind.INVALID, place, message);
    }

    private static Set<String> with(Set<String> names, JsonNode name) {
        Set<String> more = new HashSet<>(names);
        more.add(SqlTree.fold(name.asText()));
        return more;
    }
}
