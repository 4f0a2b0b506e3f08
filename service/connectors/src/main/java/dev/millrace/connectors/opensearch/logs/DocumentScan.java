package dev.millrace.connectors.opensearch.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the logs of a {@link Snapshot} page by page. */
public final class DocumentScan {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final byte[] SORT = "\"sort\":".getBytes(UTF_8);
    private static final int FIRST_PAGE = 200;
    private static final int MAX_PAGE = 2_000;
    private static final long PAGE_BYTES = 2 << 20;
    private static final int MAX_NAMED_ATTRIBUTES = 15;
    private static final List<String> SMALL_FIELDS = List.of(
            LogMapping.ID,
            LogMapping.TIMESTAMP,
            LogMapping.RECEIVED_AT,
            LogMapping.RULES_VERSION,
            "status",
            "source",
            "service",
            "host",
            "trace_id",
            "span_id",
            "tags");

    public enum Order {
        /** As the logs lie on disk, which is fastest. */
        ANY,
        OLDEST_FIRST,
        NEWEST_FIRST
    }

    /**
     * Which of the large parts of a log are needed; the others may be left out.
     *
     * @param attributes their top-level names, or null for all
     */
    public record Parts(boolean message, @Nullable Set<String> attributes) {
        public static final Parts ALL = new Parts(true, null);
    }

    private final Snapshot snapshot;
    private final ObjectNode filter;
    private final Order order;
    private final String parameters;
    private int pageSize = FIRST_PAGE;
    private @Nullable JsonNode after;
    private boolean done;

    public DocumentScan(Snapshot snapshot, Narrowing narrowing, Order order, Parts parts) {
        this(snapshot, narrowing.dsl(), order, parts);
    }

    DocumentScan(Snapshot snapshot, ObjectNode filter, Order order, Parts parts) {
        this.snapshot = snapshot;
        this.filter = filter;
        this.order = order;
        this.parameters = "&filter_path=timed_out,_shards.failed,hits.hits._index,hits.hits.sort," + paths(parts);
        this.done = snapshot.isEmpty();
    }

    /** The next logs; none at the end. */
    public List<StoredLog> next() throws IOException {
        if (done) {
            return List.of();
        }
        ObjectNode body = JSON.createObjectNode().put("size", pageSize);
        String direction = order == Order.NEWEST_FIRST ? "desc" : "asc";
        // A document's number is unique only within its shard.
        body.putArray("sort")
                .add(body.objectNode().put(order == Order.ANY ? "_doc" : LogMapping.TIMESTAMP, direction))
                .add(body.objectNode().put(LogMapping.ID, direction));
        if (after != null) {
            body.set("search_after", after);
        }
        byte[] reply = snapshot.search(filter, body, parameters);
        List<StoredLog> logs = SearchReply.read(reply);
        done = logs.size() < pageSize;
        if (!done) {
            after = lastPosition(reply);
            pageSize = (int) Math.max(1, Math.min(MAX_PAGE, PAGE_BYTES * pageSize / reply.length));
        }
        return logs;
    }

    /** A hit ends with its sort values, so those of the last are found from the end without parsing the page again. */
    private static JsonNode lastPosition(byte[] reply) throws IOException {
        int start = reply.length;
        while (!Arrays.equals(reply, start - SORT.length, start, SORT, 0, SORT.length)) {
            start--;
        }
        return JSON.readTree(reply, start, reply.length - start);
    }

    /** The reply is filtered rather than the source, since that keeps the order of keys and the spelling of numbers. */
    private static String paths(Parts parts) {
        List<String> paths = new ArrayList<>(SMALL_FIELDS);
        if (parts.message()) {
            paths.add(LogMapping.MESSAGE);
        }
        Set<String> names = parts.attributes();
        if (names == null
                || names.size() > MAX_NAMED_ATTRIBUTES
                || !names.stream().allMatch(name -> name.matches("[\\w-]{1,50}"))) {
            paths.add("attributes");
        } else {
            names.forEach(name -> paths.add("attributes." + name));
        }
        return paths.stream().map("hits.hits._source."::concat).collect(Collectors.joining(","));
    }
}
