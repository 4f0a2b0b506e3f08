package dev.millrace.connectors.flex;

import dev.millrace.connectors.duckdb.Literals;
import dev.millrace.connectors.duckdb.Session;
import dev.millrace.connectors.duckdb.SnapshotWithFiles;
import dev.millrace.connectors.flex.files.FileScan;
import dev.millrace.connectors.flex.files.LocalFiles;
import dev.millrace.connectors.flex.query.Selection;
import dev.millrace.logs.store.DocumentScan;
import dev.millrace.logs.store.GroupScan;
import dev.millrace.logs.store.Narrowing;
import dev.millrace.logs.store.Snapshot;
import dev.millrace.rules.query.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A snapshot of the standard tier, and the Flex files that were live beside it. */
record TieredSnapshot(Snapshot standard, LocalFiles local, Snapshot.Request request) implements SnapshotWithFiles {
    @Override
    public DocumentScan documents(Narrowing narrowing, DocumentScan.Order order, DocumentScan.Parts parts) {
        return standard.documents(narrowing, order, parts);
    }

    @Override
    public GroupScan groups(Narrowing narrowing, List<GroupScan.Key> keys, long grain, DocumentScan.Order order) {
        return standard.groups(narrowing, keys, grain, order);
    }

    @Override
    public List<Path> files() {
        return List.copyOf(local.byPath().keySet());
    }

    @Override
    public String select(Session session) {
        return new FileScan(session, local)
                .select(
                        part ->
                                "make_timestamptz(epoch_us(timestamp)) AS timestamp, status, service, source, host, message, trace_id, span_id,"
                                        + " coalesce(tags, []) AS tags, attributes::JSON AS attributes, "
                                        + Literals.text(part.index()) + " AS index, id",
                        new Selection(session, Query.all(), request.from(), request.to() - 1));
    }

    @Override
    public void close() throws IOException {
        local.close();
        standard.close();
    }
}
