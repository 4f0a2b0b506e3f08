package dev.millrace.connectors.opensearch.logs;

import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchSettings;
import dev.millrace.embedded.EmbeddedOpenSearch;
import dev.millrace.embedded.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** One real node for all the tests of a JVM, stopped when that ends. */
public final class TestNode {
    private static OpenSearch connection;
    private static URI address;

    private TestNode() {}

    public static URI address() {
        connection();
        return address;
    }

    public static synchronized OpenSearch connection() {
        if (connection == null) {
            try {
                Path home = Files.createTempDirectory(Path.of("target"), "opensearch");
                EmbeddedOpenSearch node = new EmbeddedOpenSearch(home, Ports.pickPair());
                Runtime.getRuntime().addShutdownHook(new Thread(node::close));
                address = node.start().address();
                connection = new OpenSearch(OpenSearchSettings.of(address));
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
        return connection;
    }
}
