package dev.millrace.connectors.opensearch.indexing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchException;
import dev.millrace.logs.store.ShardCensus;
import dev.millrace.logs.store.StoredDay;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts the shards that a cluster has, and reads how many it may have. */
public final class ShardCounter {
    private static final int DEFAULT_PER_NODE = 1000;

    private static final int TOO_MANY_REQUESTS = 429;

    private static final String PER_NODE = "cluster.max_shards_per_node";

    private static final String ALLOCATION = "cluster.routing.allocation.";

    // The shards of closed indexes do not count against the limit.
    private static final String HEALTH = "/_cluster/health?level=indices&expand_wildcards=open,hidden"
            + "&filter_path=number_of_data_nodes,indices.*.number_of_shards,indices.*.number_of_replicas";

    private static final String SETTINGS =
            "/_cluster/settings?include_defaults=true&flat_settings=true&filter_path=*.cluster*";

    private ShardCounter() {}

    public static ShardCensus take(OpenSearch cluster, ShardSettings shardSettings) throws IOException {
        JsonNode health = cluster.request("GET", HEALTH, null);
        long open = 0;
        Map<String, Map<StoredDay, Integer>> byOrganization = new HashMap<>();
        for (Map.Entry<String, JsonNode> index : health.path("indices").properties()) {
            int shards = index.getValue().path("number_of_shards").asInt()
                    * (1 + index.getValue().path("number_of_replicas").asInt());
            open += shards;
            IndexNames.parse(index.getKey())
                    .ifPresent(day -> byOrganization
                            .computeIfAbsent(day.organization(), first -> new HashMap<>())
                            .put(day, shards));
        }
        JsonNode settings = settingsOf(cluster);
        int dataNodes = Math.max(1, health.path("number_of_data_nodes").asInt());
        long ofNodes = dataNodes * settings.path(PER_NODE).asLong(DEFAULT_PER_NODE);
        long ofCluster = settings.path(ALLOCATION + "total_shards_limit").asLong(-1);
        return new ShardCensus(
                open,
                ofCluster < 0 ? ofNodes : Math.min(ofNodes, ofCluster),
                settings.has(PER_NODE),
                shardSettings.shardsPerDay(dataNodes, balancedZones(settings)),
                byOrganization);
    }

    /** The settings in force, or none if the service may not read them. */
    static JsonNode settingsOf(OpenSearch cluster) throws IOException {
        ObjectNode settings = JsonNodeFactory.instance.objectNode();
        try {
            JsonNode reply = cluster.request("GET", SETTINGS, null);
            for (String layer : List.of("defaults", "persistent", "transient")) {
                if (reply.path(layer) instanceof ObjectNode given) {
                    settings.setAll(given);
                }
            }
        } catch (OpenSearchException e) {
            if (e.status() >= TOO_MANY_REQUESTS) {
                throw e;
            }
        }
        return settings;
    }

    /** How many zones the cluster spreads each shard's copies over; 1 if it does not balance them. */
    static int balancedZones(JsonNode settings) {
        int zones = 1;
        if (settings.path(ALLOCATION + "awareness.balance").asBoolean()) {
            for (String attribute : listIn(settings.path(ALLOCATION + "awareness.attributes"))) {
                JsonNode forced = settings.path(ALLOCATION + "awareness.force." + attribute + ".values");
                zones = Math.max(zones, listIn(forced).size());
            }
        }
        return zones;
    }

    /** A list is shown as it was given: as an array, or with commas. */
    private static List<String> listIn(JsonNode setting) {
        return setting.isArray()
                ? setting.valueStream().map(JsonNode::asText).toList()
                : List.of(setting.asText().split("\\s*,\\s*", -1));
    }
}
