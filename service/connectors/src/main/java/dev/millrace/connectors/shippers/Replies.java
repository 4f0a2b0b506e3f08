package dev.millrace.connectors.shippers;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import org.eclipse.jetty.http.HttpStatus;

/** What the protocols' replies have in common. */
final class Replies {
    private Replies() {}

    static Reply json(int status, Tree body) {
        return Reply.json(status, JsonWriter.toText(body));
    }

    static Refusal badRequest(String reason) {
        return new Refusal(HttpStatus.BAD_REQUEST_400, reason);
    }

    /** Whether the same request may succeed later. */
    static boolean isTemporary(int status) {
        return status == HttpStatus.REQUEST_TIMEOUT_408
                || status == HttpStatus.TOO_MANY_REQUESTS_429
                || HttpStatus.isServerError(status);
    }

    /** Some clients drop their logs on a 408 or a 500. All send them again after a 429 or a 503. */
    static int retriedIfTemporary(int status) {
        return isTemporary(status) && status != HttpStatus.TOO_MANY_REQUESTS_429
                ? HttpStatus.SERVICE_UNAVAILABLE_503
                : status;
    }
}
