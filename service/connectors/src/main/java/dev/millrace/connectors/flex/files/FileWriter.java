package dev.millrace.connectors.flex.files;

import com.google.common.base.Preconditions;
import dev.millrace.connectors.duckdb.EncodedRows;
import dev.millrace.connectors.duckdb.Literals;
import dev.millrace.connectors.duckdb.Session;
import dev.millrace.connectors.duckdb.TableFeed;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;

/** Has DuckDB write Parquet files, and stages them. They are not live until the caller {@linkplain FileList#publish says so}. */
public record FileWriter(Databases databases, FileStorage storage, FileList list, Path scratch) {
    /** A fresh file is soon merged, so it is compressed quickly. A merged one is kept for months. */
    private static final String QUICK = "COMPRESSION_LEVEL 1, DICTIONARY_SIZE_LIMIT 256, WRITE_BLOOM_FILTER false";

    /** Level 4 takes half the time for a sixth more bytes, and level 6 a fifth more time for a fourteenth fewer. */
    private static final String SMALL = "COMPRESSION_LEVEL 5";

    /** A row group is in memory whole while it is written, and is read whole for one of its logs. */
    private static final String ROW_GROUPS = "ROW_GROUP_SIZE 32768, ROW_GROUP_SIZE_BYTES '32MB'";

    /** A file on this machine that is not listed. Closing it deletes it. */
    public record Draft(Path path, FileContents contents, IdRanges ids) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            Files.deleteIfExists(path);
        }
    }

    /** Makes a fresh file for each group among the logs. */
    public List<FlexFile> fresh(List<LogRows> logs) throws IOException {
        List<FlexFile> files = new ArrayList<>();
        for (List<LogRows> group :
                logs.stream().collect(Collectors.groupingBy(LogRows::group)).values()) {
            try (Draft draft = draft(group)) {
                files.add(stage(draft, true));
            }
        }
        return files;
    }

    /** @param logs of one group */
    public Draft draft(List<LogRows> logs) throws IOException {
        List<FileColumns.Column> columns = logs.get(0).columns();
        String select = IntStream.range(0, columns.size())
                .mapToObj(at -> columns.get(at).template().formatted("c" + at) + " AS \""
                        + columns.get(at).name() + "\"")
                .collect(Collectors.joining(", ", "SELECT ", " FROM "));
        long now = list.clock().millis();
        IdRanges ids = new IdRanges();
        logs.forEach(rows -> ids.add(rows.ids()));
        return new Draft(
                write(false, session -> select + session.add(new Feed(logs)), QUICK),
                sum(logs.stream().map(rows -> rows.contents(now)).toList()),
                ids);
    }

    /** Makes one merged file of drafts of one group. */
    public FlexFile join(List<Draft> drafts) throws IOException {
        IdRanges ids = new IdRanges();
        drafts.forEach(draft -> ids.add(draft.ids()));
        String select = "FROM " + FileScan.read(drafts.stream().map(Draft::path).toList());
        FileContents contents = sum(drafts.stream().map(Draft::contents).toList());
        try (Draft joined = new Draft(write(true, session -> select, SMALL), contents, ids)) {
            return stage(joined, false);
        }
    }

    /** Makes one file of the rows that files of one group still have. */
    public FlexFile merge(List<FlexFile> files, boolean fresh) throws IOException {
        FileContents all = sum(files.stream().map(FlexFile::contents).toList());
        FileContents left = new FileContents(
                all.group(),
                files.stream().mapToLong(FlexFile::logs).sum(),
                all.firstTime(),
                all.lastTime(),
                all.firstStoredAt());
        IdRanges ids = list.idsOf(files);
        try (LocalFiles local = storage.fetch(files, ReadMemory.unlimited());
                Draft merged = new Draft(
                        write(
                                true,
                                session -> new FileScan(session, local).select(part -> "*", part -> "true"),
                                fresh ? QUICK : SMALL),
                        left,
                        ids)) {
            return stage(merged, fresh);
        }
    }

    private Path write(boolean fromFiles, IOFunction<Session, String> select, String compression) throws IOException {
        Path path = Files.createDirectories(scratch).resolve(UUID.randomUUID() + ".parquet");
        try {
            return databases.write(fromFiles, session -> {
                // DuckDB limits a row group's bytes only with this. On one thread, the rows keep their order all the
                // same.
                session.execute("SET preserve_insertion_order = false; SET enable_external_file_cache = false");
                session.execute("COPY (" + select.apply(session) + ") TO " + Literals.path(path)
                        + " (FORMAT parquet, COMPRESSION zstd, " + compression + ", " + ROW_GROUPS + ")");
                return path;
            });
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(path);
            throw e;
        }
    }

    private FlexFile stage(Draft draft, boolean fresh) throws IOException {
        FileContents.Group group = draft.contents().group();
        String name = (fresh ? FlexFile.FRESH : "") + "org=" + group.organization() + "/index=" + group.index()
                + "/day=" + group.day() + "/" + UUID.randomUUID() + ".parquet";
        FlexFile file = new FlexFile(
                name,
                draft.contents(),
                Files.size(draft.path()),
                FileStorage.checksumOf(draft.path()),
                new BitSet(),
                0);
        list.stage(file, draft.ids());
        storage.put(file, draft.path());
        return file;
    }

    private static FileContents sum(List<FileContents> parts) {
        return parts.stream().reduce(FileContents::plus).orElseThrow();
    }

    private record Feed(List<LogRows> logs) implements TableFeed {
        @Override
        public List<Type> types() {
            return logs.get(0).columns().stream().map(FileColumns.Column::fedAs).toList();
        }

        @Override
        public long size() {
            return logs.stream().mapToLong(LogRows::logs).sum();
        }

        @Override
        public Pages scan(List<Integer> columns) {
            Preconditions.checkState(
                    columns.equals(IntStream.range(0, types().size()).boxed().toList()), "The rows are encoded whole");
            Iterator<LogRows> pages = logs.iterator();
            return () -> pages.hasNext() ? pages.next().encoded() : new EncodedRows(0);
        }
    }
}
