package dev.millrace.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.compression.Compression;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** An authenticated request whose whole body has arrived. Use it before {@link Endpoint#handle} returns. */
public final class Call implements Memory {
    private final Request request;
    private final BodyReader body;
    private final Pieces content;
    private final Memory memory;
    private final CompletableFuture<Reply> reply;

    Call(Request request, BodyReader body, Pieces content, Memory memory, CompletableFuture<Reply> reply) {
        this.request = request;
        this.body = body;
        this.content = content;
        this.memory = memory;
        this.reply = reply;
    }

    public RequestHead head() {
        return headOf(request);
    }

    static RequestHead headOf(Request request) {
        return new RequestHead(
                request.getMethod(),
                request.getHttpURI().getDecodedPath(),
                request.getHeaders()::get,
                name -> Request.extractQueryParameters(request, UTF_8).getValuesOrEmpty(name));
    }

    /** The first value, by a name in any letter case. */
    public @Nullable String header(String name) {
        return request.getHeaders().get(name);
    }

    public List<String> headers(String name) {
        return request.getHeaders().getValuesList(name);
    }

    public @Nullable String query(String name) {
        return Request.extractQueryParameters(request, UTF_8).getValue(name);
    }

    /** The body, inflated. */
    public Pieces content() {
        return content;
    }

    /** Inflates what is left of the content once more, within the same limits. */
    public Pieces inflate(Compression compression) throws IOException {
        return body.inflate(content, compression);
    }

    /** Waits for a step of the work. The step is cancelled if the request runs out of time first. */
    public void await(CompletableFuture<?> step) throws Refusal {
        reply.whenComplete((given, failure) -> step.cancel(false));
        try {
            step.join();
        } catch (CancellationException | CompletionException e) {
            throw e.getCause() instanceof Refusal refusal
                    ? refusal
                    : new Refusal(HttpStatus.SERVICE_UNAVAILABLE_503, "The request was not carried out; try again");
        }
    }

    @Override
    public void reserve(long bytes) throws Refusal {
        memory.reserve(bytes);
    }
}
