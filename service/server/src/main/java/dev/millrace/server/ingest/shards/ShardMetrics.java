package dev.millrace.server.ingest.shards;

import dev.millrace.server.ingest.shards.ShardRoom.Forecast;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.function.ToLongFunction;

/** The gauges of OpenSearch's shards. They have no value while it does not answer. */
public final class ShardMetrics {
    private ShardMetrics() {}

    public static void register(ShardRoom room, PrometheusRegistry registry) {
        gauge(registry, room, "millrace_shards_open", "Shards in OpenSearch, with replicas", Forecast::open);
        gauge(registry, room, "millrace_shards_planned", "Shards once every retention is reached", Forecast::planned);
        gauge(
                registry,
                room,
                "millrace_shards_limit",
                "Shards past which OpenSearch creates no index",
                Forecast::limit);
        GaugeWithCallback.builder()
                .name("millrace_organization_shards_planned")
                .help("An organization's shards once every retention is reached")
                .labelNames("organization")
                .callback(gauge -> room.forecast()
                        .ifPresent(forecast -> forecast.byOrganization()
                                .forEach((organization, shards) -> gauge.call(shards.doubleValue(), organization))))
                .register(registry);
    }

    private static void gauge(
            PrometheusRegistry registry, ShardRoom room, String name, String help, ToLongFunction<Forecast> value) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .callback(gauge ->
                        room.forecast().ifPresent(forecast -> gauge.call((double) value.applyAsLong(forecast))))
                .register(registry);
    }
}
