package dev.millrace.connectors.duckdb;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Preconditions;
import dev.millrace.runtime.reading.ParsedSize;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The service's end of a {@link Worker}, which holds one database at a time. Only {@link #kill} is safe on any thread. */
public final class Session {
    static final String SCAN = "millrace_scan";
    static final String CALL = "millrace_call";

    /** What a worker may take beyond DuckDB's share: its JVM, and DuckDB's buffers. */
    static final long OVERHEAD_BYTES = 384L << 20;

    private static final int MAX_THREADS = 4;
    private static final int MAX_RESULT_ROW_BYTES = 8 << 20;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path folder;
    private final Process process;
    private final Wire wire;
    private final List<String> settings;
    private final List<TableFeed> feeds = new ArrayList<>();
    private final Map<Integer, TableFeed.Pages> scans = new HashMap<>();
    private final List<Function<String, @Nullable String>> functions = new ArrayList<>();
    private boolean sealed;
    private ReadMemory memory = ReadMemory.unlimited();
    private boolean inCommand;

    /** Whether the last work has left its database open. */
    private boolean leftOpen;

    Session(Path scratch, long memoryBytes, long diskBytes) throws IOException {
        folder = Files.createTempDirectory(Files.createDirectories(scratch), "worker")
                .toAbsolutePath();
        ProcessBuilder worker = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx160m",
                        "-Xms48m",
                        // A page of rows must fit in a survivor space, or each one leads to a full collection.
                        "-Xmn32m",
                        "-XX:SurvivorRatio=4",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+DisplayVMOutputToStderr",
                        "-Xlog:disable",
                        "-XX:ErrorFile=" + folder.resolve("crash.log"),
                        "-XX:-CreateCoredumpOnCrash",
                        "-Duser.timezone=UTC",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Worker.class.getName(),
                        folder.toString(),
                        Long.toString(memoryBytes + OVERHEAD_BYTES))
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        worker.environment().keySet().retainAll(List.of("LANG", "LC_ALL"));
        worker.environment().put("TZ", "UTC");
        process = worker.start();
        wire = new Wire(process.getInputStream(), process.getOutputStream());
        settings = List.of(
                "threads",
                "1",
                "memory_limit",
                memoryBytes + "B",
                "temp_directory",
                folder.resolve("spill").toString(),
                "max_temp_directory_size",
                diskBytes + "B",
                "autoinstall_known_extensions",
                "false",
                "autoload_known_extensions",
                "false");
    }

    /** @param used whether a database that was left open will do */
    void open(ReadMemory ofQuery, boolean used) throws IOException {
        memory = ofQuery;
        if (leftOpen && used) {
            return;
        }
        if (leftOpen) {
            start(Wire.CLOSE);
            finish(row -> {});
        }
        start(Wire.OPEN).writeTexts(settings);
        finish(row -> {});
        sealed = false;
        execute("SET errors_as_json = true; SET TimeZone = 'UTC'; SET Calendar = 'gregorian'");
    }

    /** Lets the queries that follow use several cores. The order of their rows, and so of their sums, is then not fixed. */
    public void useThreads() throws IOException {
        execute("SET threads = " + Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()));
    }

    /** Puts settings, the network and all other files out of reach. A user's SQL may be bound or run only after this. */
    public void seal(Collection<Path> readable) throws IOException {
        execute("SET allowed_paths = " + Literals.paths(readable)
                + "; SET enable_external_access = false; SET lock_configuration = true");
        sealed = true;
    }

    /** Returns a way to write a call of the function, given the SQL of its argument. It is not called for NULL. */
    public UnaryOperator<String> add(Function<String, @Nullable String> function) {
        int number = functions.size();
        functions.add(function);
        return argument -> CALL + "(" + number + ", " + argument + ")";
    }

    /** Returns what to write after {@code FROM} to read the feed. Its columns are {@code c0}, {@code c1} and so on. */
    public String add(TableFeed feed) throws IOException {
        start(Wire.TABLE).out.writeLong(feed.size());
        wire.writeTexts(feed.types().stream().map(Enum::name).toList());
        finish(row -> {});
        feeds.add(feed);
        return SCAN + "(" + (feeds.size() - 1) + ")";
    }

    public void execute(String sql) throws IOException {
        query(sql, List.of(), List.of(), row -> {});
    }

    /** The one value of a query of the service's own. */
    public JsonNode value(String sql, String... parameters) throws IOException {
        List<byte[]> rows = new ArrayList<>();
        query(sql, List.of(parameters), List.of("value"), rows::add);
        memory.reserve(ParsedSize.of(rows.get(0)));
        return JSON.readTree(rows.get(0)).path("value");
    }

    /** The names and types of a query's columns, in turn. It reads no rows. */
    public List<String> bind(String sql) throws IOException {
        Preconditions.checkState(sealed, "The database is not sealed");
        start(Wire.BIND).writeText(sql);
        return finish(row -> {});
    }

    /** @param rows gets each as a JSON object, with the given names for its columns */
    public void query(String sql, List<String> parameters, List<String> names, Consumer<byte[]> rows)
            throws IOException {
        start(Wire.QUERY).writeText(sql);
        wire.writeTexts(parameters);
        wire.writeTexts(names);
        wire.out.writeInt(sealed ? MAX_RESULT_ROW_BYTES : Integer.MAX_VALUE);
        finish(rows);
    }

    /**
     * Drops the database, and returns whether the worker is fit for more work.
     *
     * @param leaveOpen whether to keep the database instead, if it holds little memory
     */
    boolean reset(boolean leaveOpen) {
        feeds.clear();
        scans.clear();
        functions.clear();
        try {
            if (inCommand) {
                return false;
            }
            leftOpen = leaveOpen && isLeanAfter(Wire.FORGET_TABLES);
            return leftOpen || isLeanAfter(Wire.CLOSE);
        } catch (IOException | DuckDbException e) {
            return false;
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void kill() {
        process.toHandle().destroyForcibly();
    }

    void discard() {
        process.destroyForcibly().onExit().join();
        Watchdog.delete(folder);
    }

    private boolean isLeanAfter(int command) throws IOException {
        start(command);
        return Boolean.parseBoolean(finish(row -> {}).get(0));
    }

    private Wire start(int command) throws IOException {
        inCommand = true;
        wire.out.write(command);
        return wire;
    }

    private List<String> finish(Consumer<byte[]> rows) throws IOException {
        wire.out.flush();
        try {
            while (true) {
                int tag = wire.in.readUnsignedByte();
                inCommand = tag != Wire.DONE && tag != Wire.ERROR;
                switch (tag) {
                    case Wire.ROW -> passRow(rows);
                    case Wire.FETCH -> feed(wire.in.readInt(), wire.in.readInt(), wire.readTexts());
                    case Wire.CALL -> call(wire.in.readInt(), wire.in.readInt());
                    case Wire.ERROR -> throw failure(wire.readText());
                    case Wire.DONE -> {
                        return wire.readTexts();
                    }
                    default -> throw new EOFException("DuckDB's process crashed");
                }
            }
        } catch (IOException e) {
            if (endedForMemory()) {
                throw new DuckDbException("Out of memory", true, -1);
            }
            throw process.isAlive()
                    ? e
                    : new IOException("DuckDB's process ended with status " + process.exitValue(), e);
        }
    }

    private void passRow(Consumer<byte[]> rows) throws IOException {
        int length = wire.in.readInt();
        memory.reserve(length);
        byte[] row = new byte[length];
        wire.in.readFully(row);
        rows.accept(row);
        memory.release(length);
    }

    private boolean endedForMemory() {
        try {
            return process.waitFor(1, TimeUnit.SECONDS) && process.exitValue() == Wire.OUT_OF_MEMORY;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void feed(int scan, int table, List<String> columns) throws IOException {
        TableFeed.Pages pages = scans.get(scan);
        if (pages == null) {
            pages = feeds.get(table).scan(columns.stream().map(Integer::valueOf).toList());
            scans.put(scan, pages);
        }
        EncodedRows page = pages.nextPage();
        wire.out.writeInt(page.size());
        page.writeTo(wire.out);
        pages.passedOn();
        if (page.size() == 0) {
            scans.remove(scan);
        }
        wire.out.flush();
    }

    /** The answers wait until all texts are read, since the worker reads nothing before it has written them. */
    private void call(int number, int texts) throws IOException {
        EncodedRows answers = new EncodedRows(Long.BYTES * texts);
        for (int i = 0; i < texts; i++) {
            String text = wire.readText();
            // A user's SQL can call any number.
            answers.text(
                    number >= 0 && number < functions.size()
                            ? functions.get(number).apply(text)
                            : null);
        }
        answers.writeTo(wire.out);
        wire.out.flush();
    }

    private static DuckDbException failure(String message) {
        try {
            JsonNode error = JSON.readTree(message.substring(Math.max(0, message.indexOf("{\"exception_type\""))));
            return new DuckDbException(
                    error.path("exception_message").asText(message),
                    error.path("exception_type").asText().equals("Out of Memory"),
                    error.path("position").asLong(-1));
        } catch (JsonProcessingException plainText) {
            return new DuckDbException(message, message.contains("Out of Memory Error"), -1);
        }
    }
}
