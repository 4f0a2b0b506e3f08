package dev.millrace.server.flows.graph;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.millrace.rules.definition.Definition;
import dev.millrace.server.access.Caller;
import dev.millrace.server.access.Permission;

/** What a scheduled flow reads, and when: the member {@code query} of its first node, which is kept as it was given. */
public record QuerySource(JsonNode settings) {
    static QuerySource read(Definition node) {
        return new QuerySource(node.read("query", json -> json, MissingNode.getInstance()));
    }

    /** Whether the caller may read all that the query can. */
    public boolean isReadableBy(Caller caller) {
        return caller.isUnconfined(Permission.LOGS_READ_DATA);
    }
}
