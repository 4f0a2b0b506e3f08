package dev.millrace.connectors.http;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;

/** One request on its way to a reply. It has no thread while it waits, for the sender or for the endpoint. */
final class Exchange {
    private final CompletableFuture<Reply> reply = new CompletableFuture<>();
    private final Request request;
    private final Endpoint endpoint;
    private final ServerSettings settings;
    private final RequestMemory.Claim claim;
    private final Executor threads;
    private final BodyReader body;
    private volatile boolean arrived;

    /** @param threads where the endpoint is called */
    Exchange(Request request, Endpoint endpoint, ServerSettings settings, RequestMemory.Claim claim, Executor threads) {
        this.request = request;
        this.endpoint = endpoint;
        this.settings = settings;
        this.claim = claim;
        this.threads = threads;
        body = new BodyReader(settings.limits().body(), claim);
    }

    CompletableFuture<Reply> start() {
        CompletableFuture<Reply> ended = reply.orTimeout(
                        settings.limits().timeout().toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((answer, failure) -> claim.release())
                .exceptionallyCompose(this::explainTimeout);
        read();
        return ended;
    }

    private CompletableFuture<Reply> explainTimeout(Throwable failure) {
        if (!(failure.getCause() instanceof TimeoutException)) {
            return CompletableFuture.failedFuture(failure);
        }
        String what = arrived ? "The request could not be carried out" : "The body did not arrive";
        return CompletableFuture.failedFuture(new Refusal(
                HttpStatus.REQUEST_TIMEOUT_408,
                what + " within " + settings.limits().timeout().toMillis() + " ms (request_timeout)"));
    }

    private void read() {
        try {
            while (!reply.isDone() && !arrived) {
                Content.Chunk chunk = request.read();
                if (chunk == null) {
                    request.demand(this::read);
                    return;
                }
                take(chunk);
            }
            threads.execute(this::callUnlessAnswered);
        } catch (IOException | RuntimeException e) {
            reply.completeExceptionally(e);
        }
    }

    private void callUnlessAnswered() {
        try {
            if (!reply.isDone()) {
                call();
            }
        } catch (IOException | RuntimeException | Error e) {
            reply.completeExceptionally(e);
        }
    }

    private void take(Content.Chunk chunk) throws Refusal {
        if (Content.Chunk.isFailure(chunk)) {
            // Shippers drop a batch on a 400, and send it again on a 408.
            throw new Refusal(HttpStatus.REQUEST_TIMEOUT_408, "The body did not arrive whole");
        }
        try {
            body.add(chunk.getByteBuffer());
            arrived = chunk.isLast();
        } finally {
            chunk.release();
        }
    }

    private void call() throws IOException {
        String encoding = request.getHeaders().get(HttpHeader.CONTENT_ENCODING);
        Pieces content = encoding == null || encoding.isEmpty()
                ? body.content(settings.compression())
                : body.content(ContentEncoding.of(Call.headOf(request)));
        CompletableFuture<Reply> answer = endpoint.handle(new Call(request, body, content, claim, reply));
        reply.whenComplete((given, failure) -> answer.cancel(false));
        answer.whenComplete((given, failure) -> {
            if (failure == null) {
                reply.complete(given);
            } else {
                reply.completeExceptionally(failure);
            }
        });
    }
}
