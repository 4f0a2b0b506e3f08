package dev.millrace.server.faults;

import dev.millrace.embedded.EmbeddedAws;
import dev.millrace.server.testing.ParquetFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.example.data.Group;
import org.jdbi.v3.core.Jdbi;

/** A cluster's bucket on S3Proxy, and the database's list of the files in it. It reads both without the product's code. */
final class FlexTier implements AutoCloseable {
    static final String BUCKET = "flex";

    private static final long LONG_AGO_MILLIS = Duration.ofMinutes(11).toMillis();

    private record LiveFile(String name, String index, BitSet removed) {}

    private final Jdbi database;
    private EmbeddedAws aws;

    FlexTier(Jdbi database) {
        this.database = database;
    }

    FlexTier start(Path home) throws IOException, InterruptedException {
        aws = new EmbeddedAws(home);
        Files.createDirectory(aws.buckets().resolve(BUCKET));
        return this;
    }

    URI address() {
        return aws.s3();
    }

    /** Gives the index and the number of each row that readers see. */
    void forEachLog(Organization organization, ObjIntConsumer<String> each) throws IOException {
        List<LiveFile> files = database.withHandle(handle -> handle.select(
                        "SELECT name, index_name, removed_rows FROM flex_files WHERE state = 'live' AND organization_id = ?",
                        organization.id())
                .map((row, context) ->
                        new LiveFile(row.getString(1), row.getString(2), BitSet.valueOf(row.getBytes(3))))
                .list());
        for (LiveFile file : files) {
            List<Group> rows = ParquetFile.read(aws.buckets().resolve(BUCKET).resolve(file.name()), "host", "service")
                    .rows();
            for (int at = file.removed().nextClearBit(0);
                    at < rows.size();
                    at = file.removed().nextClearBit(at + 1)) {
                Group row = rows.get(at);
                each.accept(file.index(), NumberedLogs.numberOf(row.getString("host", 0), row.getString("service", 0)));
            }
        }
    }

    /** The OpenSearch indexes whose logs are in files, and that have not been dropped yet. */
    List<String> movedDays() {
        return database.withHandle(handle -> handle.select("SELECT name FROM flex_moves WHERE seal IS NOT NULL")
                .mapTo(String.class)
                .list());
    }

    /** Spares the wait until fresh files are old enough to be merged. */
    void ageFreshFiles() {
        database.useHandle(handle -> handle.execute(
                "UPDATE flex_files SET first_stored_at = first_stored_at - ? WHERE name IN (SELECT name FROM flex_files"
                        + " WHERE state = 'live' AND name NOT LIKE 'org=%' FOR UPDATE SKIP LOCKED)",
                LONG_AGO_MILLIS));
    }

    /** Spares the wait until the days that have moved are dropped from OpenSearch. No read may be under way in them. */
    void ageMoves() {
        database.useHandle(handle -> handle.execute("UPDATE flex_moves SET moved_at = moved_at - ?", LONG_AGO_MILLIS));
    }

    /** Spares the wait until a killed node's leases on merges and moves run out. */
    void endLeases() {
        database.useHandle(handle -> handle.execute("DELETE FROM leases WHERE name LIKE 'flex-%'"));
    }

    @Override
    public void close() {
        if (aws != null) {
            aws.close();
        }
    }
}
