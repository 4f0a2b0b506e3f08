package dev.millrace.connectors.flex.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterators;
import dev.millrace.connectors.duckdb.Literals;
import dev.millrace.connectors.duckdb.Session;
import dev.millrace.connectors.duckdb.TableFeed;
import dev.millrace.logs.StoredLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Writes and runs the SQL that reads the logs of some files. */
public record FileScan(Session session, LocalFiles files) {
    private static final ObjectMapper JSON = new ObjectMapper(StoredLog.JSON.copy());
    private static final int PAGE = 10_000;

    /** Files that one {@code SELECT} can read together. */
    public record Part(String index, Set<String> facetColumns) {}

    /**
     * A query of the rows that are not removed. Besides the files' columns, it can use {@code filename} and
     * {@code file_row_number}.
     *
     * @param columns must have the same names and types for every part
     */
    public String select(Function<Part, String> columns, Function<Part, String> condition) {
        List<String> selects = new ArrayList<>();
        Map<Part, List<Path>> whole = new LinkedHashMap<>();
        for (Map.Entry<Path, FlexFile> entry : files.byPath().entrySet()) {
            FlexFile file = entry.getValue();
            Part part = new Part(file.group().index(), file.group().facetColumns());
            if (file.removed().isEmpty()) {
                whole.computeIfAbsent(part, any -> new ArrayList<>()).add(entry.getKey());
            } else {
                // As a string of bits, in which a row past the last removed one is given the zero that follows it.
                String bits = "unhex('" + bitsOf(file) + "')::BIT";
                selects.add("SELECT " + columns.apply(part) + " FROM " + read(List.of(entry.getKey())) + " WHERE ("
                        + condition.apply(part) + ") AND get_bit(" + bits + ", least(file_row_number, "
                        + file.removed().length() + ")::INTEGER) = 0");
            }
        }
        whole.forEach((part, paths) -> selects.add(
                "SELECT " + columns.apply(part) + " FROM " + read(paths) + " WHERE " + condition.apply(part)));
        return union(selects);
    }

    static String read(Collection<Path> paths) {
        return "read_parquet(" + Literals.paths(paths) + ", hive_partitioning = false)";
    }

    /** The rows of a query, which must be few. */
    public List<JsonNode> rows(String sql, String... names) throws IOException {
        List<JsonNode> rows = new ArrayList<>();
        forEachRow(sql, List.of(names), rows::add);
        return rows;
    }

    /** The result goes into a table first, since the driver loses the message of a failure while it streams. */
    public void forEachRow(String sql, List<String> names, Consumer<JsonNode> rows) throws IOException {
        // DuckDB 2.0 fails when it applies this to a query that asks for the name of each row's file.
        session.execute("SET disabled_optimizers = 'late_materialization'");
        session.execute("CREATE OR REPLACE TEMPORARY TABLE result AS " + sql);
        session.query("FROM result", List.of(), names, row -> rows.accept(Uncheck.get(() -> JSON.readTree(row))));
    }

    /** Returns what to write after {@code FROM} to read these rows. The columns are {@code c0}, {@code c1} and so on. */
    public String table(int columns, List<? extends List<? extends @Nullable String>> rows) throws IOException {
        return session.add(new TableFeed() {
            @Override
            public List<Type> types() {
                return Collections.nCopies(columns, Type.VARCHAR);
            }

            @Override
            public long size() {
                return rows.size();
            }

            @Override
            public RowPages scan(List<Integer> wanted) {
                Iterator<List<Row>> pages = Iterators.partition(
                        rows.stream()
                                .map(row ->
                                        new Row(wanted.stream().map(row::get).toList(), 1))
                                .iterator(),
                        PAGE);
                return () -> pages.hasNext() ? pages.next() : List.of();
            }
        });
    }

    /** A balanced tree, since DuckDB limits how deep a query may nest. */
    private static String union(List<String> selects) {
        int half = selects.size() / 2;
        return half == 0
                ? selects.get(0)
                : "(" + union(selects.subList(0, half)) + ") UNION ALL (" + union(selects.subList(half, selects.size()))
                        + ")";
    }

    /** DuckDB counts bits from each byte's highest, and Java from its lowest. */
    private static String bitsOf(FlexFile file) {
        byte[] bits = Arrays.copyOf(file.removed().toByteArray(), file.removed().length() / Byte.SIZE + 1);
        for (int at = 0; at < bits.length; at++) {
            bits[at] = (byte) (Integer.reverse(bits[at]) >>> Integer.SIZE - Byte.SIZE);
        }
        return HexFormat.of().formatHex(bits);
    }
}
