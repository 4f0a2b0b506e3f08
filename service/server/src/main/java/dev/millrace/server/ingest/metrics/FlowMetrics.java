package dev.millrace.server.ingest.metrics;

import dev.millrace.runtime.Lane;
import dev.millrace.server.ingest.indexing.MainFlow;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.function.ToLongFunction;

/** The metrics of what the built-in flow has read, and of what it holds. */
public record FlowMetrics(PrometheusRegistry registry, MainFlow main) {
    public void register() {
        counter("millrace_logs_read_total", "Logs read from Kafka", Lane::submitted);
        counter(
                "millrace_logs_returned_total",
                "Logs left to be read again, as when a partition moves",
                Lane::abandoned);
        counter("millrace_retries_total", "Failed attempts to deliver a batch", Lane::retries);
        GaugeWithCallback.builder()
                .name("millrace_logs_in_flight")
                .help("Logs read from Kafka and not yet stored")
                .labelNames(FateMetrics.ORGANIZATION)
                .callback(gauge -> main.flow()
                        .lanes()
                        .keySet()
                        .forEach(lane -> gauge.call((double) main.flow().itemsInFlight(lane), lane)))
                .register(registry);
    }

    private void counter(String name, String help, ToLongFunction<Lane> value) {
        CounterWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames(FateMetrics.ORGANIZATION)
                .callback(counter -> main.flow()
                        .lanes()
                        .forEach((organization, lane) -> counter.call((double) value.applyAsLong(lane), organization)))
                .register(registry);
    }
}
