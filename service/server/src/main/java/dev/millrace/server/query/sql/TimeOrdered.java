package dev.millrace.server.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.millrace.connectors.duckdb.Session;
import dev.millrace.logs.store.DocumentScan;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A query such as {@code SELECT ... FROM logs WHERE ... ORDER BY timestamp DESC LIMIT 100}, without its {@code ORDER BY}.
 * Fed in that order, it stops at its limit instead of reading the whole window.
 */
record TimeOrdered(String sql, DocumentScan.Order order) {
    private static final Set<String> ROW_BY_ROW_CLAUSES =
            Set.of("type", "modifiers", "cte_map", "select_list", "from_table", "where_clause", "aggregate_handling");

    static Optional<TimeOrdered> of(Select select, Session session) throws IOException {
        JsonNode root = select.root();
        JsonNode orders = root.at("/modifiers/0/orders");
        List<String> key = SqlTree.columnName(orders.at("/0/expression"));
        if (!readsRowByRow(select)
                || root.path("modifiers").size() != 2
                || !root.at("/modifiers/1/limit_type").asText().equals("ROW_COUNT")
                || orders.size() != 1
                || key.size() != 1
                || !StoredColumn.isTimestamp(key.get(0))) {
            return Optional.empty();
        }
        JsonNode tree = select.tree().deepCopy();
        ((ArrayNode) tree.at("/statements/0/node/modifiers")).remove(0);
        boolean descending = SqlTree.type(orders.path(0)).equals("DESCENDING");
        return Optional.of(new TimeOrdered(
                session.value("SELECT json_deserialize_sql(?::JSON)", tree.toString())
                        .asText(),
                descending ? DocumentScan.Order.NEWEST_FIRST : DocumentScan.Order.OLDEST_FIRST));
    }

    /** An aggregate without {@code GROUP BY} needs no test, since it cannot be ordered by a column. */
    private static boolean readsRowByRow(Select select) {
        JsonNode root = select.root();
        JsonNode table = root.path("from_table");
        return root.propertyStream().allMatch(clause -> ROW_BY_ROW_CLAUSES.contains(clause.getKey()))
                && root.path("aggregate_handling").asText().equals("STANDARD_HANDLING")
                && root.path("cte_map").isEmpty()
                && SqlTree.type(table).equals("BASE_TABLE")
                && !table.has("sample")
                && !table.has("column_name_alias")
                && root.findValuesAsText("class").stream().noneMatch(Set.of("WINDOW", "SUBQUERY")::contains)
                && root.path("select_list").valueStream().allMatch(TimeOrdered::leavesTimeAlone);
    }

    private static boolean leavesTimeAlone(JsonNode output) {
        boolean isPlainStar = SqlTree.type(output).equals("STAR")
                && !output.path("columns").asBoolean()
                && !output.has("replace_list")
                && !output.has("rename_list")
                && !output.has("relation_name");
        List<String> name = SqlTree.columnName(output);
        boolean namedLikeTime =
                StoredColumn.isTimestamp(SqlTree.fold(output.path("alias").asText()))
                        || (name.size() > 1 && StoredColumn.isTimestamp(name.get(name.size() - 1)));
        return isPlainStar
                || (!namedLikeTime
                        && !output.findValuesAsText("class").contains("STAR")
                        && output.findValuesAsText("function_name").stream()
                                .noneMatch(Set.of("unnest", "unlist")::contains));
    }
}
