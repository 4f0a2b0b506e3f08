package dev.millrace.server.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import dev.millrace.embedded.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.function.IORunnable;

/** Stands in front of a real OpenSearch on loopback, for the faults that it cannot be made to produce. */
public final class Proxy implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Reply(int status, byte[] body) {}

    /** A request, which can be passed on as it is or with another body. */
    record Call(HttpExchange exchange, byte[] body, URI upstream, AtomicLong operations) {
        boolean isBulk() {
            return exchange.getRequestURI().getPath().equals("/_bulk");
        }

        boolean isSearch() {
            return exchange.getRequestURI().getPath().endsWith("/_search");
        }

        Reply forward() throws IOException, InterruptedException {
            return forward(body);
        }

        Reply forward(byte[] otherBody) throws IOException, InterruptedException {
            HttpResponse<byte[]> response = HTTP.send(request(otherBody), HttpResponse.BodyHandlers.ofByteArray());
            if (isBulk() && response.statusCode() == 200) {
                operations.addAndGet(operationsIn(otherBody));
            }
            return new Reply(response.statusCode(), response.body());
        }

        private HttpRequest request(byte[] otherBody) {
            return HttpRequest.newBuilder(
                            URI.create(upstream + exchange.getRequestURI().toString()))
                    .header("Content-Type", isBulk() ? "application/x-ndjson" : "application/json")
                    .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(otherBody))
                    .build();
        }

        private static long operationsIn(byte[] bulk) {
            return new String(bulk, ISO_8859_1)
                    .lines()
                    .filter(line -> line.startsWith("{\"index\":{") || line.startsWith("{\"delete\":{"))
                    .count();
        }
    }

    /** What becomes of a request. A throw closes the connection without a reply. */
    @FunctionalInterface
    public interface Behaviour {
        Behaviour FAITHFUL = Call::forward;
        Behaviour AWAY = call -> {
            throw new IOException("Away");
        };

        /** The action runs once OpenSearch has applied a bulk, and before its sender hears of it. */
        static Behaviour afterEachBulk(IORunnable action) {
            return call -> {
                Reply reply = call.forward();
                if (call.isBulk()) {
                    action.run();
                }
                return reply;
            };
        }

        Reply answer(Call call) throws IOException, InterruptedException;
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong bulks = new AtomicLong();
    private final AtomicLong operations = new AtomicLong();
    private volatile Behaviour behaviour = Behaviour.FAITHFUL;

    public Proxy(URI upstream) throws IOException {
        this(upstream, HttpServer.create());
    }

    Proxy(URI upstream, HttpServer unbound) throws IOException {
        server = unbound;
        server.bind(new InetSocketAddress(Ports.LOOPBACK, 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> handle(exchange, upstream));
        server.start();
    }

    public URI address() {
        String scheme = server instanceof HttpsServer ? "https" : "http";
        return URI.create(
                scheme + "://" + Ports.LOOPBACK + ":" + server.getAddress().getPort());
    }

    public void behave(Behaviour other) {
        behaviour = other;
    }

    /** How many bulk requests have arrived. */
    long bulks() {
        return bulks.get();
    }

    /** How many writes and deletes were in the bulks that OpenSearch took. */
    long operations() {
        return operations.get();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange, URI upstream) throws IOException {
        Call call = new Call(exchange, exchange.getRequestBody().readAllBytes(), upstream, operations);
        if (call.isBulk()) {
            bulks.incrementAndGet();
        }
        try {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            if (behaviour == Behaviour.FAITHFUL && call.isSearch()) {
                stream(call);
            } else {
                Reply reply = behaviour.answer(call);
                exchange.sendResponseHeaders(reply.status(), reply.body().length == 0 ? -1 : reply.body().length);
                exchange.getResponseBody().write(reply.body());
            }
            exchange.close();
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    /** Many large pages at once would not fit in this JVM. */
    private static void stream(Call call) throws IOException, InterruptedException {
        HttpResponse<InputStream> response =
                HTTP.send(call.request(call.body()), HttpResponse.BodyHandlers.ofInputStream());
        try (InputStream page = response.body()) {
            call.exchange()
                    .sendResponseHeaders(
                            response.statusCode(),
                            response.headers()
                                    .firstValueAsLong("Content-Length")
                                    .orElse(0));
            page.transferTo(call.exchange().getResponseBody());
        }
    }
}
