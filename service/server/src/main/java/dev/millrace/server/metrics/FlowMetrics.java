package dev.millrace.server.metrics;

import dev.millrace.connectors.kafka.Backlog;
import dev.millrace.connectors.kafka.Subscription;
import dev.millrace.runtime.Lane;
import dev.millrace.server.Node;
import dev.millrace.server.indexing.MainFlow;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** The built-in flow's side of the accounts: what it has read, what it holds, and what is still waiting in Kafka. */
public final class FlowMetrics {
    private static final Duration BACKLOG_INTERVAL = Duration.ofSeconds(5);

    private record TopicBacklog(String organization, String topic, Backlog backlog) {}

    private final Node node;
    private final MainFlow main;
    private volatile List<TopicBacklog> backlogs = List.of();

    private FlowMetrics(Node node, MainFlow main) {
        this.node = node;
        this.main = main;
    }

    public static FlowMetrics install(Node node, MainFlow main) {
        FlowMetrics metrics = new FlowMetrics(node, main);
        node.chores().every(BACKLOG_INTERVAL, "Measuring the backlog", metrics::measureBacklog);
        node.health().check("retention", metrics::retentionProblem);
        metrics.counter("millrace_logs_read_total", "Logs read from Kafka", Lane::submitted);
        metrics.counter(
                "millrace_logs_returned_total",
                "Logs left to be read again, as when a partition moves",
                Lane::abandoned);
        metrics.counter("millrace_retries_total", "Failed attempts to deliver a batch", Lane::retries);
        GaugeWithCallback.builder()
                .name("millrace_logs_in_flight")
                .help("Logs read from Kafka and not yet stored")
                .labelNames(Ledger.ORGANIZATION)
                .callback(gauge -> main.flow()
                        .lanes()
                        .keySet()
                        .forEach(lane -> gauge.call((double) main.flow().itemsInFlight(lane), lane)))
                .register(node.metrics());
        GaugeWithCallback.builder()
                .name("millrace_consumer_lag_records")
                .help("Kafka records that no node has committed yet; an intake record is a whole request")
                .labelNames(Ledger.ORGANIZATION, "topic")
                .callback(gauge -> metrics.backlogs.forEach(
                        each -> gauge.call((double) each.backlog().records(), each.organization(), each.topic())))
                .register(node.metrics());
        node.environment()
                .admin()
                .addServlet("prometheus", new PrometheusServlet(node.metrics()))
                .addMapping("/metrics/prometheus");
        return metrics;
    }

    /** How many of an organization's Kafka records were unread a moment ago. */
    public long lag(String organization) {
        return backlogs.stream()
                .filter(each -> each.organization().equals(organization))
                .mapToLong(each -> each.backlog().records())
                .sum();
    }

    private void counter(String name, String help, ToLongFunction<Lane> value) {
        CounterWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames(Ledger.ORGANIZATION)
                .callback(counter -> main.flow()
                        .lanes()
                        .forEach((organization, lane) -> counter.call((double) value.applyAsLong(lane), organization)))
                .register(node.metrics());
    }

    private void measureBacklog() {
        List<TopicBacklog> measured = new ArrayList<>();
        main.topicsByGroup().forEach((group, supplier) -> {
            Map<String, Subscription> topics = supplier.get();
            if (!topics.isEmpty()) {
                Backlog.measure(
                                node.kafka(),
                                group,
                                topics.keySet(),
                                node.clock().instant())
                        .forEach((topic, backlog) -> measured.add(new TopicBacklog(
                                Objects.requireNonNull(topics.get(topic)).lane(), topic, backlog)));
            }
        });
        backlogs = measured;
    }

    private Optional<String> retentionProblem() {
        return backlogs.stream()
                .filter(each -> each.backlog().endangered() > 0)
                .map(
                        each -> each.backlog().endangered() + " unread records of " + each.topic()
                                + " are near the end of Kafka's retention; raise the topic's retention.ms, or they will be lost")
                .reduce((first, second) -> first + "; " + second);
    }
}
