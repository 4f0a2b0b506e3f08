package dev.millrace.connectors.flex.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Range;
import com.google.common.util.concurrent.Striped;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.Lock;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.Query;

/**
 * The database's list of Flex files, which alone decides what readers see. A file is staged before it is uploaded, becomes
 * live in one transaction with whatever it replaces, and is retired for a while before it is deleted.
 */
public record FileList(Jdbi database, Clock clock) {
    private static final int FORMAT = 1;
    private static final String LIVE =
            "SELECT f.* FROM flex_files f WHERE f.state = 'live' AND f.organization_id = :organization";

    /** An organization whose row a frozen node has locked waits with one of this node's connections, not with all. */
    private static final Striped<Lock> TURNS = Striped.lazyWeakLock(1 << 16);

    /** The work of one transaction. */
    @FunctionalInterface
    public interface Change {
        /** Returns false, before it has changed anything, if the list is no longer as it expects. */
        boolean apply() throws IOException;
    }

    /** Changes to an organization's list take turns. All that the change calls on this thread is part of its transaction. */
    public boolean change(String organization, Change change) throws IOException {
        Lock turn = TURNS.get(organization);
        turn.lock();
        try {
            return inTransaction(organization, change);
        } finally {
            turn.unlock();
        }
    }

    private boolean inTransaction(String organization, Change change) throws IOException {
        return call(handle -> handle.inTransaction(transaction -> {
            if (transaction.execute(
                            "UPDATE flex_lists SET changes = changes + 1 WHERE organization_id = ?", organization)
                    == 0) {
                // Of two nodes that are first at once, one fails here and tries again.
                transaction.execute("INSERT INTO flex_lists (organization_id, changes) VALUES (?, 1)", organization);
            }
            return change.apply();
        }));
    }

    /** The files that may need merging: those that are fresh, have lost rows, or are below both sizes. */
    public List<FlexFile> unfinished(String organization, long smallLogs, long smallBytes) throws IOException {
        return call(handle ->
                files(handle.createQuery(LIVE + " AND (f.name NOT LIKE 'org=%' OR OCTET_LENGTH(f.removed_rows) > 0"
                                + " OR (f.logs < :logs AND f.bytes < :bytes)) ORDER BY f.first_stored_at, f.name")
                        .bindMap(Map.of("organization", organization, "logs", smallLogs, "bytes", smallBytes))));
    }

    /** @param indexes names, or {@code *} for all */
    public List<FlexFile> between(String organization, List<String> indexes, long from, long to) throws IOException {
        boolean all = indexes.contains("*");
        return call(handle -> {
            Query query = handle.createQuery(LIVE + " AND f.last_time >= :first AND f.first_time <= :last"
                            + (all ? "" : " AND f.index_name IN (<indexes>)") + " ORDER BY f.first_stored_at, f.name")
                    .bindMap(Map.of("organization", organization, "first", from, "last", to));
            return files(all ? query : query.bindList("indexes", indexes));
        });
    }

    public Optional<FlexFile> named(String organization, String name) throws IOException {
        return call(handle -> files(handle.createQuery(LIVE + " AND f.name = :name")
                        .bindMap(Map.of("organization", organization, "name", name))))
                .stream()
                .findFirst();
    }

    /** The files that may hold logs with these ids. */
    public Set<FlexFile> holding(String organization, IdRanges ids) throws IOException {
        return call(handle -> {
            Set<FlexFile> files = new LinkedHashSet<>();
            ids.byPartition()
                    .forEach((partition, range) -> files.addAll(files(handle.createQuery(LIVE
                                    + " AND f.name IN (SELECT file_name FROM flex_id_ranges WHERE organization_id = :organization"
                                    + " AND partition_id = :partition AND last_id >= :first AND first_id <= :last)")
                            .bind("organization", organization)
                            .bind("partition", partition)
                            .bind("first", range.lowerEndpoint().getBytes(UTF_8))
                            .bind("last", range.upperEndpoint().getBytes(UTF_8)))));
            return files;
        });
    }

    /** The days that have files, by index. */
    public Map<String, Set<LocalDate>> days(String organization) throws IOException {
        Map<String, Set<LocalDate>> days = new HashMap<>();
        call(handle -> handle.select(
                        "SELECT DISTINCT index_name, received_day FROM flex_files WHERE state = 'live' AND organization_id = ?",
                        organization)
                .map((row, context) -> days.computeIfAbsent(row.getString(1), index -> new TreeSet<>())
                        .add(LocalDate.ofEpochDay(row.getLong(2))))
                .list());
        return days;
    }

    IdRanges idsOf(List<FlexFile> files) throws IOException {
        IdRanges ids = new IdRanges();
        call(handle -> handle.createQuery(
                                "SELECT partition_id, first_id, last_id FROM flex_id_ranges WHERE file_name IN (<names>)")
                        .bindList("names", files.stream().map(FlexFile::name).toList())
                        .map((row, context) -> Map.entry(
                                row.getString(1),
                                Range.closed(new String(row.getBytes(2), UTF_8), new String(row.getBytes(3), UTF_8))))
                        .list())
                .forEach(range -> ids.add(range.getKey(), range.getValue()));
        return ids;
    }

    /** Notes a file before it is uploaded, so that it is deleted if it never becomes live. */
    void stage(FlexFile file, IdRanges ids) throws IOException {
        FileContents.Group group = file.group();
        call(handle -> handle.inTransaction(transaction -> {
            transaction.execute(
                    "INSERT INTO flex_files (name, organization_id, index_name, received_day, facet_columns, logs, first_time,"
                            + " last_time, first_stored_at, bytes, checksum, removed_rows, changed_at, format, state)"
                            + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'staged')",
                    file.name(),
                    group.organization(),
                    group.index(),
                    group.day().toEpochDay(),
                    String.join(" ", group.facetColumns()),
                    file.contents().logs(),
                    file.contents().firstTime(),
                    file.contents().lastTime(),
                    file.contents().firstStoredAt(),
                    file.bytes(),
                    file.checksum(),
                    file.removed().toByteArray(),
                    clock.millis(),
                    FORMAT);
            ids.byPartition()
                    .forEach((partition, range) -> transaction.execute(
                            "INSERT INTO flex_id_ranges (file_name, organization_id, partition_id, first_id, last_id) VALUES (?, ?, ?, ?, ?)",
                            file.name(),
                            group.organization(),
                            partition,
                            range.lowerEndpoint().getBytes(UTF_8),
                            range.upperEndpoint().getBytes(UTF_8)));
            return true;
        }));
    }

    /** Keeps staged files from being taken for abandoned. */
    public void keepStaged(Collection<FlexFile> files) throws IOException {
        move(files, "staged", "staged");
    }

    /** Part of a {@link #change}. */
    public void publish(Collection<FlexFile> staged) throws IOException {
        if (move(staged, "staged", "live") != staged.size()) {
            throw new IOException("Writing a Flex file took so long that it was given up");
        }
    }

    /** Part of a {@link #change}. */
    public void retire(Collection<FlexFile> live) throws IOException {
        move(live, "live", "retired");
    }

    /** Gives up staged files. One that has been published after all stays. */
    public void discard(Collection<FlexFile> staged) throws IOException {
        move(staged, "staged", "retired");
    }

    /** Part of a {@link #change}. */
    public void retireDay(String organization, String index, LocalDate day) throws IOException {
        call(handle -> handle.execute(
                "UPDATE flex_files SET state = 'retired', changed_at = ? WHERE state = 'live' AND organization_id = ?"
                        + " AND index_name = ? AND received_day = ?",
                clock.millis(),
                organization,
                index,
                day.toEpochDay()));
    }

    /** Whether the files are live, and have lost no row since they were read. */
    public boolean isUnchanged(Collection<FlexFile> files) throws IOException {
        for (FlexFile file : files) {
            if (!named(file.group().organization(), file.name()).equals(Optional.of(file))) {
                return false;
            }
        }
        return true;
    }

    /** Part of a {@link #change} that has found the file {@linkplain #isUnchanged unchanged}. */
    public void removeRows(FlexFile file, BitSet rows) throws IOException {
        BitSet removed = (BitSet) file.removed().clone();
        removed.or(rows);
        call(handle -> handle.execute(
                "UPDATE flex_files SET removed_rows = ?, state = ?, changed_at = ? WHERE name = ?",
                removed.toByteArray(),
                removed.cardinality() == file.contents().logs() ? "retired" : "live",
                clock.millis(),
                file.name()));
    }

    /** Retires the files that were staged before one time, and returns some of those that were retired before another. */
    public List<String> unused(long stagedBefore, long retiredBefore) throws IOException {
        return call(handle -> {
            handle.execute(
                    "UPDATE flex_files SET state = 'retired' WHERE state = 'staged' AND changed_at < ?", stagedBefore);
            return handle.select(
                            "SELECT name FROM flex_files WHERE state = 'retired' AND changed_at < ? LIMIT 1000",
                            retiredBefore)
                    .mapTo(String.class)
                    .list();
        });
    }

    /** For a file that has been deleted. */
    public void forget(String name) throws IOException {
        call(handle -> handle.execute("DELETE FROM flex_files WHERE name = ? AND state = 'retired'", name));
    }

    /** Runs statements. A store's callers expect an {@link IOException} of a backend that is away. */
    public <T> T call(HandleCallback<T, IOException> work) throws IOException {
        try {
            return database.withHandle(work);
        } catch (JdbiException e) {
            throw new IOException("The database's list of Flex files cannot be used", e);
        }
    }

    private int move(Collection<FlexFile> files, String from, String to) throws IOException {
        return call(handle -> files.stream()
                .mapToInt(file -> handle.execute(
                        "UPDATE flex_files SET state = ?, changed_at = ? WHERE name = ? AND state = ?",
                        to,
                        clock.millis(),
                        file.name(),
                        from))
                .sum());
    }

    private static List<FlexFile> files(Query query) {
        // Most files have the same facets, and share one set of their names.
        Map<String, Set<String>> facets = new HashMap<>();
        return query.map((row, context) -> fileOf(row, facets)).list();
    }

    private static FlexFile fileOf(ResultSet row, Map<String, Set<String>> facets) throws SQLException {
        if (row.getInt("format") != FORMAT) {
            throw new IllegalStateException("A Flex file was written by a newer Millrace; upgrade this node");
        }
        FileContents.Group group = new FileContents.Group(
                row.getString("organization_id"),
                row.getString("index_name"),
                LocalDate.ofEpochDay(row.getLong("received_day")),
                facets.computeIfAbsent(
                        row.getString("facet_columns"),
                        names -> Set.copyOf(Splitter.on(' ').omitEmptyStrings().splitToList(names))));
        return new FlexFile(
                row.getString("name"),
                new FileContents(
                        group,
                        row.getLong("logs"),
                        row.getLong("first_time"),
                        row.getLong("last_time"),
                        row.getLong("first_stored_at")),
                row.getLong("bytes"),
                row.getLong("checksum"),
                BitSet.valueOf(row.getBytes("removed_rows")),
                row.getLong("changed_at"));
    }
}
