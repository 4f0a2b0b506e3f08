package dev.millrace.connectors.opensearch.logs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.rules.query.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the distinct combinations of some typed fields in a {@link Snapshot}, each with the number of its logs. That
 * takes no stored document, and so is far quicker than a {@link DocumentScan}.
 */
public final class GroupScan {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int PAGE = 5_000;
    private static final long LATEST = Long.MAX_VALUE / 2;
    private static final String REPLY = "&filter_path=timed_out,_shards.failed,aggregations";

    public enum Key {
        TIMESTAMP(LogMapping.TIMESTAMP, null),
        INDEX("_index", null),
        STATUS("status", null),
        SERVICE("service", Field.Reserved.SERVICE),
        HOST("host", Field.Reserved.HOST),
        SOURCE("source", Field.Reserved.SOURCE);

        private final String field;

        /** Set if a value can be too long for the typed field. */
        private final Field.@Nullable Reserved unbounded;

        Key(String field, Field.@Nullable Reserved unbounded) {
            this.field = field;
            this.unbounded = unbounded;
        }
    }

    /** @param values one for each key: epoch milliseconds, text or null */
    public record Group(List<@Nullable Object> values, long count) {}

    private final Snapshot snapshot;
    private final List<Key> keys;
    private final long grain;
    private final ObjectNode typed;
    private final ObjectNode untyped;
    private @Nullable JsonNode after;
    private boolean done;

    /** @param grain the milliseconds to which timestamps are rounded down */
    public GroupScan(Snapshot snapshot, Narrowing narrowing, List<Key> keys, long grain) {
        this.snapshot = snapshot;
        this.keys = keys;
        this.grain = grain;
        List<ObjectNode> lacking = new ArrayList<>();
        for (Key key : keys) {
            if (key.unbounded != null) {
                lacking.add(Dimension.of(key.unbounded).untyped());
            }
        }
        this.typed = Clauses.allOf(List.of(narrowing.dsl(), Clauses.not(Clauses.anyOf(lacking))));
        this.untyped = Clauses.allOf(List.of(narrowing.dsl(), Clauses.anyOf(lacking)));
        this.done = snapshot.isEmpty();
    }

    /** The logs that are in no group, because one of their values is too long for its typed field. */
    public DocumentScan rest() {
        return new DocumentScan(
                snapshot, untyped, DocumentScan.Order.OLDEST_FIRST, new DocumentScan.Parts(false, Set.of()));
    }

    /** The next groups, in the order of their values; none at the end. */
    public List<Group> next() throws IOException {
        if (done) {
            return List.of();
        }
        JsonNode reply = JSON.readTree(snapshot.search(filter(), request(), REPLY));
        Snapshot.requireWhole(reply);
        JsonNode found = reply.at("/aggregations/groups");
        List<Group> groups = new ArrayList<>();
        for (JsonNode bucket : found.path("buckets")) {
            List<@Nullable Object> values = new ArrayList<>(keys.size());
            keys.forEach(key -> values.add(value(key, bucket.path("key").path(key.name()))));
            groups.add(new Group(values, bucket.path("doc_count").asLong()));
        }
        after = found.get("after_key");
        done = groups.size() < PAGE;
        return groups;
    }

    /** Time leads the order, so a page need not visit the logs of the pages before it. */
    private ObjectNode filter() {
        return after == null || !keys.contains(Key.TIMESTAMP)
                ? typed
                : Clauses.allOf(List.of(
                        typed,
                        Clauses.timeBetween(after.path(Key.TIMESTAMP.name()).asLong(), LATEST)));
    }

    private ObjectNode request() {
        ObjectNode body = JSON.createObjectNode().put("size", 0);
        ObjectNode composite = body.withObject("/aggs/groups/composite").put("size", PAGE);
        ArrayNode sources = composite.putArray("sources");
        for (Key key : keys.isEmpty()
                ? List.of(Key.STATUS)
                : keys.stream().distinct().sorted().toList()) {
            ObjectNode source = sources.addObject().putObject(key.name());
            if (key == Key.TIMESTAMP) {
                source.putObject("date_histogram").put("field", key.field).put("fixed_interval", grain + "ms");
            } else {
                source.putObject("terms").put("field", key.field).put("missing_bucket", true);
            }
        }
        if (after != null) {
            composite.set("after", after);
        }
        return body;
    }

    private static @Nullable Object value(Key key, JsonNode value) {
        return switch (key) {
            case TIMESTAMP -> Long.valueOf(value.asLong());
            case INDEX -> IndexNames.indexOf(value.asText());
            default -> value.textValue();
        };
    }
}
