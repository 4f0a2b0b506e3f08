package dev.millrace.server.schedules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.table.ReferenceTable;
import dev.millrace.server.database.StoredJson;
import dev.millrace.server.flows.graph.FlowNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one window has for one reference table. */
final class TableRows {
    private static final int MAX_COLUMNS = 1000;

    private final FlowNode.TableEnd end;
    private final Set<String> columns = new LinkedHashSet<>();

    /** As JSON, which takes a fraction of the memory of maps. */
    private final List<String> rows = new ArrayList<>();

    private long keyless;

    TableRows(FlowNode.TableEnd end) {
        this.end = end;
        columns.add(end.primaryKey());
    }

    FlowNode.TableEnd end() {
        return end;
    }

    void add(Event event) {
        Map<String, String> cells = RowEvents.cells(event);
        if (cells.getOrDefault(end.primaryKey(), "").isEmpty()) {
            keyless++;
            return;
        }
        columns.addAll(cells.keySet());
        requireAtMost(MAX_COLUMNS, columns.size(), "columns");
        rows.add(StoredJson.write(cells));
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    /** How many rows were left out for lack of a key. */
    long keyless() {
        return keyless;
    }

    /** A new row takes the place of an old one with its key. Of new rows with one key, the first stays. */
    ReferenceTable applyTo(@Nullable ReferenceTable old) {
        ReferenceTable kept = end.replaces() ? null : old;
        if (kept != null && !kept.primaryKey().equals(end.primaryKey())) {
            throw new RunException("The table " + end.table() + " has the primary key " + kept.primaryKey() + ", not "
                    + end.primaryKey());
        }
        Set<String> all = new LinkedHashSet<>(old != null && (kept != null || isEmpty()) ? old.columns() : List.of());
        all.addAll(columns);
        requireAtMost(MAX_COLUMNS, all.size(), "columns");
        ReferenceTable.Builder table = ReferenceTable.builder(List.copyOf(all), end.primaryKey());
        for (String row : rows) {
            JsonNode cells = StoredJson.read(row, JsonNode.class);
            table.add(all.stream().map(column -> cells.path(column).asText()).toList());
        }
        if (kept != null) {
            List<String> blanks =
                    Collections.nCopies(all.size() - kept.columns().size(), "");
            kept.rows()
                    .forEach(row -> table.add(
                            Stream.concat(row.stream(), blanks.stream()).toList()));
        }
        requireAtMost(ReferenceTable.MAX_ROWS, table.size(), "rows");
        return table.build();
    }

    private void requireAtMost(int limit, int count, String things) {
        if (count > limit) {
            throw new RunException("The table " + end.table() + " would have more than " + limit + " " + things);
        }
    }
}
