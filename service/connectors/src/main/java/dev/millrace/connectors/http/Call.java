package dev.millrace.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.codec.Compression;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** An authenticated request whose whole body has arrived. Use it before {@link Endpoint#handle} returns. */
public final class Call {
    private final Request request;
    private final byte[] body;
    private final RequestMemory.Claim claim;
    private final int limit;

    Call(Request request, byte[] body, RequestMemory.Claim claim, int limit) {
        this.limit = limit;
        this.request = request;
        this.body = body;
        this.claim = claim;
    }

    /** The first value, by a name in any letter case. */
    public @Nullable String header(String name) {
        return request.getHeaders().get(name);
    }

    List<String> headers(String name) {
        return request.getHeaders().getValuesList(name);
    }

    public @Nullable String query(String name) {
        return Request.extractQueryParameters(request, UTF_8).getValue(name);
    }

    /** Inflated. */
    public byte[] body() {
        return body;
    }

    /** Inflates a part of the body, within the same limits. */
    public byte[] inflate(ByteBuffer part, Compression compression) throws IOException {
        Body inner = new Body(limit, claim);
        inner.add(part);
        return inner.take(compression);
    }

    /** Counts what is made from the body against the memory of all requests, until this one is answered. */
    public void reserve(long bytes) throws Refusal {
        claim.add(bytes);
    }
}
