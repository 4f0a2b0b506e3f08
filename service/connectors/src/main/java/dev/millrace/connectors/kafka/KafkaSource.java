package dev.millrace.connectors.kafka;

import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.Trouble;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.common.errors.RetriableException;

/** Reads topics as a member of a consumer group, and commits an offset only when all before it is delivered. */
public final class KafkaSource implements Source<Received> {
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final KafkaCluster cluster;
    private final Supplier<Map<String, Subscription>> topics;
    private final Map<String, Object> properties;
    private final Trouble trouble;
    private final CountDownLatch stopped = new CountDownLatch(1);

    /**
     * @param topics asked on every turn, so the answer may change and must be cheap
     * @param recordsPerPoll few where records are large, since a poll inflates all of its records at once
     */
    public KafkaSource(
            KafkaCluster cluster, String group, Supplier<Map<String, Subscription>> topics, int recordsPerPoll) {
        this.cluster = cluster;
        this.topics = topics;
        this.trouble = new Trouble("Reading from Kafka as " + group);
        Map<String, Object> defaults = Map.of(
                ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG,
                CooperativeStickyAssignor.class.getName(),
                ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG,
                10_000,
                ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG,
                1000,
                ConsumerConfig.METADATA_MAX_AGE_CONFIG,
                5000,
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                recordsPerPoll,
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
                8 * 1024 * 1024,
                // A resumed partition waits for the fetch in progress, so that must not last long.
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                100,
                ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                "read_committed");
        this.properties = cluster.properties(
                defaults,
                Map.of(
                        ConsumerConfig.GROUP_ID_CONFIG,
                        group,
                        ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                        false,
                        ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                        false,
                        ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                        "earliest"));
    }

    @Override
    public void run(Inlet<Received> inlet) throws InterruptedException {
        do {
            try (ConsumerLoop loop = new ConsumerLoop(cluster, properties, inlet)) {
                while (stopped.getCount() > 0) {
                    turn(loop);
                }
            } catch (RuntimeException e) {
                // A new consumer starts again from the committed offsets, so nothing is passed over.
                trouble.report(e);
            }
        } while (!stopped.await(PAUSE_AFTER_FAILURE.toMillis(), TimeUnit.MILLISECONDS));
    }

    @Override
    public void stop() {
        stopped.countDown();
    }

    @Override
    public Optional<String> problem() {
        return trouble.problem();
    }

    private void turn(ConsumerLoop loop) {
        try {
            if (loop.turn(topics.get())) {
                trouble.clear();
            }
        } catch (RetriableException e) {
            trouble.report(e);
        }
    }
}
