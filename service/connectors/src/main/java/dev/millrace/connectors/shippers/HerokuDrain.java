package dev.millrace.connectors.shippers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.grok.value.Tree;
import dev.millrace.runtime.Bytes;
import java.util.List;
import java.util.Objects;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Heroku's HTTPS drains: syslog messages, each after its length. */
public final class HerokuDrain implements HttpProtocol {
    private static final int LONGEST_COUNT = 9;
    /** The priority with the version, the time, the host, the application, the dyno and the message's id. */
    private static final int HEADER_FIELDS = 6;

    private static final int HOST_FIELD = 2;
    private static final int DYNO_FIELD = 4;

    private final boolean onEveryPath;

    /** @param onEveryPath whether it has a port to itself; otherwise it shares the paths of Datadog's intake */
    public HerokuDrain(boolean onEveryPath) {
        this.onEveryPath = onEveryPath;
    }

    @Override
    public boolean serves(RequestHead head) {
        return (onEveryPath ? head.isPost() : DatadogRoutes.include(head))
                && head.contentType().contains("logplex");
    }

    @Override
    public @Nullable Reply probe(RequestHead head) {
        return null;
    }

    @Override
    public Reply decode(RequestHead head, RequestBody body, ShippedLogs logs) throws Refusal {
        byte[] bytes = body.bytes();
        if (afterCount(bytes, startOf(bytes)) < 0) {
            // Datadog's intake takes plain lines under this label too.
            logs.addLines(bytes, 0, bytes.length);
        } else {
            // The first pass refuses a body that is cut off before any of its logs is kept.
            forEachMessage(bytes, (from, to) -> {});
            logs.from(new Labels(logs.requested())
                    .source("heroku")
                    .tag("env", head.query("env"))
                    .shipper());
            boolean hasHost = logs.requested().host() != null;
            forEachMessage(bytes, (from, to) -> {
                byte[] message = asSyslog(new String(bytes, from, to - from, ISO_8859_1), hasHost);
                logs.add(message, 0, message.length);
            });
        }
        return Reply.json(
                head.path().equals(DatadogRoutes.CURRENT) ? HttpStatus.ACCEPTED_202 : HttpStatus.OK_200, "{}");
    }

    @Override
    public Reply refusal(RequestHead head, int status, String reason) {
        return Replies.json(Replies.retriedIfTemporary(status), new Tree().put("errors", List.of(reason)));
    }

    private interface Visitor {
        void visit(int from, int to) throws Refusal;
    }

    private static void forEachMessage(byte[] bytes, Visitor visitor) throws Refusal {
        for (int at = startOf(bytes); at < bytes.length; at = Bytes.afterBlanks(bytes, at, bytes.length)) {
            int from = afterCount(bytes, at);
            int length = from < 0 ? -1 : Integer.parseInt(new String(bytes, at, from - 1 - at, ISO_8859_1));
            if (length < 0 || length > bytes.length - from) {
                throw Replies.badRequest(
                        "The message at byte " + at + " is cut off, or does not begin with its length");
            }
            at = from + length;
            visitor.visit(from, at);
        }
    }

    private static int startOf(byte[] bytes) {
        return Bytes.afterBlanks(bytes, Bytes.afterByteOrderMark(bytes, 0, bytes.length), bytes.length);
    }

    /** Where the message begins if a length, a space and a priority stand here. Otherwise -1. */
    private static int afterCount(byte[] bytes, int from) {
        int at = from;
        while (at < bytes.length && at - from < LONGEST_COUNT && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at > from && at + 1 < bytes.length && bytes[at] == ' ' && bytes[at + 1] == '<' ? at + 1 : -1;
    }

    /**
     * Heroku's header has the word "host" for a host, and leaves out the structured data, so a message in brackets would
     * be taken for that. The result is RFC 5424, with the dyno as the host unless the drain's address names one.
     */
    private static byte[] asSyslog(String message, boolean hasHost) {
        String whole = message.endsWith("\n") ? message.substring(0, message.length() - 1) : message;
        String[] fields = whole.split(" ", HEADER_FIELDS + 1);
        if (fields.length <= HEADER_FIELDS) {
            return whole.getBytes(ISO_8859_1);
        }
        if (hasHost || Objects.equals(fields[HOST_FIELD], "host")) {
            fields[HOST_FIELD] = hasHost ? "-" : fields[DYNO_FIELD];
        }
        fields[HEADER_FIELDS] = "- " + fields[HEADER_FIELDS];
        return String.join(" ", fields).getBytes(ISO_8859_1);
    }
}
