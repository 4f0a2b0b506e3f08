package dev.millrace.server.query.sql;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Null;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.store.LogStore;
import dev.millrace.logs.store.TooCostlyException;
import dev.millrace.runtime.reading.ParsedSize;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.query.sql.SqlException.Kind;
import dev.millrace.server.query.sql.duckdb.DuckDbException;
import dev.millrace.server.query.sql.duckdb.Sessions;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.indexes.Indexes;
import dev.millrace.server.rules.tables.LoadedTables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs SQL over stored logs, traces, metrics and reference tables. Safe on any thread. */
public final class SqlEngine implements AutoCloseable {
    private static final Duration WAIT_FOR_SLOT = Duration.ofSeconds(20);

    private final LogStore store;
    private final Function<SqlScope, Catalog> catalogs;
    private final SqlSettings settings;
    private final QuerySlots slots;
    private final Sessions sessions;

    SqlEngine(LogStore store, Function<SqlScope, Catalog> catalogs, SqlSettings settings, Path scratch) {
        this.store = store;
        this.catalogs = catalogs;
        this.settings = settings;
        this.slots = new QuerySlots(settings.concurrency(), WAIT_FOR_SLOT);
        this.sessions = new Sessions(
                scratch, settings.memory().toBytes(), settings.disk().toBytes());
    }

    /** @param scratch the folder for what a query spills to disk */
    public SqlEngine(LogStore store, RuleBook rules, LoadedTables tables, SqlSettings settings, Path scratch) {
        this(store, scope -> catalog(scope, rules, tables), settings, scratch);
    }

    private static Catalog catalog(SqlScope scope, RuleBook rules, LoadedTables tables) {
        Indexes indexes = rules.current(scope.organization()).get(Indexes.SETTING);
        Set<String> names = new HashSet<>(indexes.deleted().keySet());
        indexes.all().forEach(index -> names.add(index.name()));
        return new Catalog(scope, names, tables.all(scope.organization()));
    }

    /**
     * Checks a query without reading any data, and returns its columns.
     *
     * @throws SqlException if it is refused
     */
    public List<SqlColumn> validate(SqlScope scope, String sql, ReadMemory memory) throws IOException {
        return execute(new SqlQuery(scope, sql, 0, 0, false), true, 0, memory, row -> {});
    }

    /**
     * Gives each row to the consumer, on the calling thread, and returns the columns. The first row comes when all are
     * computed, but only a return makes them a whole result: the consumer's time counts towards the limit, and a row can
     * be too large. The consumer stops the query by throwing.
     *
     * <p>A row lacks the columns that are NULL. Times are ISO 8601 text in UTC; lists, structs and JSON are nested values.
     *
     * @param indexes hears which indexes the rows come from, by way of tables too
     * @throws SqlException if it is refused, fails or is over a limit
     * @throws IOException if OpenSearch, or any part of the indexes, does not answer
     */
    public List<SqlColumn> run(SqlQuery query, ReadMemory memory, Consumer<Tree> rows, Consumer<Set<String>> indexes)
            throws IOException {
        return execute(
                new QuerySlots.Lane(query.scope().organization(), true),
                query,
                true,
                Long.MAX_VALUE,
                memory,
                row -> {
                    long parsed = ParsedSize.of(row);
                    memory.reserve(parsed);
                    rows.accept(tree(row));
                    memory.release(parsed);
                },
                indexes);
    }

    /**
     * @param maxRows after which the query stops; with none it is not run
     * @param rows gets each as a JSON object
     */
    List<SqlColumn> execute(SqlQuery query, boolean pushdown, long maxRows, ReadMemory memory, Consumer<byte[]> rows)
            throws IOException {
        return execute(
                new QuerySlots.Lane(query.scope().organization(), false),
                query,
                pushdown,
                maxRows,
                memory,
                rows,
                indexes -> {});
    }

    private List<SqlColumn> execute(
            QuerySlots.Lane lane,
            SqlQuery query,
            boolean pushdown,
            long maxRows,
            ReadMemory memory,
            Consumer<byte[]> rows,
            Consumer<Set<String>> indexes)
            throws IOException {
        // Queries that wait for a slot must not keep their organization's searches waiting too.
        memory.returnAllowance();
        slots.take(lane);
        long deadline = System.nanoTime() + settings.time().toNanoseconds();
        try (ReadMemory ofQuery = memory.part()) {
            return sessions.use(deadline, ofQuery, session -> {
                try (Execution execution = new Execution(query, session, store.forReader(ofQuery), deadline)) {
                    List<SqlColumn> columns = execution.prepare(catalogs.apply(query.scope()), pushdown);
                    indexes.accept(execution.indexesRead());
                    if (maxRows > 0) {
                        execution.run(columns, maxRows, rows);
                    }
                    return columns;
                }
            });
        } catch (DuckDbException e) {
            throw e.isOutOfMemory()
                    ? overLimit(
                            settings.memory() + " of memory and " + settings.disk() + " of disk (sql.memory, sql.disk)")
                    : new SqlException(Kind.INVALID, String.valueOf(e.getMessage()));
        } catch (TooCostlyException e) {
            throw new SqlException(Kind.OVER_LIMIT, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            memory.requireWanted();
            if (System.nanoTime() - deadline >= 0) {
                throw overLimit(settings.time() + " (sql.time)");
            }
            throw e;
        } finally {
            slots.release(lane);
        }
    }

    private static SqlException overLimit(String limit) {
        return new SqlException(
                Kind.OVER_LIMIT,
                "The query was stopped at its limit of " + limit + ". Shorten the time range, or narrow the query");
    }

    private static Tree tree(byte[] row) {
        try (JsonParser in = JsonReader.parser(row, 0, row.length)) {
            in.nextToken();
            Tree tree = (Tree) Objects.requireNonNull(JsonReader.read(in));
            for (int column = tree.size() - 1; column >= 0; column--) {
                if (tree.valueAt(column) == Null.VALUE) {
                    tree.remove(tree.keyAt(column));
                }
            }
            return tree;
        } catch (JsonProcessingException e) {
            throw new SqlException(Kind.OVER_LIMIT, "A row of the result cannot be read: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        sessions.close();
    }
}
