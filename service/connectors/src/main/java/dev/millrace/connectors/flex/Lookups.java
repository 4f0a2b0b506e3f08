package dev.millrace.connectors.flex;

import com.google.common.collect.Iterables;
import dev.millrace.connectors.flex.files.Databases;
import dev.millrace.connectors.flex.files.FileColumns;
import dev.millrace.connectors.flex.files.FileList;
import dev.millrace.connectors.flex.files.FileScan;
import dev.millrace.connectors.flex.files.FileStorage;
import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.connectors.flex.files.LocalFiles;
import dev.millrace.logs.CopyIds;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;

/** Finds single rows in files, without reading their logs. */
record Lookups(FileList list, FileStorage storage, Databases databases) {
    private static final int FILES_AT_ONCE = 32;

    /** Gives the SQL condition for the rows to find. */
    interface Filter extends IOFunction<FileScan, Function<FileScan.Part, String>> {}

    /** @param id as searches show it */
    record Row(FlexFile file, int number, String id, long version, long timestamp, long receivedAt) {
        String logId() {
            return CopyIds.originalOf(id);
        }

        String index() {
            return file.group().index();
        }
    }

    /** The rows of these logs, with those of the copies that flows have made. */
    static Filter withIds(Collection<String> ids) {
        return scan -> {
            String wanted = scan.table(1, ids.stream().map(List::of).toList());
            return part -> "split_part(id, '" + CopyIds.SEPARATOR + "', 1) IN (SELECT c0 FROM " + wanted + ")";
        };
    }

    List<Row> find(Collection<FlexFile> files, Filter filter) throws IOException {
        return find(files, filter, "");
    }

    /** @param end of the query for each few files, such as an order and a limit */
    List<Row> find(Collection<FlexFile> files, Filter filter, String end) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (List<FlexFile> some : Iterables.partition(files, FILES_AT_ONCE)) {
            try (LocalFiles local = storage.fetch(some, ReadMemory.unlimited())) {
                databases.lookUp(session -> {
                    FileScan scan = new FileScan(session, local);
                    String select = scan.select(
                            part -> "filename, file_row_number, id, " + FileColumns.VERSION
                                    + ", epoch_ms(timestamp) AS time, epoch_ms(received_at)",
                            filter.apply(scan));
                    scan.forEachRow(
                            "FROM (" + select + ") " + end,
                            List.of("file", "row", "id", "version", "time", "received"),
                            row -> rows.add(new Row(
                                    local.at(row.path("file").asText()),
                                    row.path("row").asInt(),
                                    row.path("id").asText(),
                                    row.path("version").asLong(),
                                    row.path("time").asLong(),
                                    row.path("received").asLong())));
                    return rows;
                });
            }
        }
        return rows;
    }
}
