package dev.millrace.server.query.sql;

import com.google.common.collect.Iterators;
import dev.millrace.connectors.duckdb.TableFeed;
import dev.millrace.rules.table.ReferenceTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A reference table in a query. Every column is text, and an empty cell is NULL. */
record ReferenceFeed(ReferenceTable table) implements TableFeed {
    private static final int PAGE = 2_048;

    /** @param ordered whether rows must come in the same order on every node */
    String view(String scan, boolean ordered) {
        List<String> names = table.columns();
        return IntStream.range(0, names.size())
                        .mapToObj(column -> "c" + column + " AS " + SqlTree.quoted(names.get(column)))
                        .collect(Collectors.joining(", ", "SELECT ", " FROM " + scan))
                + (ordered ? " ORDER BY " + (names.indexOf(table.primaryKey()) + 1) : "");
    }

    @Override
    public List<Type> types() {
        return Collections.nCopies(table.columns().size(), Type.VARCHAR);
    }

    @Override
    public long size() {
        return table.size();
    }

    @Override
    public RowPages scan(List<Integer> columns) {
        Iterator<List<Row>> pages = Iterators.partition(
                table.rows().map(cells -> row(cells, columns)).iterator(), PAGE);
        return () -> pages.hasNext() ? pages.next() : List.of();
    }

    private static Row row(List<String> cells, List<Integer> columns) {
        List<@Nullable String> values = new ArrayList<>(columns.size());
        columns.forEach(column -> values.add(cells.get(column).isEmpty() ? null : cells.get(column)));
        return new Row(values, 1);
    }
}
