package dev.millrace.connectors.shippers;

import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.RequestHead;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One shipper protocol over HTTP. It knows nothing of keys, or of where logs go. */
public interface HttpProtocol {
    /** The most bytes of a request, inflated. Several shippers send far more than Datadog's 5 MiB and cannot split. */
    int LARGEST_REQUEST = 64 << 20;

    /** Whether the request is this protocol's. */
    boolean serves(RequestHead head);

    /** The reply to a request that holds no logs, such as a health check. Null for one that is to be decoded. */
    @Nullable
    Reply probe(RequestHead head);

    /**
     * Adds the request's logs, and returns the reply to give once they are kept.
     *
     * @throws dev.millrace.connectors.http.Refusal if the request is malformed or too large
     */
    Reply decode(RequestHead head, RequestBody body, ShippedLogs logs) throws IOException;

    /** Words a refusal so that this protocol's clients send the logs again whenever that could help. */
    Reply refusal(RequestHead head, int status, String reason);
}
