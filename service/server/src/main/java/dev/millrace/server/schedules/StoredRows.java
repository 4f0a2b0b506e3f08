package dev.millrace.server.schedules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.StreamType;
import dev.millrace.server.flows.run.Entries;
import dev.millrace.server.schedules.time.Window;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An organization's indexes and streams in OpenSearch, as far as schedules deal with them directly. */
final class StoredRows {
    private final OpenSearch cluster;

    StoredRows(OpenSearch cluster) {
        this.cluster = cluster;
    }

    /** Makes all that has been written searchable, whatever the refresh interval. */
    void refresh(String organization) throws IOException {
        JsonNode reply = cluster.request("POST", "/" + patterns(organization) + "/_refresh", null);
        if (reply.at("/_shards/failed").asInt() > 0) {
            throw new IOException("Some shards could not be refreshed");
        }
    }

    /** Removes the rows of one staged result. */
    void erase(Task.Key task, String token) throws IOException {
        ObjectNode filter = JsonNodeFactory.instance.objectNode();
        filter.putArray("filter").add(idsOf(task, token));
        delete(task.organization(), filter);
    }

    /** Removes a flow's rows with dates in a range, except those of the backfill that asks. */
    void clear(Task.Key backfill, Window range) throws IOException {
        delete(backfill.organization(), earlierRows(backfill, range));
    }

    /** Whether {@link #clear} would remove any. */
    boolean hasRows(Task.Key backfill, Window range) throws IOException {
        refresh(backfill.organization());
        ObjectNode body = JsonNodeFactory.instance.objectNode().put("size", 0).put("terminate_after", 1);
        body.putObject("query").set("bool", earlierRows(backfill, range));
        return cluster.search(patterns(backfill.organization()), body)
                        .at("/hits/total/value")
                        .asLong()
                > 0;
    }

    private static ObjectNode earlierRows(Task.Key backfill, Window range) {
        ObjectNode filter = JsonNodeFactory.instance.objectNode();
        filter.putArray("filter")
                .add(idsOf(backfill, ""))
                .addObject()
                .putObject("range")
                .putObject("timestamp")
                .put("format", "epoch_millis")
                .put("gte", range.from())
                .put("lt", range.to());
        filter.putArray("must_not").add(idsOf(backfill, backfill.backfill()));
        return filter;
    }

    private void delete(String organization, ObjectNode filter) throws IOException {
        refresh(organization);
        ObjectNode body = filter.objectNode();
        body.putObject("query").set("bool", filter);
        JsonNode reply = cluster.request("POST", "/" + patterns(organization) + "/_delete_by_query?refresh=true", body);
        if (reply.path("timed_out").asBoolean() || !reply.path("failures").isEmpty()) {
            throw new IOException("Not all of the flow's earlier rows could be removed");
        }
    }

    private static ObjectNode idsOf(Task.Key task, String start) {
        ObjectNode query = JsonNodeFactory.instance.objectNode();
        query.putObject("prefix").put("id", Entries.idOf(task.flow(), start));
        return query;
    }

    private static String patterns(String organization) {
        return Stream.of(StreamType.values())
                .map(type -> IndexNames.streamPattern(organization, type, "*"))
                .collect(Collectors.joining(","));
    }
}
