package dev.millrace.server.faults;

import static dev.millrace.server.testing.Api.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.millrace.connectors.kafka.Backlog;
import dev.millrace.connectors.kafka.IntakeRecord;
import dev.millrace.connectors.kafka.KafkaCluster;
import dev.millrace.connectors.kafka.KafkaSource;
import dev.millrace.connectors.kafka.Subscription;
import dev.millrace.connectors.kafka.Topics;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Received;
import dev.millrace.server.testing.Backends;
import dev.millrace.server.testing.Together;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Odd records and topics, on a real broker. */
class KafkaSourceIT {
    private static final Map<String, Object> CLIENT = Map.of("bootstrap.servers", Backends.KAFKA.address());

    private final String topic = "topic-" + UUID.randomUUID();
    private final KafkaCluster cluster = new KafkaCluster(Backends.KAFKA.address(), Map.of());
    private final Admin admin = Admin.create(CLIENT);

    @AfterEach
    void close() {
        admin.close();
        cluster.close();
    }

    @Test
    void brokenJsonIsKeptAsTextAndTheCommitPassesTombstones() throws Exception {
        produce(null, "{\"a\":1}", "{\"a\":", null, "{\"a\":2}", null);

        List<Received> logs = read(3, true);

        assertThat(logs)
                .extracting(Received::log)
                .extracting(log -> new String(log.bytes(), log.offset(), log.length(), UTF_8))
                .containsExactly("{\"a\":1}", "{\"a\":", "{\"a\":2}");
        assertThat(committed()).containsExactly(5L);
    }

    @Test
    void aRecordWithoutATimeGetsTheSameIdAndReceiveTimeOnAReplay() throws Exception {
        long before = System.currentTimeMillis();
        produce(0L, "first", "second");

        List<Received> undelivered = read(2, false);
        assertThat(committed()).containsExactly(0L);
        List<Received> replayed = read(2, true);

        assertThat(undelivered).allMatch(each -> each.log().receivedAt() >= before);
        assertThat(replayed).usingRecursiveComparison().isEqualTo(undelivered);
    }

    @Test
    void theCommitOfAnEarlierTopicOfTheSameNameCountsForNothing() throws Exception {
        produce(null, "new", "topic");
        OffsetAndMetadata earlier = new OffsetAndMetadata(2, "1 " + Uuid.randomUuid());
        admin.alterConsumerGroupOffsets(topic, Map.of(new TopicPartition(topic, 0), earlier))
                .all()
                .get();

        assertThat(Backlog.measure(cluster, topic, List.of(topic), Instant.now())
                        .get(topic)
                        .records())
                .isEqualTo(2);
        assertThat(read(2, true)).hasSize(2);
    }

    @Test
    void unreadRecordsAreEndangeredInTheLastFifthOfTheirRetention() throws Exception {
        new Topics(cluster, 1, Duration.ofHours(10)).ensure(Map.of(topic, 1_000_000));
        Instant now = Instant.now();
        try (KafkaProducer<String, String> producer =
                new KafkaProducer<>(CLIENT, new StringSerializer(), new StringSerializer())) {
            for (int hoursAgo : List.of(9, 7, 1)) {
                long time = now.minus(Duration.ofHours(hoursAgo)).toEpochMilli();
                producer.send(new ProducerRecord<>(topic, 0, time, null, "log")).get();
            }
        }

        assertThat(Backlog.measure(cluster, topic, List.of(topic), now)).containsEntry(topic, new Backlog(3, 1));
        read(3, true);
        assertThat(Backlog.measure(cluster, topic, List.of(topic), now)).containsEntry(topic, new Backlog(0, 0));
    }

    @Test
    void anIntakeTopicThatTheBrokerMadeByItselfGetsItsPartitionsAndRetention() throws Exception {
        String intake = IntakeRecord.topicOf(topic);
        admin.createTopics(List.of(new NewTopic(intake, 1, (short) 1))).all().get();
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, intake);

        eventually(() -> {
            new Topics(cluster, 3, Duration.ofHours(1)).ensure(Map.of(intake, 2_000_000));

            assertThat(admin.describeTopics(List.of(intake))
                            .allTopicNames()
                            .get()
                            .get(intake)
                            .partitions())
                    .hasSize(3);
            var settings = admin.describeConfigs(List.of(resource)).all().get().get(resource);
            assertThat(settings.get("retention.ms").value()).isEqualTo("3600000");
            assertThat(settings.get("max.message.bytes").value()).isEqualTo("2000000");
        });
    }

    @Test
    void nodesThatCreateATopicAtOnceAllSucceed() throws Exception {
        Topics topics = new Topics(cluster, 1, Duration.ofHours(1));
        for (int round = 0; round < 10; round++) {
            String name = topic + "-" + round;
            Together.run(4, node -> {
                topics.ensure(Map.of(name, 1_000_000));
                return null;
            });
            eventually(() -> assertThat(cluster.has(name)).isTrue());
        }
    }

    private void produce(Long timestamp, String... values) throws Exception {
        admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1).configs(Map.of("retention.ms", "-1"))))
                .all()
                .get();
        try (KafkaProducer<String, String> producer =
                new KafkaProducer<>(CLIENT, new StringSerializer(), new StringSerializer())) {
            for (String value : values) {
                producer.send(new ProducerRecord<>(topic, 0, timestamp, null, value));
            }
        }
    }

    /** One run of a source, until it has handed over this many logs. */
    private List<Received> read(int count, boolean deliver) {
        Map<String, Subscription> topics = Map.of(topic, Subscription.outside("lane", RawLog.Shipper.UNKNOWN, topic));
        KafkaSource source = new KafkaSource(cluster, topic, () -> topics, 64, null);
        List<Received> logs = new CopyOnWriteArrayList<>();
        Inlet<Received> inlet = new Inlet<>() {
            @Override
            public boolean hasRoom(String lane) {
                return true;
            }

            @Override
            public CompletableFuture<Void> submit(Batch<Received> batch) {
                logs.addAll(batch.items());
                if (logs.size() >= count) {
                    source.stop();
                }
                return deliver
                        ? CompletableFuture.completedFuture(null)
                        : CompletableFuture.failedFuture(new CancellationException());
            }
        };
        assertTimeoutPreemptively(Duration.ofSeconds(90), () -> source.run(inlet));
        return logs;
    }

    private List<Long> committed() throws Exception {
        return admin.listConsumerGroupOffsets(topic).partitionsToOffsetAndMetadata().get().values().stream()
                .map(OffsetAndMetadata::offset)
                .toList();
    }
}
