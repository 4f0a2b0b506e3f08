package dev.millrace.server.logmetrics;

import dev.millrace.connectors.opensearch.indexing.Settled;
import dev.millrace.runtime.Batch;
import dev.millrace.server.Node;
import dev.millrace.server.rules.RuleBook;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Log-based metrics: hears of each batch that the built-in flow has stored. */
public final class Metering implements Consumer<Batch<Settled>> {
    private static final Duration SAVE_INTERVAL = Duration.ofSeconds(1);
    private static final Duration CLEAN_INTERVAL = Duration.ofMinutes(10);

    private final RuleBook rules;
    private final MetricStore store;
    private final Map<String, MetricRecorder> recorders = new ConcurrentHashMap<>();

    private Metering(RuleBook rules, MetricStore store) {
        this.rules = rules;
        this.store = store;
    }

    /** Must come before the flow is set up, so that it stops after the flow and saves its last counts. */
    public static Metering install(Node node, RuleBook rules) {
        rules.declare(LogMetrics.SETTING);
        MetricStore store = new MetricStore(node.database(), node.leases().node(), node.clock());
        Metering metering = new Metering(rules, store);
        node.chores().every(SAVE_INTERVAL, "Saving log-based metrics", metering::save);
        node.chores().every(CLEAN_INTERVAL, "Forgetting deleted metrics", () -> store.clean(rules));
        node.closeOnStop(metering::save);
        node.serve(new LogMetricsResource(rules));
        node.serve(new ScrapeResource(rules, store));
        node.serve(new ScraperKeys());
        return metering;
    }

    @Override
    public void accept(Batch<Settled> batch) {
        List<LogMetric> metrics =
                rules.current(batch.lane()).get(LogMetrics.SETTING).all();
        if (!metrics.isEmpty()) {
            recorders
                    .computeIfAbsent(batch.lane(), organization -> new MetricRecorder(organization, store))
                    .count(metrics, batch);
        }
    }

    private void save() {
        recorders.values().forEach(MetricRecorder::save);
    }
}
