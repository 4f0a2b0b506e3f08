package dev.millrace.server.query.sql;

import dev.millrace.connectors.duckdb.TableFeed;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.store.DocumentScan;
import dev.millrace.runtime.reading.ReadRefusedException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Stored documents as rows. A scan that turns out to be long goes on in parts at once, each a page ahead of DuckDB. */
final class DocumentPages implements TableFeed.RowPages {
    private static final int PAGES_BEFORE_SPLIT = 3;

    private record Ahead(DocumentScan part, Future<List<TableFeed.Row>> page) {}

    private final DocumentScan scan;
    private final List<StoredColumn> columns;
    private final @Nullable ExecutorService readers;
    private final Deque<Ahead> ahead = new ArrayDeque<>();
    private DocumentScan lastRead;
    private int pages;

    /** @param readers null if the rows must keep the scan's order */
    DocumentPages(DocumentScan scan, List<StoredColumn> columns, @Nullable ExecutorService readers) {
        this.scan = scan;
        this.lastRead = scan;
        this.columns = columns;
        this.readers = readers;
    }

    @Override
    public List<TableFeed.Row> next() throws IOException {
        if (readers == null || ++pages <= PAGES_BEFORE_SPLIT) {
            return read(scan);
        }
        if (pages == PAGES_BEFORE_SPLIT + 1) {
            for (DocumentScan part : scan.split()) {
                readAhead(part, readers);
            }
        }
        for (Ahead first = ahead.poll(); first != null; first = ahead.poll()) {
            List<TableFeed.Row> rows = await(first.page());
            if (!rows.isEmpty()) {
                lastRead = first.part();
                return rows;
            }
            first.part().release();
        }
        lastRead = scan;
        return List.of();
    }

    @Override
    public void passedOn() {
        lastRead.release();
        if (readers != null && !lastRead.equals(scan)) {
            readAhead(lastRead, readers);
        }
    }

    private void readAhead(DocumentScan part, ExecutorService on) {
        ahead.add(new Ahead(part, on.submit(() -> read(part))));
    }

    private List<TableFeed.Row> read(DocumentScan part) throws IOException {
        List<TableFeed.Row> rows = new ArrayList<>();
        for (Tree log : part.next()) {
            List<@Nullable Object> values = new ArrayList<>(columns.size());
            for (StoredColumn column : columns) {
                values.add(column.valueIn(log));
            }
            rows.add(new TableFeed.Row(values, 1));
        }
        return rows;
    }

    private static List<TableFeed.Row> await(Future<List<TableFeed.Row>> page) throws IOException {
        try {
            return page.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw e.getCause() instanceof ReadRefusedException refusal ? refusal : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for OpenSearch");
        }
    }
}
