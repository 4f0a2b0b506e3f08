package dev.millrace.server.schedules;

import dev.millrace.grok.value.Tree;
import dev.millrace.logs.DirectEvents;
import dev.millrace.logs.routing.FlowGraph;
import dev.millrace.logs.routing.FlowNode;
import dev.millrace.logs.routing.LogRouter;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.table.ReferenceTable;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.ingest.indexing.Indexing;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.routing.userflows.FlowCounts;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.LookupReach;
import dev.millrace.server.rules.tables.LoadedTables;
import dev.millrace.server.rules.tables.TableStore;
import dev.millrace.server.rules.timetable.TimeWindow;
import dev.millrace.server.rules.userflows.Flows;
import dev.millrace.server.rules.userflows.TableRights;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import dev.millrace.server.rules.userflows.graph.QuerySource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;

/** Writes windows into reference tables. */
public record TableEnds(TableStore store, LoadedTables loaded, Indexing indexing, FlowCounts counts) {
    /**
     * The indexes behind the tables that a flow's functions look rows up in.
     *
     * @throws RunException if the query may not read one of them
     */
    static Set<String> indexesLookedUp(ActiveRules rules, FlowDefinition flow, QuerySource query) {
        Set<String> indexes = new TreeSet<>();
        TableRights.lookedUpBy(flow, rules.get(Flows.SETTING)).forEach(name -> {
            ReferenceTable table = rules.resources().tables().apply(name);
            if (table != null) {
                if (!LookupReach.covers(query.reach(), table.indexes())) {
                    throw new RunException(
                            "The table " + name + " is made from logs that the flow's author may not read");
                }
                indexes.addAll(table.indexes());
            }
        });
        return indexes;
    }

    /** Takes rows through a flow, only to see what arrives at its tables. */
    List<TableRows> collect(
            String organization,
            ActiveRules rules,
            FlowDefinition flow,
            TimeWindow window,
            List<byte[]> parts,
            ReadMemory memory)
            throws IOException {
        Map<String, TableRows> tables = new LinkedHashMap<>();
        flow.all(FlowNode.TableEnd.class).forEach(end -> tables.putIfAbsent(end.table(), new TableRows(end, window)));
        if (tables.isEmpty()) {
            return List.of();
        }
        LogRouter router = indexing.router(organization, rules);
        FlowGraph graph = rules.get(Flows.SETTING).graph(flow, rules);
        for (byte[] part : parts) {
            for (Tree row : WindowResult.rowsOf(part, memory)) {
                Event event = RowEvents.of(row, window);
                // Added afterwards, since the router would turn a table's refusal into a reject.
                List<Runnable> arrivals = new ArrayList<>();
                router.through(
                        graph,
                        DirectEvents.through(flow.id(), "", event),
                        event,
                        (end, arrived) -> arrivals.add(() ->
                                Objects.requireNonNull(tables.get(end.table())).add(arrived)));
                arrivals.forEach(Runnable::run);
            }
        }
        return List.copyOf(tables.values());
    }

    /** Fails as {@link #write} would, and also if no row has the key. */
    void check(String organization, TableRows rows) {
        if (rows.isEmpty() && rows.keyless() > 0) {
            throw new RunException(
                    "No row has a value in the column " + rows.end().primaryKey());
        }
        rows.applyTo(loaded.of(organization).apply(rows.end().table()), false);
    }

    /** Within the caller's transaction, which the store joins since it is this thread's. */
    void write(Handle transaction, Task.Key task, List<TableRows> tables, Set<String> indexes, long now) {
        if (tables.isEmpty()) {
            return;
        }
        String organization = task.organization();
        // Two writers of one table must each see the other's rows.
        Database.lockOrganization(transaction, organization);
        for (TableRows rows : tables) {
            String name = rows.end().table();
            Optional<TableStore.Header> old = store.headersOf(organization).stream()
                    .filter(header -> header.name().equals(name))
                    .findFirst();
            // Old rows stay unless they are replaced, and old columns stay if there are no new rows.
            Set<String> madeFrom = new TreeSet<>(indexes);
            if (!rows.end().replaces() || rows.isEmpty()) {
                old.ifPresent(header -> madeFrom.addAll(header.indexes()));
            }
            if (old.isPresent()
                    && rows.isEmpty()
                    && !rows.end().replaces()
                    && old.get().indexes().equals(madeFrom)) {
                continue;
            }
            ReferenceTable before = old.map(header ->
                            loaded.at(header).or(() -> store.load(header)).orElseThrow())
                    .orElse(null);
            ReferenceTable table = rows.applyTo(before, !task.backfill().isEmpty());
            long room = store.roomFor(organization, name);
            if (table.memoryBytes() > room) {
                throw new RunException("The table " + name + " would be over the organization's remaining limit of "
                        + room + " bytes");
            }
            store.save(organization, name, table.madeFrom(madeFrom), now);
        }
    }

    /** Reports left-out rows and reloads the tables. Call it after the transaction of {@link #write} has committed. */
    void written(Task.Key key, List<TableRows> tables) {
        for (TableRows rows : tables) {
            Consumer<String> report = message ->
                    counts.failed(key.organization(), key.flow(), rows.end().id(), message);
            if (rows.keyless() > 0) {
                report.accept("Rows left out for lack of a primary key: " + rows.keyless());
            }
            if (rows.ambiguous() > 0) {
                report.accept("Rows left out because a different row has the same key and date: " + rows.ambiguous());
            }
        }
        if (!tables.isEmpty()) {
            loaded.refresh();
        }
    }
}
