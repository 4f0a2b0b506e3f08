package dev.millrace.connectors.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Hosts that fail in ways that a real node cannot be made to. */
class OpenSearchTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress("127.0.0.1", 0);

    private final List<HttpServer> servers = new ArrayList<>();
    private final List<String> paths = new CopyOnWriteArrayList<>();

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void anUnavailableHostHandsItsRequestOnAndIsThenAvoided() throws IOException {
        try (OpenSearch cluster = cluster(answering(503, "/down"), answering(200, "/up/"))) {
            for (int i = 0; i < 4; i++) {
                assertThat(cluster.request("GET", "/a", null).path("status").asInt())
                        .isEqualTo(200);
            }
        }
        assertThat(paths).containsExactly("/down/a", "/up/a", "/up/a", "/up/a", "/up/a");
    }

    @Test
    void aRefusalIsNotRepeatedOnAnotherHost() throws IOException {
        try (OpenSearch cluster = cluster(answering(400, ""), answering(400, ""))) {
            assertThatIOException()
                    .isThrownBy(() -> cluster.request("GET", "/a", null))
                    .withMessageContaining("400");
        }
        assertThat(paths).containsExactly("/a");
    }

    @Test
    void anInterruptEndsTheWaitForASilentHost() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, ANY_PORT.getAddress());
                OpenSearch cluster = cluster(URI.create("http://127.0.0.1:" + silent.getLocalPort()))) {
            FutureTask<Object> request = new FutureTask<>(() -> cluster.request("GET", "/", null));
            Thread sender = new Thread(request);
            sender.start();
            try (Socket accepted = silent.accept()) {
                assertThat(accepted.getInputStream().read()).isEqualTo('G');
                sender.interrupt();

                assertThat(request)
                        .failsWithin(Duration.ofSeconds(30))
                        .withThrowableThat()
                        .withCauseInstanceOf(IOException.class);
            }
        }
    }

    private static OpenSearch cluster(URI... hosts) throws IOException {
        return new OpenSearch(new OpenSearchSettings(List.of(hosts), null, null, null));
    }

    private URI answering(int status, String prefix) throws IOException {
        HttpServer server = HttpServer.create(ANY_PORT, 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                paths.add(exchange.getRequestURI().getPath());
                byte[] body = ("{\"status\":" + status + "}").getBytes(UTF_8);
                exchange.sendResponseHeaders(status, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
        servers.add(server);
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + prefix);
    }
}
