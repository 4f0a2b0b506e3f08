package dev.millrace.connectors.kafka;

import static java.util.Map.entry;

import dev.millrace.connectors.kafka.TopicRefusals.Use;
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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The topics in which logs wait for their destinations, a record for each log that fits into one. */
public final class DestinationBacklogs implements AutoCloseable {
    public static final int MAX_LOG_BYTES = IntakeProducer.MAX_BODY_BYTES;

    private static final Logger LOG = LoggerFactory.getLogger(DestinationBacklogs.class);
    private static final String PREFIX = "millrace.forward.";
    private static final String FORMAT_HEADER = "millrace.format";
    private static final byte[] WHOLE_LOG = {'1'};
    private static final byte[] PART = {'2', 'p'};
    private static final byte[] LIST_OF_PARTS = {'2', 'l'};
    private static final int RECORDS_PER_POLL = 500;

    /** Fetches are small, because the consumer of a destination that is down keeps its last one in memory. */
    private static final int FETCH_BYTES = 512 * 1024;

    private static final int LOGS_MOVED_AT_ONCE = 5000;
    private static final Map<String, Object> PRODUCER_SETTINGS = Map.ofEntries(
            entry(ProducerConfig.BATCH_SIZE_CONFIG, 128 * 1024),
            entry(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 10_000),
            entry(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 15_000),
            entry(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, IntakeProducer.recordBytes(MAX_LOG_BYTES)));

    /** Names a backlog by the organization and the destination that it belongs to. */
    public record Key(String organization, String destination) {
        /** No destination's id has an underscore. */
        private static final String ARCHIVE = "archive_";

        public static Key ofArchive(String organization, String archive) {
            return new Key(organization, ARCHIVE + archive);
        }

        public boolean isArchive() {
            return destination.startsWith(ARCHIVE);
        }

        public String topic() {
            return PREFIX + organization + "." + destination;
        }

        /** Empty for a topic that is no backlog. */
        public static Optional<Key> ofTopic(String topic) {
            String[] parts =
                    topic.startsWith(PREFIX) ? topic.substring(PREFIX.length()).split("\\.") : new String[0];
            return parts.length == 2 ? Optional.of(new Key(parts[0], parts[1])) : Optional.empty();
        }

        public String group(String prefix) {
            return prefix + "-forward-" + organization + "-" + destination;
        }

        /** Where refused logs wait until someone has them sent again. */
        String refusedTopic() {
            return topic() + ".refused";
        }
    }

    private final KafkaCluster cluster;
    private final Topics topics;
    private final String groupPrefix;
    private final AtomicLong fetchedBytes = new AtomicLong();

    /** The size of record that each backlog takes, of those that this node has seen. */
    private final Map<Key, Integer> ensured = new ConcurrentHashMap<>();

    private final DurableProducer<byte[]> producer;

    public DestinationBacklogs(KafkaCluster cluster, Topics topics, String groupPrefix) {
        this.cluster = cluster;
        this.topics = topics;
        this.groupPrefix = groupPrefix;
        this.producer = new DurableProducer<>(cluster, new ByteArraySerializer(), PRODUCER_SETTINGS);
    }

    /** Creates the topic, unless this node has seen it already. Returns the size of record that it takes. */
    public int ensure(Key key) {
        Integer recordBytes = ensured.get(key);
        if (recordBytes == null) {
            recordBytes = ensureTopic(key.topic());
            ensured.put(key, recordBytes);
        }
        return recordBytes;
    }

    /** Gives those of a destination's topics that exist the replicas and settings that they lack. */
    public void maintain(Key key) {
        topics.fitExisting(
                Map.of(key.topic(), Topics.PORTABLE_RECORD_BYTES, key.refusedTopic(), Topics.PORTABLE_RECORD_BYTES));
    }

    /** Forgets that the topics of all other backlogs exist, since they are going to be deleted. */
    public void expectOnly(Set<Key> keys) {
        ensured.keySet().retainAll(keys);
    }

    /** Returns when every in-sync replica has the logs. */
    public void append(Key key, List<byte[]> logs) throws IOException {
        send(key, key.topic(), () -> ensure(key), logs);
    }

    /** Keeps refused logs out of the backlog's way, for as long as that would keep them. */
    public void setAside(Key key, List<byte[]> logs) throws IOException {
        String topic = key.refusedTopic();
        send(key, topic, () -> ensureTopic(topic), logs);
    }

    /** Moves what has been set aside so far to the backlog, and returns how many logs that was. */
    public int takeBack(Key key) throws IOException {
        int moved = 0;
        try (RangeReader reader = new RangeReader(cluster, subscription(key, key.refusedTopic()))) {
            for (OffsetRange held : reader.held()) {
                for (OffsetRange rest = held; rest.records() > 0; ) {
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

    private int ensureTopic(String topic) {
        try {
            Map<String, Integer> allowed = topics.ensure(Map.of(topic, Topics.PORTABLE_RECORD_BYTES));
            cluster.refusals().clear(topic, Use.SET_UP);
            return Objects.requireNonNull(allowed.get(topic));
        } catch (KafkaException e) {
            cluster.refusals().note(topic, Use.SET_UP, e);
            throw e;
        }
    }

    private void send(Key key, String topic, IntSupplier ensureTopic, List<byte[]> logs) throws IOException {
        try {
            int largest = valueBytes(ensureTopic.getAsInt());
            KafkaProducer<byte[], byte[]> sender = producer.get();
            List<Future<RecordMetadata>> answers = new ArrayList<>();
            for (byte[] log : logs) {
                Future<RecordMetadata> answer = sender.send(
                        log.length <= largest
                                ? record(topic, WHOLE_LOG, log)
                                : record(topic, LIST_OF_PARTS, sendParts(key, log)));
                if (answer.isDone()) {
                    // Otherwise each log would wait in turn for a topic that is missing.
                    KafkaCluster.await(answer);
                }
                answers.add(answer);
            }
            answers.forEach(KafkaCluster::await);
            cluster.refusals().clear(topic, Use.WRITE);
        } catch (KafkaException e) {
            cluster.refusals().note(topic, Use.WRITE, e);
            ensured.remove(key);
            throw new IOException(e);
        }
    }

    /** Parts always go to the backlog, since {@link #takeBack} deletes records of the other topic. */
    private byte[] sendParts(Key key, byte[] log) {
        return LogParts.write(
                log,
                valueBytes(ensure(key)),
                part -> KafkaCluster.await(producer.get().send(record(key.topic(), PART, part))));
    }

    /** Leaves room for the header, and for what compression adds to bytes that do not compress. */
    private static int valueBytes(int recordBytes) {
        return recordBytes - recordBytes / 16;
    }

    private static ProducerRecord<byte[], byte[]> record(String topic, byte[] format, byte[] value) {
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, value);
        record.headers().add(FORMAT_HEADER, format);
        return record;
    }

    /** Each backlog has a consumer group of its own, so that one's rebalances never hold up another. */
    public Source<Received> source(Key key) {
        Map<String, Subscription> topic = subscription(key, key.topic());
        Map<String, Object> settings = Map.of(
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG, RECORDS_PER_POLL,
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG, FETCH_BYTES);
        GroupReader reader = new GroupReader(cluster, key.group(groupPrefix), settings, fetchedBytes);
        return new KafkaSource(cluster, reader, () -> topic, null);
    }

    public Backlog measure(Key key, Instant now) {
        return Backlog.measure(cluster, key.group(groupPrefix), List.of(key.topic()), now)
                .getOrDefault(key.topic(), new Backlog(0, 0));
    }

    /** How many records that entered the backlog before a time are still in it. */
    public long waitingSinceBefore(Key key, long time, Instant now) {
        List<OffsetRange> unread =
                PartitionBacklog.measure(cluster, key.group(groupPrefix), List.of(key.topic()), now).stream()
                        .map(PartitionBacklog::unread)
                        .toList();
        Map<TopicPartition, Long> firstLater = cluster.offsets(
                unread.stream().map(OffsetRange::topicPartition).toList(),
                partition -> OffsetSpec.forTimestamp(Math.max(0, time)));
        return unread.stream()
                .mapToLong(range -> {
                    long later = firstLater.getOrDefault(range.topicPartition(), -1L);
                    return (later < 0 ? range : range.until(later)).records();
                })
                .sum();
    }

    /** The backlogs in the cluster, whichever installation they belong to. */
    public List<Key> existing() {
        return KafkaCluster.await(cluster.admin().listTopics().names()).stream()
                .flatMap(topic -> Key.ofTopic(topic).stream())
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
    public void close() {
        producer.close();
    }

    private Map<String, Subscription> subscription(Key key, String topic) {
        return Map.of(
                topic, new Subscription(key.destination(), (record, receivedAt) -> logs(key, record, receivedAt)));
    }

    private Iterator<RawLog> logs(Key key, ConsumerRecord<byte[], byte[]> record, long receivedAt) {
        return logOf(key, record)
                .map(log -> List.of(new RawLog(log, 0, log.length, RawLog.Shipper.UNKNOWN, receivedAt)))
                .orElse(List.of())
                .iterator();
    }

    private Optional<byte[]> logOf(Key key, ConsumerRecord<byte[], byte[]> record) {
        Header header = record.headers().lastHeader(FORMAT_HEADER);
        byte[] format = header == null ? null : header.value();
        if (Arrays.equals(format, WHOLE_LOG)) {
            return Optional.of(record.value());
        } else if (Arrays.equals(format, PART)) {
            return Optional.empty();
        } else if (!Arrays.equals(format, LIST_OF_PARTS)) {
            throw new IllegalStateException(record.topic() + " holds a record of an unknown format; upgrade this node");
        }
        Optional<byte[]> log = LogParts.read(cluster, key.topic(), record.value());
        if (log.isEmpty()) {
            LOG.warn("A log of {} is lost, since Kafka's retention has removed a part of it", record.topic());
        }
        return log;
    }
}
