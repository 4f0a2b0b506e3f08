package dev.millrace.server.isolation;

import static dev.millrace.server.testing.Api.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.connectors.kafka.IntakeProducer;
import dev.millrace.connectors.kafka.IntakeRecord;
import dev.millrace.connectors.kafka.KafkaCluster;
import dev.millrace.connectors.kafka.KafkaSource;
import dev.millrace.connectors.kafka.Subscription;
import dev.millrace.connectors.kafka.Topics;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Flow;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.Route;
import dev.millrace.server.testing.Backends;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** More backlog than the reader may hold, behind a sink that hangs. */
class BlockedLanesIT {
    private static final int BLOCKED_LANES = 14;
    private static final int LOGS_IN_A_RECORD = 1000;
    private static final byte[] LARGE_BODY =
            ("x".repeat(4700) + "\n").repeat(LOGS_IN_A_RECORD).getBytes(UTF_8);

    private final String healthy = UUID.randomUUID().toString();
    private final KafkaCluster cluster = new KafkaCluster(Backends.KAFKA.address(), Map.of());
    private final IntakeProducer producer = new IntakeProducer(cluster);
    private final Map<String, Subscription> topics = new HashMap<>();
    private final CountDownLatch unblocked = new CountDownLatch(1);
    private final Queue<String> delivered = new ConcurrentLinkedQueue<>();

    @AfterEach
    void close() {
        producer.close();
        cluster.close();
    }

    @Test
    void aHealthyLaneGoesOnAndTheBlockedOnesLaterDeliverEachLogOnce() throws Exception {
        create(healthy);
        for (int number = 0; number < BLOCKED_LANES; number++) {
            String lane = healthy + "-" + number;
            create(lane);
            send(lane);
            send(lane);
        }
        Flow<Received, Received> flow = new Flow<>(
                "test",
                List.of(new KafkaSource(cluster, healthy, () -> topics, 4, null)),
                batch -> batch,
                List.of(Route.everythingTo(batch -> () -> deliver(batch))),
                3,
                Received::bytesOf);
        try (flow) {
            flow.start();
            try {
                eventually(() -> assertThat(flow.lanes()).hasSize(BLOCKED_LANES));
                send(healthy);
                eventually(() -> assertThat(delivered.size()).isEqualTo(LOGS_IN_A_RECORD));
            } finally {
                unblocked.countDown();
            }
            eventually(() -> assertThat(delivered.size()).isEqualTo((2 * BLOCKED_LANES + 1) * LOGS_IN_A_RECORD));
        }
        assertThat(delivered).doesNotHaveDuplicates();
    }

    private void deliver(Batch<Received> batch) {
        if (!batch.lane().equals(healthy)) {
            Uninterruptibles.awaitUninterruptibly(unblocked);
        }
        batch.items().forEach(log -> delivered.add(log.id()));
    }

    private void create(String lane) {
        String topic = IntakeRecord.topicOf(lane);
        new Topics(cluster, 1, Duration.ofHours(1)).ensure(Map.of(topic, 8 << 20));
        topics.put(topic, Subscription.intake(lane));
    }

    private void send(String lane) {
        RawLog body = new RawLog(LARGE_BODY, 0, LARGE_BODY.length, RawLog.Shipper.UNKNOWN, System.currentTimeMillis());
        producer.send(lane, new IntakeRecord(body, IntakeRecord.Kind.LINES));
    }
}
