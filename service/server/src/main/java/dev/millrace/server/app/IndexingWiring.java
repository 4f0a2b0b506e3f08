package dev.millrace.server.app;

import dev.millrace.logs.Outcome;
import dev.millrace.logs.store.LogStore;
import dev.millrace.runtime.Route;
import dev.millrace.runtime.Sink;
import dev.millrace.server.ingest.indexing.Indexing;
import dev.millrace.server.ingest.indexing.MainFlow;
import dev.millrace.server.ingest.indexing.StoredReceiveTimes;
import dev.millrace.server.ingest.indexing.StreamCatalog;
import dev.millrace.server.ingest.intake.TopicKeeper;
import dev.millrace.server.ingest.loss.BacklogWatcher;
import dev.millrace.server.ingest.loss.Losses;
import dev.millrace.server.ingest.metrics.FateMetrics;
import dev.millrace.server.ingest.metrics.FlowMetrics;
import dev.millrace.server.ingest.streams.StreamWriter;
import dev.millrace.server.ingest.streams.StreamsResource;
import dev.millrace.server.ingest.usage.QuotaReport;
import dev.millrace.server.ingest.usage.Usage;
import dev.millrace.server.ingest.usage.UsageResource;
import dev.millrace.server.platform.health.DiskGuard;
import dev.millrace.server.rules.indexes.IndexesResource;
import java.time.Duration;
import java.util.List;

/** The built-in flow from Kafka into the store, and the counts of what it has stored and what Kafka has lost. */
final class IndexingWiring {
    final Indexing indexing;
    final Usage usage;
    final MainFlow main;
    final StreamWriter streams;

    IndexingWiring(
            Node node,
            IdentityWiring identity,
            RulesWiring rules,
            LogStore store,
            StreamCatalog.Room room,
            TopicKeeper topics,
            RoutingWiring routing,
            DiskGuard disk) {
        usage = new Usage(
                node.database,
                node.leases,
                node.clock,
                rules.book,
                node.counters,
                routing.flowCounts,
                routing.logMetrics);
        usage.readOtherNodes();
        node.every(Duration.ofSeconds(1), "Reading other nodes' usage", usage::readOtherNodes);
        node.every(Duration.ofHours(1), "Forgetting old usage", usage::forgetOld);

        StreamCatalog catalog = new StreamCatalog(store, room, node.clock);
        indexing =
                new Indexing(store, rules.book, rules.maskers, disk, catalog, routing.forwarding, usage, rules.tables);
        Sink<Outcome> indexes = indexing.sink(usage.andThen(new FateMetrics(node.metrics, node.clock)));
        Sink<Outcome> archives =
                routing.archiving.sink((organization, active) -> indexing.again(organization, active, false));
        main = new MainFlow(
                node.configuration.kafka,
                node.configuration.workers,
                node.kafka,
                topics,
                usage.countStore(),
                new StoredReceiveTimes(store, indexing.liveStage()),
                List.of(
                        Route.everythingTo(indexes),
                        Route.everythingTo(routing.forwarding),
                        Route.everythingTo(archives)));
        node.manage(Phase.INDEXING, main);
        node.health.check("indexing", main::problem);
        new FlowMetrics(node.metrics, main).register();

        streams = new StreamWriter(identity.accounts.organizations(), rules.book, indexing, usage);
        node.flowServices.add(streams);
        node.serve(new StreamsResource(rules.book, catalog));

        QuotaReport quotas = new QuotaReport(rules.book, usage.quotas(), node.clock);
        node.health.check("quotas", quotas::problem);
        quotas.registerMetrics(node.metrics);
        node.serve(new IndexesResource(
                rules.book,
                (organization, index) -> usage.quotas().isReached(organization, index, node.clock.millis())));
        node.serve(new UsageResource(usage.counter(), losses(node, identity.operator()), quotas, node.clock));
    }

    private Losses losses(Node node, String operator) {
        Losses losses = new Losses(
                node.database,
                node.kafka,
                node.clock,
                main.topicsByGroup(),
                node.configuration.kafka.group(),
                operator);
        BacklogWatcher watcher = losses.watcher();
        node.kafka.reportTo(watcher);
        node.flowServices.add(watcher);
        node.every(Duration.ofSeconds(1), "Measuring the backlog", watcher::lookAtDue);
        node.every(Duration.ofSeconds(1), "Recording losses", watcher::saveQueued);
        node.every(Duration.ofSeconds(6), "Estimating lost logs", losses::estimateLogs);
        node.every(Duration.ofSeconds(2), "Reading the losses", losses::refresh);
        node.closeIn(Phase.COUNTS, watcher::saveQueued);
        node.health.check("retention", losses::danger);
        node.health.check("retention", watcher::measuringProblem);
        node.health.check("loss", losses::recentLoss);
        losses.registerMetrics(node.metrics);
        return losses;
    }
}
