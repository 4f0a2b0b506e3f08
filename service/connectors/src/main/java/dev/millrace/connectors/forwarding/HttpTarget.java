package dev.millrace.connectors.forwarding;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.millrace.connectors.outbound.GuardedHttp;
import dev.millrace.connectors.outbound.GuardedHttp.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What the systems that take logs over HTTP share: requests of bounded size, which are halved when refused. */
abstract class HttpTarget implements Target {
    static final ObjectMapper JSON = new ObjectMapper();
    static final int BAD_REQUEST = 400;

    private static final int TOO_LARGE = 413;
    // The smallest default among the systems: that of Splunk's collector, and of common proxies.
    private static final int MAX_BODY_BYTES = 1_000_000;
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

    private record Pause(long until, String reason) {}

    private final GuardedHttp http;
    private final String contentType;
    private volatile Pause pause = new Pause(System.nanoTime(), "");

    HttpTarget(GuardedHttp http, String contentType) {
        this.http = http;
        this.contentType = contentType;
    }

    abstract void write(List<ForwardedLog> logs, ByteArrayOutputStream body) throws IOException;

    /** Gives the receipts that follow from a reply, and returns the requests to make at once for the other logs. */
    abstract List<List<ForwardedLog>> settle(List<ForwardedLog> logs, Reply reply, Receipts receipts)
            throws IOException;

    @Override
    public final void send(List<ForwardedLog> logs, Receipts receipts) throws IOException {
        Pause asked = pause;
        if (System.nanoTime() - asked.until() < 0) {
            throw new IOException(asked.reason());
        }
        Deque<List<ForwardedLog>> requests = new ArrayDeque<>(List.of(logs));
        while (!requests.isEmpty()) {
            requests.addAll(post(requests.remove(), receipts));
        }
    }

    @Override
    public final void close() {
        http.close();
    }

    /** Narrows a refusal down to the logs that cause it. */
    static List<List<ForwardedLog>> halveOrRefuse(List<ForwardedLog> logs, Reply reply, Receipts receipts) {
        if (logs.size() > 1) {
            return halves(logs);
        }
        receipts.refused(logs.get(0), describe(reply));
        return List.of();
    }

    static String describe(Reply reply) {
        String detail = reply.status() / 100 == 3 ? "redirects are not followed; save the final address" : reply.body();
        return "HTTP " + reply.status()
                + (detail.isBlank() ? "" : ": " + detail.strip().replace('\n', ' '));
    }

    static JsonNode jsonOf(Reply reply) {
        try {
            return JSON.readTree(reply.body());
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }

    /** The endpoint with a path at its end, unless it is there already. */
    static URI below(URI endpoint, String path, String query) {
        String base = endpoint.toString().replaceFirst("/+$", "");
        return URI.create((base.endsWith(path) ? base : base + path) + query);
    }

    private List<List<ForwardedLog>> post(List<ForwardedLog> logs, Receipts receipts) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        write(logs, body);
        if (body.size() > MAX_BODY_BYTES && logs.size() > 1) {
            return halves(logs);
        }
        Reply reply = http.post(body.toByteArray(), contentType);
        if (reply.status() == TOO_LARGE) {
            return halveOrRefuse(logs, reply, receipts);
        }
        if (!reply.isSuccess() && !reply.retryAfter().isZero()) {
            long nanos = Math.min(reply.retryAfter().toNanos(), LONGEST_PAUSE.toNanos());
            pause = new Pause(System.nanoTime() + nanos, describe(reply));
        }
        return settle(logs, reply, receipts);
    }

    private static List<List<ForwardedLog>> halves(List<ForwardedLog> logs) {
        return List.of(logs.subList(0, logs.size() / 2), logs.subList(logs.size() / 2, logs.size()));
    }
}
