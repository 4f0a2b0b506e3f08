package dev.millrace.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.embedded.Ports;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicLong;

/** Stands where OpenSearch would, to show the service's own speed: it counts bulk writes and throws them away. */
public final class DiscardingEndpoint implements AutoCloseable {
    private static final String CREATED = "{\"index\":{\"status\":201}}";
    private static final String ACKNOWLEDGED = "{\"acknowledged\":true}";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(Ports.LOOPBACK, 0), 0);
    private final AtomicLong documents = new AtomicLong();

    public DiscardingEndpoint() throws IOException {
        server.createContext(
                "/", exchange -> reply(exchange, exchange.getRequestMethod().equals("GET") ? "{}" : ACKNOWLEDGED));
        server.createContext("/_bulk", this::discard);
        server.start();
    }

    public URI address() {
        return Ports.http(server.getAddress().getPort());
    }

    public long documents() {
        return documents.get();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void discard(HttpExchange exchange) throws IOException {
        byte[] buffer = new byte[1 << 16];
        int lines = 0;
        for (int read; (read = exchange.getRequestBody().read(buffer)) >= 0; ) {
            for (int at = 0; at < read; at++) {
                lines += buffer[at] == '\n' ? 1 : 0;
            }
        }
        reply(
                exchange,
                "{\"errors\":false,\"items\":[" + String.join(",", Collections.nCopies(lines / 2, CREATED)) + "]}");
        documents.addAndGet(lines / 2);
    }

    private static void reply(HttpExchange exchange, String json) throws IOException {
        byte[] body = json.getBytes(UTF_8);
        try (exchange) {
            exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
