package dev.millrace.server.query.sql;

import dev.millrace.logs.store.DocumentScan;
import dev.millrace.logs.store.LogStore;
import dev.millrace.logs.store.Narrowing;
import dev.millrace.logs.store.Snapshot;
import dev.millrace.runtime.Threads;
import dev.millrace.server.query.sql.duckdb.DuckDbException;
import dev.millrace.server.query.sql.duckdb.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One query in a database of its own, which holds nothing but views of the tables that it names. */
final class Execution implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Execution.class);

    /** A fault in a view or macro has a place in their text. Blanks before the query tell those places from its own. */
    private static final String MARGIN = " ".repeat(4_000);

    private final SqlQuery query;
    private final Session session;
    private final LogStore store;
    private final long deadline;
    private final Map<Catalog.Streams, Snapshot> snapshots = new HashMap<>();
    private final ExecutorService readers = Executors.newCachedThreadPool(task -> Threads.daemon("sql-reader", task));
    private final Set<String> indexesRead = new HashSet<>();
    private Optional<TimeOrdered> timeOrdered = Optional.empty();

    Execution(SqlQuery query, Session session, LogStore store, long deadline) {
        this.query = query;
        this.session = session;
        this.store = store;
        this.deadline = deadline;
    }

    /** @param pushdown false reads every log of the window whole, for tests to compare with */
    List<SqlColumn> prepare(Catalog catalog, boolean pushdown) throws IOException {
        Select select = Select.parse(query.sql(), session);
        Map<List<String>, List<Select.Use>> byName = new LinkedHashMap<>();
        select.uses()
                .forEach(use -> byName.computeIfAbsent(SqlTree.qualifiedName(use.table()), any -> new ArrayList<>())
                        .add(use));
        session.execute(HistogramMacro.macro(query));
        for (List<Select.Use> uses : byName.values()) {
            Catalog.Table table = catalog.resolve(select, uses.get(0));
            indexesRead.addAll(table.indexes());
            String view;
            if (table instanceof Catalog.Streams streams) {
                StreamFeed.Plan plan = pushdown
                        ? plan(select, streams, uses)
                        : new StreamFeed.Plan(Narrowing.NONE, null, 1, order(), false);
                StreamFeed feed = new StreamFeed(streams.type(), () -> snapshot(streams), plan, readers);
                view = feed.view(session.add(feed));
            } else {
                ReferenceFeed feed = new ReferenceFeed(((Catalog.Reference) table).rows());
                view = feed.view(session.add(feed), query.ordered());
            }
            define(SqlTree.qualifiedName(uses.get(0).table()), view);
        }
        try {
            return columns(session.bind(MARGIN + query.sql()));
        } catch (DuckDbException e) {
            throw refusal(e, e.offset() - MARGIN.length());
        }
    }

    /**
     * The result goes into a table first, which can spill. So no row is given of a query that fails, and the driver, which
     * loses the message of an early failure when it streams, reports every one.
     */
    void run(List<SqlColumn> columns, long maxRows, Consumer<byte[]> rows) throws IOException {
        String define = "CREATE TEMPORARY VIEW \"the query\" AS" + MARGIN;
        try {
            session.execute(define + timeOrdered.map(TimeOrdered::sql).orElse(query.sql()));
            session.execute("CREATE TEMPORARY TABLE \"the result\" AS FROM \"the query\""
                    + (query.ordered() ? " ORDER BY ALL" : "")
                    + (maxRows == Long.MAX_VALUE ? "" : " LIMIT " + maxRows));
            session.query(
                    "FROM \"the result\"",
                    List.of(),
                    columns.stream().map(SqlColumn::name).toList(),
                    rows);
        } catch (DuckDbException e) {
            throw refusal(e, timeOrdered.isEmpty() ? e.offset() - define.length() : -1);
        }
    }

    /** The indexes behind all the tables that the prepared query names. */
    Set<String> indexesRead() {
        return indexesRead;
    }

    /** One view serves every mention of a table, so it lets through what any of them needs. */
    private StreamFeed.Plan plan(Select select, Catalog.Streams streams, List<Select.Use> uses) throws IOException {
        List<Narrowing> needs = new ArrayList<>();
        for (Select.Use use : uses) {
            needs.add(WhereNarrowing.of(use, streams.type(), session));
        }
        timeOrdered = TimeOrdered.of(select, session);
        ColumnNeeds demands = new ColumnNeeds(select, HistogramMacro.defaultWidth(query));
        return new StreamFeed.Plan(
                new Narrowing.AnyOf(needs), demands.attributes(), demands.grain(), order(), timeOrdered.isEmpty());
    }

    private DocumentScan.Order order() {
        return timeOrdered
                .map(TimeOrdered::order)
                .orElse(query.ordered() ? DocumentScan.Order.OLDEST_FIRST : DocumentScan.Order.ANY);
    }

    private void define(List<String> name, String view) throws IOException {
        if (name.size() > 1) {
            session.execute("CREATE SCHEMA IF NOT EXISTS " + SqlTree.quoted(name.get(0)));
        }
        session.execute(
                "CREATE VIEW " + name.stream().map(SqlTree::quoted).collect(Collectors.joining(".")) + " AS " + view);
    }

    private Snapshot snapshot(Catalog.Streams streams) throws IOException {
        Snapshot snapshot = snapshots.get(streams);
        if (snapshot == null) {
            snapshot = store.snapshot(new Snapshot.Request(
                    query.scope().organization(), streams.type(), streams.names(), query.from(), query.to(), deadline));
            snapshots.put(streams, snapshot);
        }
        return snapshot;
    }

    /** A row is an object, so a name that is taken gets a number. */
    private static List<SqlColumn> columns(List<String> namesAndTypes) {
        List<SqlColumn> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (int i = 0; i < namesAndTypes.size(); i += 2) {
            String name = namesAndTypes.get(i);
            for (int number = 1; !taken.add(name); number++) {
                name = namesAndTypes.get(i) + "_" + number;
            }
            columns.add(new SqlColumn(name, namesAndTypes.get(i + 1)));
        }
        return columns;
    }

    private RuntimeException refusal(DuckDbException failure, long offset) {
        return failure.isOutOfMemory()
                ? failure
                : SqlException.at(
                        SqlException.Kind.INVALID,
                        query.sql(),
                        offset,
                        String.valueOf(failure.getMessage()).strip());
    }

    @Override
    public void close() {
        readers.shutdown();
        for (Snapshot snapshot : snapshots.values()) {
            try {
                snapshot.close();
            } catch (IOException e) {
                LOG.debug("A snapshot is left to expire", e);
            }
        }
    }
}
