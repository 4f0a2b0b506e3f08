package dev.millrace.connectors.http;

import dev.millrace.runtime.Claim;
import dev.millrace.runtime.Failures;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Judges a request by its head, before any of its body is read, and writes every reply. */
final class Router extends Handler.Abstract {
    static final String HEALTH = "/health";
    static final String ANY_PATH = "*";

    private static final Logger LOG = LoggerFactory.getLogger(Router.class);

    /** It has an endpoint or else, for calls that talk back and forth, a handler. */
    record Route(List<String> methods, @Nullable Endpoint endpoint, Request.@Nullable Handler stream) {}

    private final Map<String, Route> routes;
    private final ServerSettings settings;
    private final IdleConnections connections;
    private final OwnerShares shares;
    private final IntConsumer statuses;
    private final EmbeddedServer.Wording wording;
    private final AtomicLong unanswered = new AtomicLong();

    Router(
            Map<String, Route> routes,
            ServerSettings settings,
            IdleConnections connections,
            OwnerShares shares,
            IntConsumer statuses,
            EmbeddedServer.Wording wording) {
        this.wording = wording;
        this.routes = routes;
        this.settings = settings;
        this.connections = connections;
        this.shares = shares;
        this.statuses = statuses;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        Connection connection = request.getConnectionMetaData().getConnection();
        String path = request.getHttpURI().getDecodedPath();
        connections.requestBegins(connection);
        CompletableFuture<Reply> reply;
        try {
            Route route = admit(request, path, response, unanswered.incrementAndGet());
            if (route.stream() != null) {
                unanswered.decrementAndGet();
                connections.requestEnds(connection);
                return route.stream().handle(request, response, callback);
            }
            Endpoint endpoint = Objects.requireNonNull(route.endpoint());
            endpoint.admit(Call.headOf(request));
            reply = exchange(request, endpoint);
        } catch (Refusal e) {
            reply = CompletableFuture.failedFuture(e);
        }
        reply.exceptionally(failure -> explain(request, failure)).thenAccept(answer -> {
            unanswered.decrementAndGet();
            connections.requestEnds(connection);
            if (!HEALTH.equals(path)) {
                statuses.accept(answer.status());
            }
            if (answer.hangsUp()) {
                callback.failed(new Request.Handler.AbortException());
                return;
            }
            response.setStatus(answer.status());
            if (answer.status() >= HttpStatus.BAD_REQUEST_400) {
                // The body may be unread, which ends the connection. A sender that is not told would use it again.
                response.getHeaders().put(HttpHeader.CONNECTION, "close");
            }
            response.getHeaders().put(HttpHeader.CONTENT_TYPE, answer.contentType());
            answer.headers().forEach(response.getHeaders()::put);
            if (!answer.trailers().isEmpty()) {
                HttpFields.Mutable trailers = HttpFields.build();
                answer.trailers().forEach(trailers::put);
                response.setTrailersSupplier(() -> trailers);
            }
            response.write(true, ByteBuffer.wrap(answer.body()), callback);
        });
        return true;
    }

    private CompletableFuture<Reply> exchange(Request request, Endpoint endpoint) throws Refusal {
        String owner = endpoint.ownerOf(request.getHeaders()::get);
        RequestMemory.Claim claim = RequestMemory.SHARED.new Claim(owner);
        if (owner == null) {
            return new Exchange(request, endpoint, settings, claim, Runnable::run).start();
        }
        return new Exchange(request, endpoint, settings, claim, shares.enter(owner))
                .start()
                .whenComplete((reply, failure) -> shares.leave(owner));
    }

    private Route admit(Request request, String path, Response response, long pending) throws Refusal {
        BasicAuth auth = settings.auth();
        boolean open = settings.health() == ServerSettings.Health.OPEN && HEALTH.equals(path);
        if (auth != null && !open && !auth.accepts(request.getHeaders().get(HttpHeader.AUTHORIZATION))) {
            response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Basic realm=\"millrace\", charset=\"UTF-8\"");
            throw new Refusal(HttpStatus.UNAUTHORIZED_401, "The user name or password is missing or wrong");
        }
        Route route = routes.getOrDefault(path, routes.get(ANY_PATH));
        ServerSettings.Limits limits = settings.limits();
        if (route == null) {
            throw new Refusal(HttpStatus.NOT_FOUND_404, "There is nothing at this path");
        } else if (!route.methods().contains(request.getMethod())) {
            String allowed = String.join(", ", route.methods());
            response.getHeaders().put(HttpHeader.ALLOW, allowed);
            throw new Refusal(HttpStatus.METHOD_NOT_ALLOWED_405, "This path takes " + allowed);
        }
        limits.body().require(request.getLength());
        if (pending > Math.max(1L, limits.threads()) + limits.pendingRequests() && !HEALTH.equals(path)) {
            throw new Refusal(HttpStatus.TOO_MANY_REQUESTS_429, "Too many requests are waiting (max_pending_requests)");
        }
        return route;
    }

    private Reply explain(Request request, Throwable failure) {
        RequestHead head = Call.headOf(request);
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        if (cause instanceof Refusal refusal) {
            return wording.of(head, refusal.status(), Failures.describe(refusal));
        } else if (cause instanceof CancellationException) {
            return wording.of(head, HttpStatus.SERVICE_UNAVAILABLE_503, "The request was given up; try again");
        }
        LOG.warn("A request has failed", cause);
        return wording.of(
                head, HttpStatus.INTERNAL_SERVER_ERROR_500, "The request has failed; the server's log says why");
    }
}
