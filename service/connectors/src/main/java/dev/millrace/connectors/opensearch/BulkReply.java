package dev.millrace.connectors.opensearch;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the answers out of a reply to {@code _bulk}, in the order of the operations. */
final class BulkReply {
    /** Leaves out what is not read here. */
    static final String FILTER =
            "error,items.*.status,items.*.error.type,items.*.error.reason,items.*.error.caused_by.reason";

    private static final ObjectMapper JSON = new ObjectMapper();

    /** @param error missing if the operation succeeded */
    record Item(int status, JsonNode error) {}

    private BulkReply() {}

    static List<Item> read(byte[] reply) throws IOException {
        List<Item> items = new ArrayList<>();
        try (JsonParser in = JSON.createParser(reply)) {
            in.nextToken();
            for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                if (in.nextToken() == JsonToken.START_ARRAY && name.equals("items")) {
                    while (in.nextToken() == JsonToken.START_OBJECT) {
                        items.add(item(in));
                    }
                } else {
                    in.skipChildren();
                }
            }
        }
        return items;
    }

    /** An item has one member, which is named after its action. */
    private static Item item(JsonParser in) throws IOException {
        int status = 0;
        JsonNode error = MissingNode.getInstance();
        in.nextFieldName();
        in.nextToken();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            in.nextToken();
            switch (name) {
                case "status" -> status = in.getValueAsInt();
                case "error" -> error = in.readValueAsTree();
                default -> in.skipChildren();
            }
        }
        in.nextToken();
        return new Item(status, error);
    }
}
