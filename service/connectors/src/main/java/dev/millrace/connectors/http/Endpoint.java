package dev.millrace.connectors.http;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What answers the calls to one path. */
@FunctionalInterface
public interface Endpoint {
    /** May refuse a call by its head alone, before its body is read. */
    default void admit(RequestHead head) throws Refusal {}

    /** Whose share of the server an admitted call uses. Null if the server has only one user. */
    default @Nullable String ownerOf(UnaryOperator<@Nullable String> headers) throws Refusal {
        return null;
    }

    /**
     * The future is cancelled if the call runs out of time, which the server answers with 408.
     *
     * @throws Refusal to answer with its status; any other failure is a 500
     */
    CompletableFuture<Reply> handle(Call call) throws IOException;
}
