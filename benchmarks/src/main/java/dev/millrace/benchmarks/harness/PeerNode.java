package dev.millrace.benchmarks.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.embedded.EmbeddedOpenSearch;
import dev.millrace.embedded.Ports;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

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
        return Load.bodies(
                lines,
                LOGS_PER_BULK,
                logs -> logs.map(line -> "{\"index\":{}}\n" + Load.message(line) + "\n")
                        .collect(Collectors.joining()));
    }

    /** Sends logs through the pipeline of that name into the index of that name, over two connections. */
    public void send(String name, List<byte[]> bulks, int logs) throws Exception {
        String path = "/" + name + "/_bulk?filter_path=errors&pipeline=" + name;
        Load.send(logs / LOGS_PER_BULK, 2, number -> {
            JsonNode reply = http.send("POST", path, "application/x-ndjson", bulks.get(number % bulks.size()));
            Bench.check(!reply.path("errors").asBoolean(true), "OpenSearch refused logs of a bulk");
        });
    }

    @Override
    public void close() {
        node.jvm().kill();
    }
}
