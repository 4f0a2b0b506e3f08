package dev.millrace.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.embedded.EmbeddedOpenSearch;
import dev.millrace.embedded.Ports;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** OpenSearch with its ingest modules, fed through {@code _bulk}. */
public final class PeerNode implements AutoCloseable {
    public static final int LOGS_PER_BULK = 2_000;

    private static final Path BUILD = Bench.HOME.resolve("benchmarks/peer/target");
    private static final List<String> MODULES = List.of(
            "org.opensearch.ingest.common.IngestCommonPlugin",
            "org.opensearch.ingest.useragent.IngestUserAgentPlugin",
            "org.opensearch.painless.PainlessPlugin");

    private final EmbeddedOpenSearch node;
    private final Http http;

    public PeerNode(Bench bench) throws IOException, InterruptedException {
        node = new EmbeddedOpenSearch(
                        bench.scratch("opensearch"), Ports.pickPair(), BUILD.resolve("dependency"), MODULES)
                .start();
        http = new Http(node.address(), Map.of());
    }

    /** A JVM with the same jars, for running a pipeline without HTTP. */
    public static Contender contender(Bench bench) throws IOException {
        return new Contender(bench, BUILD.resolve("classes") + File.pathSeparator + BUILD.resolve("dependency/*"));
    }

    public URI address() {
        return node.address();
    }

    public Http http() {
        return http;
    }

    public ProcessHandle process() {
        return node.jvm().process().toHandle();
    }

    public static List<byte[]> bulks(List<String> lines) {
        return Load.bodies(lines, LOGS_PER_BULK, logs -> bulk(logs.map(PeerNode::asMessage)));
    }

    /** Sends logs through the pipeline of that name into the index of that name, over two connections. */
    public void send(String name, List<byte[]> bulks, int logs) throws Exception {
        Load.send(logs / LOGS_PER_BULK, 2, number -> send(name, bulks.get(number % bulks.size())));
    }

    /** The same, for logs that are made as they are needed. One that is JSON is the document as it is. */
    public void send(String name, Supplier<String> lines, int logs) throws Exception {
        Load.send(logs / LOGS_PER_BULK, 2, number -> {
            String bulk;
            synchronized (lines) {
                bulk = bulk(Stream.generate(lines)
                        .limit(LOGS_PER_BULK)
                        .map(line -> line.startsWith("{") ? line : asMessage(line)));
            }
            send(name, bulk.getBytes(UTF_8));
        });
    }

    /** Gives -1 for an index that has just been created, and refuses searches for a moment. */
    public long count(String indexes, String query) throws InterruptedException {
        try {
            return http.get("/" + indexes + "/_count?q=" + URLEncoder.encode(query, UTF_8))
                    .path("count")
                    .asLong();
        } catch (IOException starting) {
            return -1;
        }
    }

    /** Merges each index into one segment, and gives their size without replicas. */
    public long mergedBytes(String indexes) throws IOException, InterruptedException {
        for (String step : List.of("_forcemerge?max_num_segments=1", "_refresh", "_flush")) {
            http.json("POST", "/" + indexes + "/" + step, "");
        }
        return http.get("/" + indexes + "/_segments").findValues("size_in_bytes").stream()
                .mapToLong(JsonNode::asLong)
                .sum();
    }

    private void send(String name, byte[] bulk) throws IOException, InterruptedException {
        String path = "/" + name + "/_bulk?filter_path=errors,items.*.error&pipeline=" + name;
        JsonNode reply = http.send("POST", path, "application/x-ndjson", bulk);
        Bench.check(!reply.path("errors").asBoolean(true), "OpenSearch refused a log: " + reply.at("/items/0"));
    }

    private static String bulk(Stream<String> documents) {
        return documents.map(document -> "{\"index\":{}}\n" + document + "\n").collect(Collectors.joining());
    }

    private static String asMessage(String line) {
        return Load.message(line).toString();
    }

    @Override
    public void close() {
        node.jvm().kill();
    }
}
