package dev.millrace.connectors.opensearch;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.grok.value.JsonWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Operations for the bulk API, encoded once and sent until each has a final answer.
 *
 * @param <T> what the caller knows an operation by
 */
public final class Bulk<T> {
    private static final String PATH = "/_bulk?require_alias=true&filter_path=" + BulkReply.FILTER;
    private static final String NDJSON = "application/x-ndjson";
    private static final SerializedString END_OF_ACTION = new SerializedString("}}\n");
    private static final int PAYLOAD_TOO_LARGE = 413;

    // Any other failure is the cluster's state, such as a block or a full queue, and passes in time.
    private static final Set<String> FAULTS_OF_THE_DOCUMENT = Set.of(
            "mapper_parsing_exception",
            "document_parsing_exception",
            "strict_dynamic_mapping_exception",
            "illegal_argument_exception");

    /** A final answer. */
    public enum Result {
        CREATED,
        /** An existing document was replaced or deleted. */
        APPLIED,
        /** There was nothing to delete. */
        ABSENT,
        /** The index holds a higher version. */
        OUTDATED,
        /** It will never be taken as it is. */
        REFUSED
    }

    /** Hears the answers. */
    public interface Listener<T> {
        void settled(T operation, Result result, String reason);

        /** Called once for each index that a write needs and that does not exist. The write is then repeated. */
        void createIndex(String index) throws IOException;
    }

    /** Writes one JSON document. */
    @FunctionalInterface
    public interface Document {
        void write(JsonGenerator out) throws IOException;
    }

    private static final class Operation<T> {
        final T key;
        final String index;
        final boolean isDelete;
        final int start;
        final int end;
        boolean settled;

        Operation(T key, String index, boolean isDelete, int start, int end) {
            this.key = key;
            this.index = index;
            this.isDelete = isDelete;
            this.start = start;
            this.end = end;
        }
    }

    private record Action(String name, String index, long version, SerializedString start) {}

    private final BulkBuffer buffer = new BulkBuffer();
    private final int expectedOperations;
    private final List<Operation<T>> pending = new ArrayList<>();
    private JsonGenerator out;
    private @Nullable Action latestAction;

    public Bulk(int expectedOperations) throws IOException {
        this.expectedOperations = expectedOperations;
        out = JsonWriter.generator(buffer);
    }

    /** Adds a write that loses to a higher version. If writing the document throws, nothing is added. */
    public void index(T key, String index, String id, long version, Document document) throws IOException {
        int start = buffer.size();
        try {
            writeAction("index", index, id, version);
            document.write(out);
            out.writeRaw('\n');
            out.flush();
        } catch (IOException | RuntimeException e) {
            buffer.truncate(start);
            out = JsonWriter.generator(buffer);
            throw e;
        }
        pending.add(new Operation<>(key, index, false, start, buffer.size()));
        buffer.expect(expectedOperations, pending.size());
    }

    /** Adds a delete that loses to a higher version, and that for a minute keeps lower ones from being written. */
    public void delete(T key, String index, String id, long version) throws IOException {
        int start = buffer.size();
        writeAction("delete", index, id, version);
        out.flush();
        pending.add(new Operation<>(key, index, true, start, buffer.size()));
    }

    /**
     * Sends what has no final answer yet.
     *
     * @throws IOException if some operation must be tried again later
     */
    public void send(OpenSearch cluster, Listener<T> listener) throws IOException {
        Set<String> created = new HashSet<>();
        while (!pending.isEmpty()) {
            Round round = new Round(cluster, listener);
            try {
                round.send(List.copyOf(pending));
            } finally {
                pending.removeIf(operation -> operation.settled);
            }
            round.missingIndexes.removeAll(created);
            if (round.missingIndexes.isEmpty() && round.failure != null) {
                throw new IOException(round.failure);
            }
            for (String index : round.missingIndexes) {
                listener.createIndex(index);
                created.add(index);
            }
        }
    }

    /** Most logs of a batch share all of their action but the id, so the rest is encoded once. */
    private void writeAction(String action, String index, String id, long version) throws IOException {
        Action shared = latestAction;
        if (shared == null || shared.version != version || !shared.index.equals(index) || !shared.name.equals(action)) {
            String start = "{\"%s\":{\"_index\":%s,\"version\":%s,\"version_type\":\"external_gte\",\"_id\":"
                    .formatted(action, JsonWriter.toText(index), version);
            shared = new Action(action, index, version, new SerializedString(start));
            latestAction = shared;
        }
        out.writeRaw(shared.start);
        JsonWriter.writeText(id, out);
        out.writeRaw(END_OF_ACTION);
    }

    /** The operations in order. A first attempt has them all, side by side, and needs no copy. */
    private RequestBody body(List<Operation<T>> operations) {
        int bytes = operations.stream().mapToInt(each -> each.end - each.start).sum();
        int start = operations.get(0).start;
        if (operations.get(operations.size() - 1).end - start == bytes) {
            return new RequestBody(buffer.array(), start, start + bytes, NDJSON);
        }
        ByteBuffer body = ByteBuffer.allocate(bytes);
        operations.forEach(each -> body.put(buffer.array(), each.start, each.end - each.start));
        return new RequestBody(body.array(), 0, bytes, NDJSON);
    }

    /** One pass over the pending operations. */
    private final class Round {
        private final OpenSearch cluster;
        private final Listener<T> listener;
        private final Set<String> missingIndexes = new HashSet<>();
        private @Nullable String failure;

        Round(OpenSearch cluster, Listener<T> listener) {
            this.cluster = cluster;
            this.listener = listener;
        }

        void send(List<Operation<T>> operations) throws IOException {
            List<BulkReply.Item> items;
            try {
                items = BulkReply.read(cluster.send("POST", PATH, body(operations)));
            } catch (OpenSearchException e) {
                if (e.status() != PAYLOAD_TOO_LARGE) {
                    throw e;
                }
                sendInHalves(operations);
                return;
            }
            if (items.size() != operations.size()) {
                throw new IOException(
                        "OpenSearch answered for " + items.size() + " of " + operations.size() + " operations");
            }
            for (int i = 0; i < operations.size(); i++) {
                read(operations.get(i), items.get(i));
            }
        }

        private void sendInHalves(List<Operation<T>> operations) throws IOException {
            if (operations.size() == 1) {
                settle(operations.get(0), Result.REFUSED, "The document is larger than OpenSearch takes in a request");
            } else {
                send(operations.subList(0, operations.size() / 2));
                send(operations.subList(operations.size() / 2, operations.size()));
            }
        }

        private void read(Operation<T> operation, BulkReply.Item item) {
            int status = item.status();
            JsonNode error = item.error();
            if (status == 201) {
                settle(operation, Result.CREATED, "");
            } else if (status == 200) {
                settle(operation, Result.APPLIED, "");
            } else if (status == 404 && operation.isDelete) {
                settle(operation, Result.ABSENT, "");
            } else if (status == 409) {
                settle(operation, Result.OUTDATED, "");
            } else if (status == 400
                    && FAULTS_OF_THE_DOCUMENT.contains(error.path("type").asText())) {
                settle(operation, Result.REFUSED, OpenSearchException.describe(status, error));
            } else {
                failure = OpenSearchException.describe(status, error);
                if (status == 404) {
                    missingIndexes.add(operation.index);
                }
            }
        }

        private void settle(Operation<T> operation, Result result, String reason) {
            operation.settled = true;
            listener.settled(operation.key, result, reason);
        }
    }
}
