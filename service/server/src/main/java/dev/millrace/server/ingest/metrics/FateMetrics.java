package dev.millrace.server.ingest.metrics;

import dev.millrace.logs.Fate;
import dev.millrace.logs.Reject;
import dev.millrace.logs.Settled;
import dev.millrace.runtime.Batch;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Counts what became of each log on this node, once it is stored. */
public final class FateMetrics implements Consumer<Batch<Settled>> {
    static final String ORGANIZATION = "organization";

    private final Clock clock;
    private final Counter logs;
    private final Counter rejects;
    private final Histogram delay;

    public FateMetrics(PrometheusRegistry registry, Clock clock) {
        this.clock = clock;
        logs = Counter.builder()
                .name("millrace_logs_total")
                .help(
                        "Logs by what became of them: indexed, excluded, over_quota, rejected, or repeated if already stored")
                .labelNames(ORGANIZATION, "outcome")
                .withoutExemplars()
                .register(registry);
        rejects = Counter.builder()
                .name("millrace_rejects_total")
                .help("Rejects by reason, truncated logs included")
                .labelNames(ORGANIZATION, "reason")
                .withoutExemplars()
                .register(registry);
        delay = Histogram.builder()
                .name("millrace_delay_seconds")
                .help("From the receipt of a batch's first log until the batch was stored")
                .labelNames(ORGANIZATION)
                .classicOnly()
                .classicUpperBounds(0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300, 1800, 21_600)
                .withoutExemplars()
                .register(registry);
    }

    @Override
    public void accept(Batch<Settled> batch) {
        String organization = batch.lane();
        batch.items().stream()
                .collect(Collectors.groupingBy(Settled::stored))
                .forEach((stored, some) -> stored.thenRun(counting(organization, some)));
        Settled first = batch.items().get(0);
        long sentAt = first.outcome().received().log().sentAt();
        first.stored()
                .thenRun(() -> delay.labelValues(organization).observe(Math.max(0, clock.millis() - sentAt) / 1000.0));
    }

    /** The result holds only the sums, so that the logs' memory is free while their file is written. */
    private Runnable counting(String organization, List<Settled> settled) {
        Map<String, Integer> fates = new HashMap<>();
        Map<String, Integer> reasons = new HashMap<>();
        for (Settled log : settled) {
            fates.merge(outcomeOf(log), 1, Integer::sum);
            Reject reject = log.outcome().reject();
            if (reject != null && !log.repeated()) {
                reasons.merge(reject.reason().label(), 1, Integer::sum);
            }
        }
        return () -> {
            fates.forEach((fate, count) -> logs.labelValues(organization, fate).inc(count));
            reasons.forEach(
                    (reason, count) -> rejects.labelValues(organization, reason).inc(count));
        };
    }

    private static String outcomeOf(Settled log) {
        if (log.repeated()) {
            return "repeated";
        }
        return log.outcome().exclusion() == Fate.Exclusion.OVER_QUOTA
                ? Fate.Exclusion.OVER_QUOTA.label()
                : log.outcome().fate().label();
    }
}
