package dev.millrace.server.query.sql;

import dev.millrace.logs.StreamType;
import dev.millrace.logs.store.DocumentScan;
import dev.millrace.logs.store.GroupScan;
import dev.millrace.logs.store.Narrowing;
import dev.millrace.logs.store.Snapshot;
import dev.millrace.server.query.sql.duckdb.TableFeed;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Logs, traces or metrics in a query, read from OpenSearch in the cheapest way that has the columns. */
record StreamFeed(StreamType type, IOSupplier<Snapshot> snapshot, Plan plan, ExecutorService readers)
        implements TableFeed {
    private static final List<StoredColumn> COLUMNS = List.of(StoredColumn.values());

    /** More than any reference table, so that a join holds that in memory and streams the logs past it. */
    private static final long ASSUMED_SIZE = 10_000_000;

    /**
     * What can be left to OpenSearch without changing the query's result.
     *
     * @param attributes the paths that the query looks at, or null for all
     * @param grain the milliseconds to which timestamps may be rounded down
     * @param grouped whether rows may come grouped by their values instead of in the order
     */
    record Plan(
            Narrowing narrowing,
            @Nullable Set<String> attributes,
            long grain,
            DocumentScan.Order order,
            boolean grouped) {}

    String view(String scan) {
        List<String> columns = new ArrayList<>();
        columns.add(StoredColumn.TIMESTAMP.expression() + " AS \"timestamp\"");
        COLUMNS.stream()
                .filter(column -> column != StoredColumn.TIMESTAMP)
                .forEach(column -> columns.add(column.expression() + " AS " + SqlTree.quoted(column.label())));
        DerivedColumn.of(type)
                .forEach(column -> columns.add(column.expression() + " AS " + SqlTree.quoted(column.name())));
        columns.add(StoredColumn.TIMESTAMP.expression() + " AS " + StoredColumn.TIMESTAMP_ALIAS);
        return "SELECT " + String.join(", ", columns) + " FROM " + scan;
    }

    @Override
    public List<Type> types() {
        return COLUMNS.stream().map(StoredColumn::fedAs).toList();
    }

    @Override
    public long size() {
        return ASSUMED_SIZE;
    }

    @Override
    public Pages scan(List<Integer> positions) throws IOException {
        List<StoredColumn> columns = positions.stream().map(COLUMNS::get).toList();
        List<GroupScan.Key> keys = columns.stream()
                .map(StoredColumn::groupKey)
                .filter(Objects::nonNull)
                .toList();
        if (!plan.grouped() || keys.size() < columns.size()) {
            DocumentScan documents = snapshot.get().documents(plan.narrowing(), plan.order(), parts(columns));
            return new DocumentPages(documents, columns, plan.order() == DocumentScan.Order.ANY ? readers : null);
        }
        GroupScan groups = snapshot.get().groups(plan.narrowing(), keys, plan.grain(), plan.order());
        Pages rest = new DocumentPages(groups.rest(), columns, null);
        return new Pages() {
            @Override
            public List<Row> next() throws IOException {
                List<GroupScan.Group> page = groups.next();
                return page.isEmpty()
                        ? rest.next()
                        : page.stream()
                                .map(group -> new Row(group.values(), group.count()))
                                .toList();
            }

            @Override
            public void passedOn() {
                groups.release();
                rest.passedOn();
            }
        };
    }

    private DocumentScan.Parts parts(List<StoredColumn> columns) {
        List<String> fields = columns.stream()
                .filter(column -> column != StoredColumn.ATTRIBUTES)
                .map(StoredColumn::label)
                .toList();
        if (!columns.contains(StoredColumn.ATTRIBUTES)) {
            return new DocumentScan.Parts(fields, Set.of());
        }
        if (plan.attributes() == null) {
            return new DocumentScan.Parts(fields, null);
        }
        Set<String> attributes = new HashSet<>(plan.attributes());
        DerivedColumn.of(type).forEach(column -> attributes.add(column.attribute()));
        return new DocumentScan.Parts(fields, attributes);
    }
}
