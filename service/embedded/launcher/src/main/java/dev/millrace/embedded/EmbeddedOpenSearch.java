package dev.millrace.embedded;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A real OpenSearch node, by default a cluster of its own. It has no authentication, so it listens on loopback only. */
public final class EmbeddedOpenSearch implements AutoCloseable {
    private static final List<String> HEAP_OPTIONS = List.of("-Xms1g", "-Xmx1g", "-XX:+UseParallelGC");
    private static final List<String> SINGLE_NODE = List.of("discovery.type=single-node", "transport.port=0");
    private static final List<String> JVM_OPTIONS = List.of(
            "-Dlog4j2.level=WARN",
            "-Dlog4j2.disable.jmx=true",
            "-Dio.netty.noUnsafe=true",
            "-Dio.netty.noKeySetOptimization=true");

    private final Path home;
    private final int port;
    private final ChildJvm jvm;

    /** @param settings further node settings, each {@code key=value} */
    public EmbeddedOpenSearch(Path home, int port, String... settings) {
        this(home, port, ChildJvm.jarsOf("opensearch"), List.of(settings));
    }

    /** A node from other jars. Its arguments are settings, or the class names of further modules among those jars. */
    public EmbeddedOpenSearch(Path home, int port, Path jars, List<String> arguments) {
        this(home, port, jars, HEAP_OPTIONS, concat(SINGLE_NODE, arguments));
    }

    EmbeddedOpenSearch(Path home, int port, Path jars, List<String> jvmOptions, List<String> arguments) {
        this.home = home.toAbsolutePath();
        this.port = port;
        List<String> program = new ArrayList<>(List.of(
                "dev.millrace.embedded.opensearch.OpenSearchMain",
                "path.home=" + this.home,
                "network.host=" + Ports.LOOPBACK,
                "http.port=" + port,
                // Percentages would block a large disk that has room to spare; the intake guards the disk instead.
                "cluster.routing.allocation.disk.threshold_enabled=false",
                // This breaker counts garbage as use under any collector but G1.
                "indices.breaker.total.use_real_memory=false"));
        program.addAll(arguments);
        jvm = new ChildJvm(
                "OpenSearch", jars, concat(jvmOptions, JVM_OPTIONS), program, this.home.resolve("opensearch.log"));
    }

    public URI address() {
        return Ports.http(port);
    }

    /** Starts the node and waits until its indexes can be used. */
    public EmbeddedOpenSearch start() throws IOException, InterruptedException {
        launch();
        awaitHealthy();
        return this;
    }

    void launch() throws IOException {
        Files.createDirectories(home.resolve("config"));
        jvm.start();
    }

    void awaitHealthy() throws IOException, InterruptedException {
        jvm.awaitReady(this::isHealthy);
    }

    public ChildJvm jvm() {
        return jvm;
    }

    @Override
    public void close() {
        jvm.close();
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private boolean isHealthy() {
        try {
            URI health = address().resolve("/_cluster/health?wait_for_status=yellow&timeout=1s");
            return ((HttpURLConnection) health.toURL().openConnection()).getResponseCode() == HttpURLConnection.HTTP_OK;
        } catch (IOException e) {
            return false;
        }
    }
}
