package dev.millrace.connectors.shippers;

import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.RequestHead;
import java.io.IOException;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Loki's push route, in protobuf and in JSON. */
public final class LokiPush implements HttpProtocol {
    private static final String PUSH = "/loki/api/v1/push";
    /** Vector asks this before it sends. */
    private static final String READY = "/ready";

    @Override
    public boolean serves(RequestHead head) {
        return head.path().equals(PUSH) || head.path().equals(READY);
    }

    @Override
    public @Nullable Reply probe(RequestHead head) {
        if (head.path().equals(READY)) {
            return Reply.text(HttpStatus.OK_200, "ready");
        }
        return head.isPost() ? null : Reply.text(HttpStatus.METHOD_NOT_ALLOWED_405, "This path takes POST");
    }

    /** As in Loki, a body is protobuf unless it is labelled as JSON. {@code curl -d} labels JSON as a form. */
    @Override
    public Reply decode(RequestHead head, RequestBody body, ShippedLogs logs) throws IOException {
        LokiStreams streams = new LokiStreams(logs);
        if (head.contentType().contains("json") || head.contentType().contains("form")) {
            LokiJson.read(body, streams);
        } else {
            LokiProtobuf.read(body, streams);
        }
        return Reply.text(HttpStatus.NO_CONTENT_204, "");
    }

    @Override
    public Reply refusal(RequestHead head, int status, String reason) {
        return Reply.text(Replies.retriedIfTemporary(status), reason);
    }
}
