package dev.millrace.connectors.opensearch.indexing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Creates, lists and drops the physical indexes. */
public final class DailyIndexes {
    private final OpenSearch cluster;
    private final int shards;

    public DailyIndexes(OpenSearch cluster, int shards) {
        this.cluster = cluster;
        this.shards = shards;
    }

    /** Writes require the alias, so a write can never make OpenSearch create an index with a guessed mapping. */
    void create(String alias, ObjectNode definition) throws IOException {
        definition.withObject("/settings").put("number_of_shards", shards).put("auto_expand_replicas", "0-1");
        definition.putObject("aliases").putObject(alias);
        String physical = IndexNames.physical(alias);
        try {
            cluster.request("PUT", "/" + physical, definition);
        } catch (OpenSearchException e) {
            if (!e.type().equals("resource_already_exists_exception")) {
                throw e;
            }
            cluster.request("PUT", "/" + physical + "/_alias/" + alias, null);
        }
    }

    /** The names of the physical indexes that match a pattern of {@link IndexNames}. */
    public List<String> matching(String pattern) throws IOException {
        return cluster.request("GET", "/" + pattern + "/_alias", null)
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(IndexNames::isPhysical)
                .toList();
    }

    /** Drops those of the matching indexes whose physical name passes the test. */
    public void dropIf(String pattern, Predicate<String> expired) throws IOException {
        for (String physical : matching(pattern)) {
            if (expired.test(physical)) {
                cluster.request("DELETE", "/" + physical + "?ignore_unavailable=true", null);
            }
        }
    }
}
