package dev.millrace.connectors.flex.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.duckdb.Literals;
import dev.millrace.connectors.duckdb.Session;
import dev.millrace.connectors.flex.files.FileScan;
import dev.millrace.connectors.flex.files.FileStorage;
import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.connectors.flex.files.LocalFiles;
import dev.millrace.dates.IsoDates;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.StoredLog;
import dev.millrace.logs.store.LogSearch;
import dev.millrace.logs.store.LogSearch.Position;
import dev.millrace.runtime.reading.ParsedSize;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The Flex tier's logs for one page of a search. It first finds where they are, reading the files in the search's order and
 * only as far as it must. Then it reads those rows whole, and keeps them in DuckDB until they are asked for.
 */
public final class FlexPage {
    private static final long FIRST_LOGS = 100_000;
    private static final long MOST_LOGS = 4_000_000;
    private static final long MOST_BYTES = 256L << 20;
    private static final int GROWTH = 4;

    /** No id sorts before this one, so a cursor with it lies just before a millisecond's logs. */
    private static final String BEFORE_IDS = "!";

    private static final List<String> TEXTS =
            List.of("id", "status", "service", "source", "host", "trace_id", "span_id", "message");
    private static final List<String> LISTS = List.of("tags", "flags");
    private static final List<String> NUMBERS = List.of("rules_version", "received_at", "timestamp");

    private record Hit(Position position, FlexFile file, long row) {}

    private final Session session;
    private final FileStorage storage;
    private final LogSearch.Request request;
    private final ReadMemory memory;
    private final List<Hit> hits = new ArrayList<>();
    private @Nullable Position searchedUntil;
    private boolean loaded;

    /**
     * @param files those that may have logs in the request's range
     * @param scanTime after which it reads no further files, provided that the search has moved on
     */
    public FlexPage(
            Session session,
            FileStorage storage,
            List<FlexFile> files,
            LogSearch.Request request,
            Duration scanTime,
            ReadMemory memory)
            throws IOException {
        this.session = session;
        this.storage = storage;
        this.request = request;
        this.memory = memory;
        long started = System.nanoTime();
        List<FlexFile> ordered = files.stream()
                .sorted(Comparator.comparing(file -> startOf(file, request), request.order()))
                .toList();
        long logs = FIRST_LOGS;
        for (int from = 0, to; from < ordered.size(); from = to, logs = Math.min(MOST_LOGS, GROWTH * logs)) {
            Position rest = startOf(ordered.get(from), request);
            if (hits.size() > request.limit()
                    && precedes(hits.get(request.limit()).position(), rest)) {
                return;
            }
            if (from > 0 && System.nanoTime() - started >= scanTime.toNanos() && precedes(start(), rest)) {
                searchedUntil = rest;
                hits.removeIf(hit -> !precedes(hit.position(), rest));
                return;
            }
            to = endOfNext(ordered, from, logs);
            find(ordered.subList(from, to));
        }
    }

    /** A place before all of a file's logs, in a request's order. */
    public static Position startOf(FlexFile file, LogSearch.Request request) {
        return new Position(
                request.ascending()
                        ? file.contents().firstTime()
                        : file.contents().lastTime() + 1,
                BEFORE_IDS);
    }

    /** The logs that were found, of which there is one more than the page holds if another page follows. */
    public List<Position> positions() {
        return hits.stream().map(Hit::position).toList();
    }

    /** Where the search stopped, if its time ran out. */
    public @Nullable Position searchedUntil() {
        return searchedUntil;
    }

    /** Gives the logs at some of the {@link #positions}, from one until just before another. */
    public void read(int from, int to, Consumer<StoredLog> receiver) throws IOException {
        if (from >= to) {
            return;
        }
        load();
        List<String> names = new ArrayList<>(List.of("index", "attributes"));
        List.of(TEXTS, LISTS, NUMBERS).forEach(names::addAll);
        new FileScan(session, new LocalFiles(Map.of(), () -> {}))
                .forEachRow("FROM page LIMIT " + (to - from) + " OFFSET " + from, names, row -> {
                    long parsed = ParsedSize.of(row.path("attributes").asText().getBytes(UTF_8))
                            + 4L * row.path("message").asText().length();
                    memory.reserve(parsed);
                    receiver.accept(logOf(row));
                    memory.release(parsed);
                });
    }

    private void find(List<FlexFile> files) throws IOException {
        // Once the page is full, only logs before its last can still be on it.
        long end = hits.size() > request.limit()
                ? hits.get(request.limit()).position().timestamp()
                : request.ascending() ? request.to() : request.from();
        Selection selection = request.ascending()
                ? new Selection(session, request.query(), request.from(), end)
                : new Selection(session, request.query(), end, request.to());
        try (LocalFiles local = storage.fetch(files, memory)) {
            FileScan scan = new FileScan(session, local);
            String candidates = scan.select(
                    part -> "timestamp, id, filename, file_row_number", part -> afterCursor() + selection.apply(part));
            for (JsonNode hit : scan.rows(
                    "SELECT epoch_ms(timestamp), id, filename, file_row_number FROM (" + candidates + ")" + order()
                            + " LIMIT " + (request.limit() + 1),
                    "time",
                    "id",
                    "file",
                    "row")) {
                hits.add(new Hit(
                        new Position(hit.path("time").asLong(), hit.path("id").asText()),
                        local.at(hit.path("file").asText()),
                        hit.path("row").asLong()));
            }
        }
        hits.sort(Comparator.comparing(Hit::position, request.order()));
        hits.subList(Math.min(hits.size(), request.limit() + 1), hits.size()).clear();
    }

    private void load() throws IOException {
        if (loaded) {
            return;
        }
        Map<FlexFile, List<Long>> rows = hits.stream()
                .collect(Collectors.groupingBy(Hit::file, Collectors.mapping(Hit::row, Collectors.toList())));
        String columns = "attributes, " + String.join(", ", TEXTS) + ", " + String.join(", ", LISTS)
                + ", rules_version, epoch_ms(received_at) AS received_at, epoch_ms(timestamp) AS timestamp";
        session.execute("DROP TABLE IF EXISTS unsorted");
        String into = "CREATE TEMPORARY TABLE unsorted AS ";
        for (Map.Entry<FlexFile, List<Long>> file : rows.entrySet()) {
            try (LocalFiles local = storage.fetch(List.of(file.getKey()), memory)) {
                String numbers = file.getValue().stream().map(String::valueOf).collect(Collectors.joining(", "));
                session.execute(into
                        + new FileScan(session, local)
                                .select(
                                        part -> Literals.text(part.index()) + " AS index_name, " + columns,
                                        part -> "file_row_number IN (" + numbers + ")"));
            }
            into = "INSERT INTO unsorted ";
        }
        session.execute("CREATE TEMPORARY TABLE page AS FROM unsorted" + order());
        loaded = true;
    }

    private String order() {
        return request.ascending() ? " ORDER BY timestamp, id" : " ORDER BY timestamp DESC, id DESC";
    }

    private String afterCursor() {
        Position after = request.after();
        if (after == null) {
            return "";
        }
        String beyond = request.ascending() ? " >" : " <";
        String time = Selection.time(after.timestamp());
        return "timestamp" + beyond + "= " + time + " AND (timestamp" + beyond + " " + time + " OR id" + beyond + " "
                + Literals.text(after.id()) + ") AND ";
    }

    private Position start() {
        return request.after() != null
                ? request.after()
                : new Position(request.ascending() ? request.from() : request.to() + 1, BEFORE_IDS);
    }

    private boolean precedes(Position one, Position other) {
        return request.order().compare(one, other) < 0;
    }

    private static int endOfNext(List<FlexFile> files, int from, long wantedLogs) {
        int to = from;
        for (long logs = 0, bytes = 0; to < files.size() && logs < wantedLogs && bytes < MOST_BYTES; to++) {
            logs += files.get(to).logs();
            bytes += files.get(to).bytes();
        }
        return to;
    }

    private static StoredLog logOf(JsonNode row) {
        Tree document = new Tree()
                .put("timestamp", IsoDates.format(row.path("timestamp").asLong()))
                .put("received_at", row.path("received_at").asLong())
                .put("rules_version", row.path("rules_version").asLong())
                .put("attributes", JsonColumns.read(row.path("attributes").asText()));
        TEXTS.stream()
                .filter(row::hasNonNull)
                .forEach(name -> document.put(name, row.path(name).asText()));
        LISTS.forEach(name -> document.put(
                name, row.path(name).valueStream().map(JsonNode::asText).toList()));
        return StoredLog.read(row.path("index").asText(), document);
    }
}
