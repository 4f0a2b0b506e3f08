package dev.millrace.connectors.shippers;

import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.grok.value.Tree;
import java.io.IOException;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * Splunk's HTTP Event Collector. A reply comes after the logs are kept, so it has no {@code ackId} for the client to ask
 * about later.
 */
public final class SplunkCollector implements HttpProtocol {
    static final String NO_DATA = "No data";
    static final String NO_EVENT = "Event field is required";
    static final String BLANK_EVENT = "Event field cannot be blank";

    private static final String ROOT = "/services/collector";

    /** The codes that Splunk's replies have, and that its clients read. */
    private enum Code {
        SUCCESS(0),
        NO_TOKEN(2),
        INVALID_TOKEN(4),
        NO_DATA(5),
        INVALID_DATA(6),
        BUSY(9),
        NO_EVENT(12),
        BLANK_EVENT(13),
        ACKNOWLEDGEMENT_OFF(14),
        HEALTHY(17);

        private final long number;

        Code(int number) {
            this.number = number;
        }

        Reply reply(int status, String text) {
            return Replies.json(status, new Tree().put("text", text).put("code", number));
        }
    }

    @Override
    public boolean serves(RequestHead head) {
        return head.isUnder(ROOT);
    }

    @Override
    public @Nullable Reply probe(RequestHead head) {
        return switch (endpoint(head)) {
            case "health" -> Code.HEALTHY.reply(HttpStatus.OK_200, "HEC is healthy");
            case "ack" -> Code.ACKNOWLEDGEMENT_OFF.reply(HttpStatus.BAD_REQUEST_400, "ACK is disabled");
            case "", "event", "raw" ->
                switch (head.method()) {
                    case "POST" -> null;
                    // Docker's driver does not start a container unless this succeeds.
                    case "OPTIONS" -> Reply.text(HttpStatus.OK_200, "").with("Allow", "POST, OPTIONS");
                    default -> refusal(head, HttpStatus.METHOD_NOT_ALLOWED_405, "This path takes POST");
                };
            default -> refusal(head, HttpStatus.NOT_FOUND_404, "There is nothing at this path");
        };
    }

    /** Clients label their bodies in many ways, so only the path says what a body is. */
    @Override
    public Reply decode(RequestHead head, RequestBody body, ShippedLogs logs) throws IOException {
        SplunkEvents events = new SplunkEvents(head, logs);
        if (endpoint(head).equals("raw")) {
            events.readLines(body);
        } else {
            events.readEvents(body);
        }
        return Code.SUCCESS.reply(HttpStatus.OK_200, "Success");
    }

    @Override
    public Reply refusal(RequestHead head, int status, String reason) {
        if (Replies.isTemporary(status)) {
            return Code.BUSY.reply(HttpStatus.SERVICE_UNAVAILABLE_503, reason);
        }
        Code code = switch (status) {
            case HttpStatus.UNAUTHORIZED_401 -> Code.NO_TOKEN;
            case HttpStatus.FORBIDDEN_403 -> Code.INVALID_TOKEN;
            default ->
                switch (reason) {
                    case NO_DATA -> Code.NO_DATA;
                    case NO_EVENT -> Code.NO_EVENT;
                    case BLANK_EVENT -> Code.BLANK_EVENT;
                    default -> Code.INVALID_DATA;
                };
        };
        return code.reply(status, reason);
    }

    private static String endpoint(RequestHead head) {
        return head.path().substring(ROOT.length()).replace("/1.0", "").replace("/", "");
    }
}
