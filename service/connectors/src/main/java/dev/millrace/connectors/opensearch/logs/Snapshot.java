package dev.millrace.connectors.opensearch.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchException;
import dev.millrace.connectors.opensearch.StreamType;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Some streams' logs of a time range, as they were at one point in time. Every scan of it sees the same logs. */
public final class Snapshot implements Closeable {
    private static final String POINT_IN_TIME = "/_search/point_in_time";
    private static final int ATTEMPTS = 8;
    private static final Duration BETWEEN_ATTEMPTS = Duration.ofMillis(250);

    private final OpenSearch openSearch;
    private final ObjectNode window;
    private final long deadline;

    /** Null if there is no index to read. */
    private final @Nullable String id;

    /**
     * @param names of streams, or {@code *} for all
     * @param from epoch milliseconds, included, unlike {@code to}
     * @param deadline by {@link System#nanoTime}; searches fail after it
     */
    public Snapshot(
            OpenSearch openSearch,
            String organization,
            StreamType type,
            List<String> names,
            long from,
            long to,
            long deadline)
            throws IOException {
        if (!names.stream().allMatch(LogSearch.Request::isIndexName)) {
            throw new IllegalArgumentException("Not names of streams: " + names);
        }
        this.openSearch = openSearch;
        this.window = Clauses.timeBetween(from, to - 1);
        this.deadline = deadline;
        String patterns = names.stream()
                .map(name -> IndexNames.streamPattern(organization, type, name))
                .collect(Collectors.joining(","));
        this.id = names.isEmpty() || from >= to ? null : open(patterns);
    }

    /** A new index's shards take a moment to start, during which it tries again. */
    private @Nullable String open(String patterns) throws IOException {
        if (openSearch.request("GET", "/" + patterns + "/_alias", null).isEmpty()) {
            return null;
        }
        String path = "/" + patterns + POINT_IN_TIME + "?allow_partial_pit_creation=false&keep_alive="
                + (millisLeft() / 1_000 + 10) + "s";
        for (int attempt = 1; ; attempt++) {
            try {
                JsonNode reply = openSearch.request("POST", path, null);
                requireWhole(reply);
                if (!reply.path("_shards").path("total").equals(reply.at("/_shards/successful"))) {
                    throw new IOException("OpenSearch answered only in part: some shards are unavailable");
                }
                return reply.required("pit_id").asText();
            } catch (OpenSearchException e) {
                if (e.status() < 500 || attempt == ATTEMPTS) {
                    throw e;
                }
                LockSupport.parkNanos(BETWEEN_ATTEMPTS.toNanos());
            }
        }
    }

    boolean isEmpty() {
        return id == null;
    }

    /** @param parameters further query parameters, each after an {@code &} */
    byte[] search(ObjectNode filter, ObjectNode body, String parameters) throws IOException {
        body.put("track_total_hits", false).put("timeout", millisLeft() + "ms");
        body.putObject("pit").put("id", id);
        body.set("query", Clauses.allOf(List.of(window, filter)));
        String path = "/_search?allow_partial_search_results=false" + parameters;
        return openSearch.send("POST", path, body.toString().getBytes(UTF_8), "application/json");
    }

    static void requireWhole(JsonNode reply) throws IOException {
        if (reply.path("timed_out").asBoolean() || reply.at("/_shards/failed").asInt() > 0) {
            throw new IOException("OpenSearch answered only in part: the search timed out, or some shards failed");
        }
    }

    private long millisLeft() {
        return Math.max(1, Duration.ofNanos(deadline - System.nanoTime()).toMillis() + 1);
    }

    @Override
    public void close() throws IOException {
        if (id != null) {
            ObjectNode body = JsonNodeFactory.instance.objectNode();
            body.putArray("pit_id").add(id);
            openSearch.request("DELETE", POINT_IN_TIME, body);
        }
    }
}
