package dev.millrace.server.app;

import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.indexing.ShardSettings;
import dev.millrace.connectors.opensearch.store.OpenSearchStore;
import dev.millrace.flowfiles.FlowStatus;
import dev.millrace.flowfiles.traces.TraceStores;
import dev.millrace.logs.store.LogStore;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.identity.organizations.Accounts;
import dev.millrace.server.ingest.retention.Retention;
import dev.millrace.server.ingest.shards.ShardMetrics;
import dev.millrace.server.ingest.shards.ShardRoom;
import dev.millrace.server.ingest.shards.ShardsResource;
import dev.millrace.server.platform.health.StoreProbe;
import dev.millrace.server.rules.RuleBook;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Chooses the {@link LogStore}, and looks after it. No other class of the service knows which store that is. */
final class StoreWiring {
    final LogStore logs;
    final ShardRoom room;

    private final OpenSearch cluster;

    StoreWiring(Node node, Accounts accounts, RuleBook rules) throws IOException {
        cluster = node.closeIn(Phase.BACKENDS, new OpenSearch(node.configuration.opensearch));
        OpenSearchStore store =
                new OpenSearchStore(cluster, new ShardSettings(node.configuration.shards, node.configuration.replicas));
        FlexWiring flex = new FlexWiring(node, accounts, rules, store);
        logs = flex.logs;

        StoreProbe probe = new StoreProbe(logs);
        node.every(StoreProbe.INTERVAL, "Probing " + logs.name(), probe);
        node.health.require("opensearch", probe::problem);
        node.every(Retention.INTERVAL, "Dropping old logs", new Retention(logs, rules, node.leases, node.clock));

        room = new ShardRoom(rules, flex.tiers.hasStorage());
        rules.requireOfOrganization(room::requireRoomFor);
        node.every(Duration.ofSeconds(5), "Counting OpenSearch's shards", () -> room.update(store::countShards));
        node.health.check("shards", room::warning);
        ShardMetrics.register(room, node.metrics);
        node.serve(new ShardsResource(room));
    }

    TraceStores traces(String organization, List<FlowStatus> flowFiles, ReadMemory reader) {
        return TraceStores.of(organization, flowFiles, cluster.forReader(reader));
    }
}
