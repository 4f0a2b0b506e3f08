package dev.millrace.connectors.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Set;

/** A reply with an error status. */
public final class OpenSearchException extends IOException {
    private static final long serialVersionUID = 1L;
    private static final Set<String> BLOCKS =
            Set.of("cluster_block_exception", "index_closed_exception", "index_create_block_exception");

    private final int status;
    private final transient JsonNode error;

    OpenSearchException(int status, JsonNode error) {
        super(describe(status, error));
        this.status = status;
        this.error = error;
    }

    public static String describe(int status, JsonNode error) {
        String detail = error.isObject()
                ? error.path("type").asText() + ": " + error.path("reason").asText()
                : error.asText();
        return ("OpenSearch answered " + status + " " + detail).strip();
    }

    /** Whether the cluster or the credentials need repair. Some such states have the status of a bad document. */
    public static boolean isBlock(int status, JsonNode error) {
        String reason = error.path("reason").asText();
        return status == 401
                || status == 403
                || BLOCKS.contains(error.path("type").asText())
                || reason.startsWith("no write index is defined")
                || reason.startsWith("Validation Failed") && reason.contains("shards")
                || reason.startsWith("pipeline with id [") && reason.endsWith("does not exist");
    }

    public int status() {
        return status;
    }

    /** The reply's {@code error} member, which is missing if a proxy answered. */
    public JsonNode error() {
        return error;
    }

    public String type() {
        return error.path("type").asText();
    }
}
