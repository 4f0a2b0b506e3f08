package dev.millrace.server.ingest.usage;

import dev.millrace.logs.routing.Index;
import dev.millrace.runtime.Failures;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.indexes.Indexes;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Shows the state of the daily limits, in a health check, in metrics and to the API. */
public record QuotaReport(RuleBook rules, Quotas quotas, Clock clock) {
    public void registerMetrics(PrometheusRegistry registry) {
        gauge(
                registry,
                "millrace_quota_used_logs",
                "Logs counted against an index's daily limit today",
                QuotaStatus::used);
        gauge(registry, "millrace_quota_limit_logs", "An index's daily limit", QuotaStatus::limit);
        gauge(
                registry,
                "millrace_quota_warning_logs",
                "The use at which an index's daily limit warns",
                QuotaStatus::warnsAt);
    }

    /** One for each index that has a limit. */
    List<QuotaStatus> of(String organization) {
        long now = clock.millis();
        List<QuotaStatus> statuses = new ArrayList<>();
        for (Index index : rules.current(organization).get(Indexes.SETTING).all()) {
            Long limit = index.dailyLimit();
            if (limit != null) {
                statuses.add(QuotaStatus.of(index, limit, quotas.used(organization, index, now), now));
            }
        }
        return statuses;
    }

    public Optional<String> problem() {
        return Failures.joined(rules.allThatCompile(Indexes.SETTING).keySet().stream()
                .flatMap(organization -> of(organization).stream()
                        .filter(QuotaStatus::needsAttention)
                        .map(status -> status.sentence(organization))));
    }

    private void gauge(
            PrometheusRegistry registry, String name, String help, Function<QuotaStatus, @Nullable Long> value) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames("organization", "index")
                .callback(gauge -> rules.allThatCompile(Indexes.SETTING)
                        .keySet()
                        .forEach(organization -> of(organization)
                                .forEach(status -> Optional.ofNullable(value.apply(status))
                                        .ifPresent(logs -> gauge.call((double) logs, organization, status.index())))))
                .register(registry);
    }
}
