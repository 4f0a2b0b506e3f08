package dev.millrace.connectors.opensearch.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pages through the hits of a {@link Snapshot}. Pages grow while hits are small, and no reply can fill the heap. */
final class HitPages<T> {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final byte[] SORT = "\"sort\":".getBytes(UTF_8);
    private static final int FIRST_PAGE = 200;
    private static final int GROWTH = 4;
    private static final int MAX_PAGE = 10_000;
    private static final long USUAL_BYTES = 2 << 20;
    private static final int MAX_BYTES = 6 << 20;

    interface Reader<T> {
        List<T> hitsOf(byte[] reply) throws IOException;
    }

    private final Snapshot snapshot;
    private final ObjectNode filter;
    private final ObjectNode request;
    private final String wanted;
    private final Reader<T> reader;
    private int size = FIRST_PAGE;
    private @Nullable JsonNode after;
    private boolean done;

    /**
     * @param request a {@link #sortedRequest}
     * @param wanted paths in the reply besides the hits' sort values, each after a comma
     */
    HitPages(Snapshot snapshot, ObjectNode filter, ObjectNode request, String wanted, Reader<T> reader) {
        this.snapshot = snapshot;
        this.filter = filter;
        this.request = request;
        this.wanted = wanted;
        this.reader = reader;
        this.done = snapshot.isEmpty();
    }

    /** It has two sort keys, the second of which makes the order total: a document's number is unique only in its shard. */
    static ObjectNode sortedRequest(DocumentScan.Order order) {
        ObjectNode request = JSON.createObjectNode();
        String direction = order == DocumentScan.Order.NEWEST_FIRST ? "desc" : "asc";
        request.putArray("sort")
                .add(request.objectNode()
                        .put(order == DocumentScan.Order.ANY ? "_doc" : LogMapping.TIMESTAMP, direction))
                .add(request.objectNode().put(LogMapping.ID, direction));
        return request;
    }

    /** The next hits; none at the end. */
    List<T> next() throws IOException {
        while (!done) {
            ObjectNode body = request.deepCopy().put("size", size);
            if (after != null) {
                body.set("search_after", after);
            }
            int maxBytes = size == 1 ? Integer.MAX_VALUE : MAX_BYTES;
            byte[] reply = snapshot.search(filter, body, "hits.hits.sort" + wanted, maxBytes);
            if (reply.length < maxBytes) {
                return accept(reply);
            }
            size = Math.max(1, size / (GROWTH * GROWTH));
        }
        return List.of();
    }

    /** The hits that are left, as those before and those after the mean time. */
    List<HitPages<T>> halves() throws IOException {
        if (done) {
            return List.of();
        }
        ObjectNode body = JSON.createObjectNode().put("size", 0);
        body.withObject("/aggs/mean/avg").put("field", LogMapping.TIMESTAMP);
        long mean = snapshot.aggregate(filter, body).at("/mean/value").asLong();
        return List.of(within(-Snapshot.FAR, mean), within(mean + 1, Snapshot.FAR));
    }

    private HitPages<T> within(long from, long to) {
        ObjectNode narrower = Clauses.allOf(List.of(filter, Clauses.timeBetween(from, to)));
        HitPages<T> part = new HitPages<>(snapshot, narrower, request, wanted, reader);
        part.size = size;
        part.after = after;
        return part;
    }

    private List<T> accept(byte[] reply) throws IOException {
        List<T> hits = reader.hitsOf(reply);
        done = hits.size() < size;
        if (!done) {
            after = lastPosition(reply);
            size = (int) Math.max(1, Math.min(Math.min(MAX_PAGE, GROWTH * size), USUAL_BYTES * size / reply.length));
        }
        return hits;
    }

    /** A hit ends with its sort values, so those of the last are found from the end without parsing the page again. */
    private static JsonNode lastPosition(byte[] reply) throws IOException {
        int start = reply.length;
        while (!Arrays.equals(reply, start - SORT.length, start, SORT, 0, SORT.length)) {
            start--;
        }
        return JSON.readTree(reply, start, reply.length - start);
    }
}
