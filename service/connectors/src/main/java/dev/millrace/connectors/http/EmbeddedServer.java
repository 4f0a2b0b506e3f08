package dev.millrace.connectors.http;

import dev.millrace.runtime.Failures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.eclipse.jetty.alpn.server.ALPNServerConnectionFactory;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.http2.server.HTTP2ServerConnectionFactory;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A small HTTP server with fixed paths, within limits of size, time, memory and connections. */
public final class EmbeddedServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedServer.class);
    private static final int OWN_THREADS = 3;
    private static final int ACCEPT_QUEUE = 1024;
    private static final long LAST_REPLIES_MILLIS = 2000;
    private static final long LAST_IDLE_MILLIS = 50;

    private final String name;
    private final ServerSettings settings;
    private final Map<String, Router.Route> routes = new HashMap<>();
    private IntConsumer statuses = status -> {};
    private Wording wording = (head, status, reason) -> Reply.text(status, reason);
    private boolean http2;
    private @Nullable ServerConnector connector;

    /** How a protocol words a refusal. */
    public interface Wording {
        Reply of(RequestHead head, int status, String reason);
    }

    /** Opens nothing. */
    public EmbeddedServer(String name, ServerSettings settings) {
        this.name = name;
        this.settings = settings;
        if (settings.health() != ServerSettings.Health.OFF) {
            Reply healthy = Reply.json(HttpStatus.OK_200, "{\"healthy\":true}");
            route(Router.HEALTH, List.of("GET", "HEAD"), call -> CompletableFuture.completedFuture(healthy));
        }
    }

    /** Adds a route, before the server starts. Other methods get 405. */
    public EmbeddedServer route(String path, List<String> methods, Endpoint endpoint) {
        routes.put(path, new Router.Route(methods, endpoint, null));
        return this;
    }

    /** Sets what answers every method on the paths that have no route. Call it before the start. */
    public EmbeddedServer otherwise(Endpoint endpoint) {
        return route(Router.ANY_PATH, List.of("GET", "HEAD", "POST", "PUT", "OPTIONS"), endpoint);
    }

    /** Adds a route, before the server starts. The handler gets authenticated POST requests, and keeps its own limits. */
    public EmbeddedServer stream(String path, Request.Handler handler) {
        routes.put(path, new Router.Route(List.of("POST"), null, handler));
        return this;
    }

    /** Makes the server speak HTTP/2 too, with or without TLS. Call it before the start. */
    public EmbeddedServer withHttp2() {
        http2 = true;
        return this;
    }

    /** Sets how refusals are worded. Call it before the start. */
    public EmbeddedServer refusing(Wording own) {
        wording = own;
        return this;
    }

    /** Adds a listener for the status of each reply except those of {@code /health}. Call it before the start. */
    public EmbeddedServer onReply(IntConsumer listener) {
        statuses = listener;
        return this;
    }

    public synchronized void start() throws IOException {
        // Nothing waits on a thread, so more threads than a few for each core would only take memory.
        int useful = 4 * Runtime.getRuntime().availableProcessors();
        QueuedThreadPool threads = new QueuedThreadPool(
                OWN_THREADS + Math.max(1, Math.min(settings.limits().threads(), useful)), 2);
        threads.setName(name + "-http");
        threads.setReservedThreads(0);
        Server server = new Server(threads);
        IdleConnections connections = new IdleConnections(settings.limits().connections());
        ServerConnector listening = connector(server, connections);
        server.addConnector(listening);
        server.addBean(new NetworkConnectionLimit(settings.limits().connections(), listening));
        OwnerShares shares = new OwnerShares(name, settings.limits().connections(), useful);
        server.setHandler(new GracefulHandler(
                new Router(new HashMap<>(routes), settings, connections, shares, statuses, wording)));
        server.setStopTimeout(LAST_REPLIES_MILLIS);
        try {
            server.start();
        } catch (Exception e) {
            stop(server);
            throw new IOException("cannot listen on port " + settings.port() + ": " + Failures.describe(e), e);
        }
        connector = listening;
        sweep(server, connections);
    }

    /** The port that it listens on, or will. */
    public synchronized int port() {
        return connector == null ? settings.port() : connector.getLocalPort();
    }

    /** Gives replies that are under way a moment, and frees the port. */
    @Override
    public synchronized void close() {
        if (connector != null) {
            stop(connector.getServer());
            connector = null;
        }
    }

    private ServerConnector connector(Server server, IdleConnections connections) throws IOException {
        HttpConfiguration configuration = new HttpConfiguration();
        configuration.setSendServerVersion(false);
        // Jetty would otherwise take a password in other letter case for the one it saw before on the connection.
        configuration.setHeaderCacheCaseSensitive(true);
        SslContextFactory.Server secure = null;
        Tls tls = settings.tls();
        if (tls != null) {
            secure = new SslContextFactory.Server();
            secure.setSslContext(tls.context());
            secure.setRenegotiationAllowed(false);
            configuration.addCustomizer(new SecureRequestCustomizer(false));
        }
        HttpConnectionFactory http = new HttpConnectionFactory(configuration);
        http.addEventListener(connections);
        List<ConnectionFactory> protocols = new ArrayList<>(List.of(http));
        if (http2) {
            HTTP2ServerConnectionFactory second = secure == null
                    ? new HTTP2CServerConnectionFactory(configuration)
                    : new HTTP2ServerConnectionFactory(configuration);
            second.addEventListener(connections);
            protocols.add(second);
            if (secure != null) {
                ALPNServerConnectionFactory choice = new ALPNServerConnectionFactory("h2", "http/1.1");
                choice.setDefaultProtocol(http.getProtocol());
                choice.addEventListener(connections);
                protocols.add(0, choice);
            }
        }
        ServerConnector listening = new ServerConnector(
                server,
                1,
                1,
                AbstractConnectionFactory.getFactories(secure, protocols.toArray(ConnectionFactory[]::new)));
        BindAddress bind = settings.bind();
        listening.setHost(bind == null ? null : bind.address().getHostAddress());
        listening.setPort(settings.port());
        listening.setAcceptQueueSize(ACCEPT_QUEUE);
        listening.setIdleTimeout(
                IdleConnections.PATIENCE.plus(settings.limits().timeout()).toMillis());
        listening.setShutdownIdleTimeout(LAST_IDLE_MILLIS);
        return listening;
    }

    private static void sweep(Server server, IdleConnections connections) {
        try {
            connections.sweep();
        } finally {
            server.getScheduler().schedule(() -> sweep(server, connections), 500, TimeUnit.MILLISECONDS);
        }
    }

    private void stop(Server server) {
        boolean interrupted = Thread.interrupted();
        try {
            server.stop();
        } catch (Exception e) {
            LOG.debug("The server of {} has stopped with requests unanswered", name, e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
