package dev.millrace.server.testing;

import dev.millrace.embedded.EmbeddedKafka;
import dev.millrace.embedded.EmbeddedOpenSearch;
import dev.millrace.embedded.Ports;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** One real Kafka and one real OpenSearch for all the tests of a JVM. They end with it. */
public final class Backends {
    private static final Path HOME = TemporaryFolders.create("backends");
    public static final EmbeddedKafka KAFKA = new EmbeddedKafka(HOME.resolve("kafka"), Ports.pickPair());
    public static final EmbeddedOpenSearch OPENSEARCH =
            new EmbeddedOpenSearch(HOME.resolve("opensearch"), Ports.pickPair());

    static {
        ExecutorService starters = Executors.newCachedThreadPool();
        try {
            for (Future<?> start : List.of(starters.submit(KAFKA::start), starters.submit(OPENSEARCH::start))) {
                start.get();
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        } finally {
            starters.shutdown();
        }
    }

    private Backends() {}
}
