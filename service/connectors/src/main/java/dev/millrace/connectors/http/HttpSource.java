package dev.millrace.connectors.http;

import dev.millrace.connectors.codec.Decoded;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.eclipse.jetty.http.HttpStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@code http} source. It answers 200 once the events of a request are acknowledged. */
public final class HttpSource implements Source<Event> {
    private static final Logger LOG = LoggerFactory.getLogger(HttpSource.class);
    private static final int DEFAULT_PORT = 2021;
    private static final String DEFAULT_PATH = "/log/ingest";
    private static final Map<Integer, String> COUNTERS = Map.of(
            HttpStatus.OK_200, "successRequests",
            HttpStatus.BAD_REQUEST_400, "badRequests",
            HttpStatus.REQUEST_TIMEOUT_408, "requestTimeouts",
            HttpStatus.PAYLOAD_TOO_LARGE_413, "requestsTooLarge",
            HttpStatus.TOO_MANY_REQUESTS_429, "requestsRejected",
            HttpStatus.INTERNAL_SERVER_ERROR_500, "internalServerError");

    private final PluginContext context;
    private final String path;
    private final RequestEvents reader;
    private final AwaitedBatches batches;
    private final EmbeddedServer server;

    HttpSource(Options options, PluginContext context) {
        this.context = context;
        ServerSettings settings = ServerSettings.read(options, context, DEFAULT_PORT, false);
        path = options.parsed("path", HttpSource::path, DEFAULT_PATH);
        reader = new RequestEvents(options, settings.limits().requestBytes(), context.clock());
        batches = new AwaitedBatches(context.flow());
        server = new EmbeddedServer(context.flow(), settings);
    }

    /** The port that it listens on, which matters if the option is 0. */
    public int port() {
        return server.port();
    }

    @Override
    public void open() throws IOException {
        LongAdder received = context.counter("requestsReceived");
        Map<Integer, LongAdder> byStatus = new HashMap<>();
        COUNTERS.forEach((status, name) -> byStatus.put(status, context.counter(name)));
        server.route(path, List.of("POST"), this::ingest)
                .onReply(status -> {
                    received.increment();
                    Optional.ofNullable(byStatus.get(status)).ifPresent(LongAdder::increment);
                })
                .start();
        LOG.info("{} listens on port {}, at {}", context.flow(), port(), path);
    }

    @Override
    public void run(Inlet<Event> inlet) throws InterruptedException {
        try (server) {
            batches.run(inlet);
        }
    }

    @Override
    public void stop() {
        batches.stop();
    }

    @Override
    public Optional<String> problem() {
        return Optional.empty();
    }

    private CompletableFuture<Reply> ingest(Call call) throws IOException {
        Decoded decoded = reader.read(call);
        if (decoded.events().isEmpty()) {
            return CompletableFuture.completedFuture(Reply.OK);
        }
        context.deadLetters().keep(decoded.malformed());
        CompletableFuture<Void> acknowledged = batches.add(decoded.events());
        CompletableFuture<Reply> reply = acknowledged.thenApply(none -> Reply.OK);
        reply.whenComplete((given, timedOut) -> acknowledged.cancel(false));
        return reply;
    }

    /** Reads a path option. */
    public static String path(String text) {
        if (!text.startsWith("/")) {
            throw new IllegalArgumentException("must begin with \"/\"");
        }
        return text;
    }
}
