package dev.millrace.connectors.duckdb;

import dev.millrace.logs.store.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A snapshot with further logs that its scans leave out, because DuckDB reads their files far quicker by itself. */
public interface SnapshotWithFiles extends Snapshot {
    /** They stay on this machine until the snapshot is closed. */
    List<Path> files();

    /**
     * A query of those logs. Its columns are named as in a processed log, with {@code index} and {@code id};
     * {@code timestamp} is a {@code TIMESTAMPTZ}, {@code tags} a list and {@code attributes} JSON.
     */
    String select(Session session) throws IOException;
}
