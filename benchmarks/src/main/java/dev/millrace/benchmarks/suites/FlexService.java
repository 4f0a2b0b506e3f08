package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Children;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.Http;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.connectors.duckdb.Literals;
import dev.millrace.connectors.duckdb.Sessions;
import dev.millrace.embedded.EmbeddedKafka;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;

/** The real service, with a Kafka topic for each of some indexes. The topic, the source and the index share a name. */
final class FlexService implements AutoCloseable {
    static final Format JSON = new Format(Format.resource("formats.yaml").path(0));

    private static final String INDEXES = "/api/v1/logs/config/indexes";
    private static final long READER_BYTES = 256 << 20;

    /** @param flex whether it is Flex only, or else in OpenSearch only */
    record Index(String name, Format format, boolean flex) {}

    record Stored(long logs, long bytes) {
        double bytesPerLog() {
            return (double) bytes / logs;
        }
    }

    final RunningService service;
    final Children duckDb;

    private final EmbeddedKafka kafka;
    private final Admin admin;
    private final Sessions footers;
    private final Map<Index, Long> sent = new HashMap<>();

    /** Logs without a source go to {@code main}, which is Flex only. */
    FlexService(Bench bench, EmbeddedKafka kafka, URI openSearch, List<Index> indexes) throws Exception {
        String topics = indexes.stream()
                .map(index -> "{name: %1$s, source: %1$s, create: true}".formatted(index.name()))
                .collect(Collectors.joining(", "));
        this.kafka = kafka;
        service = RunningService.server(
                bench, kafka.address(), openSearch, "kafka: {partitions: 2, topics: [" + topics + "]}");
        duckDb = new Children(service.process());
        admin = Admin.create(Map.of("bootstrap.servers", kafka.address()));
        footers = new Sessions(bench.scratch("footers"), READER_BYTES, 0);
        api().json("PUT", INDEXES + "/main", settings("-source:*", true));
        for (Index index : indexes) {
            String query = "source:" + index.name();
            ObjectNode pipeline = index.format().ours().put("name", index.name());
            pipeline.putObject("filter").put("query", query);
            api().json("POST", "/api/v1/logs/config/pipelines", pipeline);
            api().json("POST", INDEXES, settings(query, index.flex()).put("name", index.name()));
        }
    }

    Http api() {
        return service.api();
    }

    /** Returns when the logs are stored. It asks Kafka, since a query would add to the CPU time that is being measured. */
    void send(Index index, Supplier<String> logs, int count) throws Exception {
        Feed.produce(kafka.address(), index.name(), logs, count);
        long expected = sent.merge(index, (long) count, Long::sum);
        for (long stored = committed(index); stored < expected; stored = committed(index)) {
            long before = stored;
            Bench.await("more logs in " + index.name(), Duration.ofMillis(250), () -> committed(index) > before);
        }
    }

    /** The last fresh files are merged after a quiet minute. */
    Stored awaitMerged(Index index) throws Exception {
        long expected = sent.getOrDefault(index, 0L);
        Bench.await(
                index.name() + " to be merged",
                Duration.ofSeconds(1),
                () -> merged(index).logs() >= expected);
        Stored merged = merged(index);
        Bench.check(merged.logs() == expected, "The files of " + index.name() + " hold " + merged.logs() + " logs");
        return merged;
    }

    /** Waits until the merges that are due have been made. */
    void awaitIdle() throws Exception {
        Bench.await("DuckDB to be idle", Duration.ZERO, () -> {
            double before = duckDb.cpuSeconds();
            Thread.sleep(2_500);
            return duckDb.cpuSeconds() - before < 0.25;
        });
    }

    long count(Index index, String query) throws IOException, InterruptedException {
        return new Question("Count", Question.AGGREGATE, query, Question.COUNT)
                .ask(api(), index.name(), 0, System.currentTimeMillis())
                .at("/0/computes/c0")
                .asLong();
    }

    void printMemory() throws IOException {
        Table table = new Table("Peak resident memory", "MB");
        Cpu.peakMegabytes(service.process()).ifPresent(peak -> table.row("The service, with its 512 MB heap", peak));
        table.row("The largest DuckDB process", duckDb.largestMegabytes());
        table.row("All DuckDB processes at once", duckDb.togetherMegabytes());
    }

    @Override
    public void close() {
        duckDb.close();
        footers.close();
        admin.close();
        service.close();
    }

    private long committed(Index index) throws Exception {
        long logs = 0;
        for (GroupListing group : admin.listGroups().all().get()) {
            logs +=
                    admin
                            .listConsumerGroupOffsets(group.groupId())
                            .partitionsToOffsetAndMetadata()
                            .get()
                            .entrySet()
                            .stream()
                            .filter(offset -> offset.getKey().topic().equals(index.name()))
                            .mapToLong(offset -> offset.getValue().offset())
                            .sum();
        }
        return logs;
    }

    private Stored merged(Index index) throws IOException {
        List<Path> files = List.of(service.data().resolve("flex"));
        for (String level : List.of("org=*", "index=" + index.name(), "day=*", "*.parquet")) {
            files = within(files, level);
        }
        if (files.isEmpty()) {
            return new Stored(0, 0);
        }
        long bytes = 0;
        for (Path file : files) {
            bytes += Files.size(file);
        }
        String count = "SELECT count(*) FROM read_parquet(" + Literals.paths(files) + ")";
        long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
        return new Stored(
                footers.use(deadline, ReadMemory.unlimited(), session -> session.value(count))
                        .asLong(),
                bytes);
    }

    private static List<Path> within(List<Path> folders, String glob) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path folder : folders) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
                entries.forEach(found::add);
            }
        }
        return found;
    }

    private static ObjectNode settings(String query, boolean flex) {
        ObjectNode index = JsonNodeFactory.instance
                .objectNode()
                .put("num_retention_days", flex ? 0 : 15)
                .put("num_flex_logs_retention_days", flex ? 30 : 0);
        index.putObject("filter").put("query", query);
        return index;
    }
}
