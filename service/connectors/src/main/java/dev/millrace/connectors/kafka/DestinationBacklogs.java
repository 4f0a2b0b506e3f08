package dev.millrace.connectors.kafka;

import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.Source;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The topics in which logs wait for their destinations, a record for each log. */
public final class DestinationBacklogs implements AutoCloseable {
    public static final int MAX_LOG_BYTES = IntakeProducer.MAX_BODY_BYTES;

    private static final String PREFIX = "millrace.forward.";
    private static final String FORMAT_HEADER = "millrace.format";
    private static final byte[] FORMAT = {'1'};
    private static final int RECORDS_PER_POLL = 500;
    private static final int LOGS_MOVED_AT_ONCE = 5000;

    /** Whose backlog a topic is. */
    public record Key(String organization, String destination) {
        public String topic() {
            return PREFIX + organization + "." + destination;
        }

        /** Where refused logs wait until someone has them sent again. */
        String refusedTopic() {
            return topic() + ".refused";
        }
    }

    private final KafkaCluster cluster;
    private final Topics topics;
    private final String groupPrefix;
    private final Set<Key> ensured = ConcurrentHashMap.newKeySet();
    private @Nullable KafkaProducer<byte[], byte[]> producer;

    public DestinationBacklogs(KafkaCluster cluster, Topics topics, String groupPrefix) {
        this.cluster = cluster;
        this.topics = topics;
        this.groupPrefix = groupPrefix;
    }

    /** Creates the topic, unless this node has seen it already. */
    public void ensure(Key key) {
        if (!ensured.contains(key)) {
            topics.ensure(Map.of(key.topic(), IntakeProducer.recordBytes(MAX_LOG_BYTES)));
            ensured.add(key);
        }
    }

    /** Forgets having seen any other topic, since it will be deleted. */
    public void expectOnly(Set<Key> keys) {
        ensured.retainAll(keys);
    }

    /** Returns when every in-sync replica has the logs. */
    public void append(Key key, List<byte[]> logs) throws IOException {
        send(key, key.topic(), () -> ensure(key), logs);
    }

    /** Keeps refused logs out of the backlog's way, for as long as that would keep them. */
    public void setAside(Key key, List<byte[]> logs) throws IOException {
        String topic = key.refusedTopic();
        send(key, topic, () -> topics.ensure(Map.of(topic, IntakeProducer.recordBytes(MAX_LOG_BYTES))), logs);
    }

    /** Moves what has been set aside so far to the backlog, and returns how many logs that was. */
    public int takeBack(Key key) throws IOException {
        int moved = 0;
        try (RangeReader reader = new RangeReader(cluster, subscription(key, key.refusedTopic()))) {
            for (Span held : reader.held()) {
                for (Span rest = held; rest.records() > 0; ) {
                    RangeReader.Part part = reader.read(rest, LOGS_MOVED_AT_ONCE);
                    append(
                            key,
                            part.logs().stream().map(each -> each.log().bytes()).toList());
                    rest = part.rest();
                    KafkaCluster.await(cluster.admin()
                            .deleteRecords(Map.of(rest.topicPartition(), RecordsToDelete.beforeOffset(rest.offset())))
                            .all());
                    moved += part.logs().size();
                }
            }
        } catch (KafkaException e) {
            throw new IOException(e);
        }
        return moved;
    }

    private void send(Key key, String topic, Runnable ensureTopic, List<byte[]> logs) throws IOException {
        try {
            ensureTopic.run();
            KafkaProducer<byte[], byte[]> sender = producer();
            List<Future<RecordMetadata>> answers = new ArrayList<>();
            for (byte[] log : logs) {
                ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, log);
                record.headers().add(FORMAT_HEADER, FORMAT);
                Future<RecordMetadata> answer = sender.send(record);
                if (answer.isDone()) {
                    // Otherwise each log would wait in turn for a topic that is missing.
                    KafkaCluster.await(answer);
                }
                answers.add(answer);
            }
            answers.forEach(KafkaCluster::await);
        } catch (KafkaException e) {
            ensured.remove(key);
            throw new IOException(e);
        }
    }

    /** Each backlog has a consumer group of its own, so that one's rebalances and buffers never hold up another. */
    public Source<Received> source(Key key) {
        Map<String, Subscription> topic = subscription(key, key.topic());
        return new KafkaSource(cluster, group(key), () -> topic, RECORDS_PER_POLL);
    }

    public Backlog measure(Key key, Instant now) {
        return Backlog.measure(cluster, group(key), List.of(key.topic()), now)
                .getOrDefault(key.topic(), new Backlog(0, 0));
    }

    /** The backlogs in the cluster, whichever installation they belong to. */
    public List<Key> existing() {
        return KafkaCluster.await(cluster.admin().listTopics().names()).stream()
                .filter(topic -> topic.startsWith(PREFIX))
                .map(topic -> topic.substring(PREFIX.length()).split("\\."))
                .filter(parts -> parts.length == 2)
                .map(parts -> new Key(parts[0], parts[1]))
                .toList();
    }

    /** Kafka drops the group's offsets with the topic, and then the empty group. */
    public void delete(Key key) {
        ensured.remove(key);
        KafkaCluster.awaitExisting(cluster.admin()
                .deleteTopics(List.of(key.topic(), key.refusedTopic()))
                .topicNameValues());
    }

    @Override
    public synchronized void close() {
        if (producer != null) {
            producer.close(KafkaCluster.TIMEOUT);
        }
    }

    private static Map<String, Subscription> subscription(Key key, String topic) {
        return Map.of(topic, new Subscription(key.destination(), DestinationBacklogs::logs));
    }

    private String group(Key key) {
        return groupPrefix + "-forward-" + key.organization() + "-" + key.destination();
    }

    private static Iterator<RawLog> logs(ConsumerRecord<byte[], byte[]> record, long receivedAt) {
        Header format = record.headers().lastHeader(FORMAT_HEADER);
        if (format == null || !Arrays.equals(format.value(), FORMAT)) {
            throw new IllegalStateException(record.topic() + " holds a record of an unknown format; upgrade this node");
        }
        return List.of(new RawLog(record.value(), 0, record.value().length, RawLog.Shipper.UNKNOWN, receivedAt))
                .iterator();
    }

    private synchronized KafkaProducer<byte[], byte[]> producer() {
        if (producer == null) {
            Map<String, Object> defaults = Map.of(
                    ProducerConfig.COMPRESSION_TYPE_CONFIG,
                    "zstd",
                    ProducerConfig.COMPRESSION_ZSTD_LEVEL_CONFIG,
                    1,
                    ProducerConfig.BATCH_SIZE_CONFIG,
                    128 * 1024,
                    ProducerConfig.MAX_BLOCK_MS_CONFIG,
                    3000,
                    ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG,
                    10_000,
                    ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                    15_000,
                    ProducerConfig.BUFFER_MEMORY_CONFIG,
                    2L * MAX_LOG_BYTES,
                    ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
                    IntakeProducer.recordBytes(MAX_LOG_BYTES));
            Map<String, Object> fixed = Map.of(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
            producer = new KafkaProducer<>(
                    cluster.producerProperties(defaults, fixed), new ByteArraySerializer(), new ByteArraySerializer());
        }
        return producer;
    }
}
