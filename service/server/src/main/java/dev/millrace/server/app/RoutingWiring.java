package dev.millrace.server.app;

import dev.millrace.connectors.kafka.DestinationBacklogs;
import dev.millrace.server.platform.config.KafkaSettings;
import dev.millrace.server.routing.archives.Archiving;
import dev.millrace.server.routing.archives.Buckets;
import dev.millrace.server.routing.destinations.Forwarding;
import dev.millrace.server.routing.logmetrics.LogMetricCounter;
import dev.millrace.server.routing.logmetrics.LogMetrics;
import dev.millrace.server.routing.logmetrics.LogMetricsResource;
import dev.millrace.server.routing.logmetrics.ScrapeResource;
import dev.millrace.server.routing.logmetrics.ScraperKeys;
import dev.millrace.server.routing.userflows.FlowCounts;
import dev.millrace.server.routing.userflows.FunctionsResource;
import dev.millrace.server.rules.RuleBook;
import java.time.Duration;

/** Where logs go besides the store: destinations, archives, log-based metrics, and the counts of users' flows. */
final class RoutingWiring {
    final Forwarding forwarding;
    final Archiving archiving;
    final LogMetricCounter logMetrics;
    final FlowCounts flowCounts;

    RoutingWiring(Node node, RuleBook rules) {
        KafkaSettings kafka = node.configuration.kafka;
        DestinationBacklogs backlogs = node.closeIn(
                Phase.BACKENDS, new DestinationBacklogs(node.kafka, kafka.topicsOn(node.kafka), kafka.group()));
        forwarding = new Forwarding(
                rules, backlogs, node.database, node.clock, node.configuration.allowedNetworks, node.variables);
        node.closeIn(Phase.FORWARDING, forwarding::stopSending);
        rules.declare(forwarding.setting());
        node.serve(forwarding.resource());
        node.every(Duration.ofMillis(250), "Following the destinations", forwarding::follow);
        node.every(Duration.ofSeconds(15), "Keeping the destinations' topics", forwarding::maintainTopics);
        node.every(Duration.ofSeconds(1), "Saving the destinations' status", forwarding::saveStatus);

        Buckets buckets = new Buckets(forwarding.guard(), forwarding.secrets(), node.configuration.archives);
        archiving = new Archiving(
                rules, backlogs, node.database, buckets, node.variables.data().resolve("archiving"));

        logMetrics = new LogMetricCounter(node.counters, node.clock);
        rules.declare(LogMetrics.SETTING);
        node.serve(new LogMetricsResource(rules));
        node.serve(new ScrapeResource(rules, logMetrics));
        node.serve(new ScraperKeys());
        node.every(Duration.ofMinutes(10), "Forgetting deleted metrics", () -> logMetrics.forgetDeleted(rules));

        flowCounts = new FlowCounts(node.counters, node.clock);

        node.serve(new FunctionsResource(rules));
        node.every(Duration.ofMinutes(10), "Forgetting deleted flows", () -> flowCounts.forgetDeleted(rules));
    }
}
