package dev.millrace.flowfiles.shippers;

import com.google.common.collect.Iterators;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.RequestMemory;
import dev.millrace.connectors.http.Tls;
import dev.millrace.connectors.shippers.HttpProtocol;
import dev.millrace.connectors.sockets.SocketListener;
import dev.millrace.connectors.sockets.SocketSettings;
import dev.millrace.connectors.sockets.SocketSettings.Protocol;
import dev.millrace.connectors.sockets.SocketSettings.Transport;
import dev.millrace.connectors.sockets.SocketTarget;
import dev.millrace.flowfiles.codec.Decoded;
import dev.millrace.flowfiles.http.AwaitedBatches;
import dev.millrace.flowfiles.http.ServerOptions;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Framing;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A source for syslog, plain lines or Beats. A connection's next events wait until its last ones are acknowledged. */
final class SocketSource implements Source<Event>, SocketTarget {
    private static final Logger LOG = LoggerFactory.getLogger(SocketSource.class);
    private static final int LARGEST_BATCH = 4096;

    private final PluginContext context;
    private final AwaitedBatches batches;
    private final SocketListener listener;
    private final AtomicBoolean stopping = new AtomicBoolean();
    private volatile int capacity = Inlet.USUAL_BATCH_SIZE;

    /** @param transports null for those that the protocol usually has */
    SocketSource(
            Options options,
            PluginContext context,
            int usualPort,
            Protocol protocol,
            @Nullable Set<Transport> transports) {
        this.context = context;
        Tls tls = transports == null ? ServerOptions.tls(options) : null;
        Path clientCa = tls == null
                ? null
                : options.parsed("ssl_client_ca_file", Path::of).orElse(null);
        if (transports == null && tls == null && options.has("ssl_client_ca_file")) {
            options.problem("ssl_client_ca_file", "needs ssl_certificate_file and ssl_key_file");
        }
        SocketSettings settings = new SocketSettings(
                protocol,
                transports == null ? SocketSettings.usualTransports(protocol, tls != null) : transports,
                ServerOptions.host(options, context),
                options.integer("port", usualPort, 0, 65_535),
                tls,
                clientCa,
                options.integer("max_connection_count", SocketSettings.USUAL_CONNECTIONS, 1, Integer.MAX_VALUE));
        batches = new AwaitedBatches(context.flow());
        listener = new SocketListener(context.flow(), settings, this, RequestMemory.SHARED);
    }

    /** The port that it listens on, which matters if the option is 0. */
    int port() {
        return listener.port();
    }

    @Override
    public void open() throws IOException {
        listener.drops().alsoCountIn(context.counter("messagesDropped"));
        listener.start();
        LOG.info("{} listens on port {}", context.flow(), port());
    }

    @Override
    public void run(Inlet<Event> inlet) throws InterruptedException {
        capacity = inlet.capacity();
        try (SocketListener listening = listener) {
            batches.run(inlet);
        }
    }

    /** The flow goes on taking events until the listener has passed on all that it has read. */
    @Override
    public void stop() {
        if (!stopping.getAndSet(true)) {
            Threads.daemon("stopping " + context.flow(), () -> {
                        listener.close();
                        batches.stop();
                    })
                    .start();
        }
    }

    @Override
    public String owner() {
        return RequestMemory.FLOW_FILES;
    }

    @Override
    public @Nullable String ownerOf(String key) {
        return null;
    }

    @Override
    public RawLog.Shipper shipper(String peer) {
        return new RawLog.Shipper(null, null, peer, List.of());
    }

    @Override
    public int largestLog(String owner) {
        return HttpProtocol.LARGEST_REQUEST;
    }

    @Override
    public void take(String owner, RawLog body, Framing framing) throws Refusal {
        try {
            // Only a batch is parsed at a time, since many short lines take far more memory as events than as bytes.
            Iterator<RawLog> logs = framing.split(body);
            while (logs.hasNext()) {
                Iterator<RawLog> batch = Iterators.limit(logs, Math.min(capacity, LARGEST_BATCH));
                Decoded decoded = ShippedEvents.read(batch, context.clock().millis(), bytes -> {});
                context.deadLetters().keep(decoded.malformed());
                if (!decoded.events().isEmpty()) {
                    batches.add(decoded.events()).get();
                }
            }
        } catch (IOException | ExecutionException e) {
            throw new Refusal(HttpStatus.SERVICE_UNAVAILABLE_503, Failures.describe(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal(HttpStatus.SERVICE_UNAVAILABLE_503, "The flow has stopped");
        }
    }
}
