package dev.millrace.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;

/** The answer to a {@link Call}. */
@SuppressWarnings("ArrayRecordComponent") // Written once and never compared.
public record Reply(
        int status, String contentType, byte[] body, Map<String, String> headers, Map<String, String> trailers) {
    public static final Reply OK = text(HttpStatus.OK_200, "200 OK");

    /** Closes the connection without a reply. */
    public static final Reply HANG_UP = text(0, "");

    public Reply(int status, String contentType, byte[] body) {
        this(status, contentType, body, Map.of(), Map.of());
    }

    /** The same reply with one more header. */
    public Reply with(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Reply(status, contentType, body, more, trailers);
    }

    public boolean hangsUp() {
        return status == HANG_UP.status;
    }

    public static Reply text(int status, String text) {
        return new Reply(status, "text/plain; charset=utf-8", text.getBytes(UTF_8));
    }

    public static Reply json(int status, String json) {
        return new Reply(status, "application/json", json.getBytes(UTF_8));
    }
}
