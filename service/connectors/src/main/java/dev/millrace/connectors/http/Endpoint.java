package dev.millrace.connectors.http;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** What answers the calls to one path. */
@FunctionalInterface
public interface Endpoint {
    /**
     * The future is cancelled if the call runs out of time, which the server answers with 408.
     *
     * @throws Refusal to answer with its status; any other failure is a 500
     */
    CompletableFuture<Reply> handle(Call call) throws IOException;
}
