package dev.millrace.connectors.kafka;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** How long Kafka keeps a topic's records, and how many bytes of each partition. A negative number is no limit. */
record RetentionLimits(long millis, long bytes) {
    private static final RetentionLimits NONE = new RetentionLimits(-1, -1);
    private static final double SAFE_SHARE_OF_TIME = 0.8;

    /** This is below the share of time, since a burst fills a partition at any speed and records differ in size. */
    private static final double SAFE_SHARE_OF_SIZE = 0.5;

    /** Where a partition's size is unknown, a backlog smaller than this is taken for ordinary lag. */
    private static final long FEWEST_RECORDS_WITHOUT_SIZE = 100;

    /** A topic whose settings may not be read counts as having no limits. */
    static Map<String, RetentionLimits> of(KafkaCluster cluster, Collection<String> topics) {
        List<ConfigResource> resources =
                topics.stream().map(TopicChanges::resource).toList();
        Map<String, RetentionLimits> limits = new HashMap<>();
        cluster.admin().describeConfigs(resources).values().forEach((topic, answer) -> {
            try {
                limits.put(topic.name(), of(KafkaCluster.await(answer)));
            } catch (AuthorizationException | UnknownTopicOrPartitionException e) {
                limits.put(topic.name(), NONE);
            }
        });
        return limits;
    }

    /** Finds the first record that has more than a fifth of its time left. */
    OffsetSpec firstYoung(Instant now) {
        long since = now.toEpochMilli() - (long) (millis * SAFE_SHARE_OF_TIME);
        return millis < 0 || since < 0 ? OffsetSpec.earliest() : OffsetSpec.forTimestamp(since);
    }

    /** Without the partition's size, one that Kafka has begun to cut is taken to be at its limit. */
    long nearSizeLimit(KafkaCluster cluster, OffsetRange held, long unread) {
        if (bytes < 0 || unread == 0) {
            return 0;
        }
        boolean seemsFull = held.offset() > 0 && unread >= FEWEST_RECORDS_WITHOUT_SIZE;
        long size = cluster.partitionSizes().of(held.topicPartition(), seemsFull ? bytes : 0);
        double safeRecords = SAFE_SHARE_OF_SIZE * bytes / size * held.records();
        return size == 0 ? 0 : (long) Math.ceil(Math.max(0, unread - safeRecords));
    }

    private static RetentionLimits of(Config config) {
        ConfigEntry policy = config.get(TopicConfig.CLEANUP_POLICY_CONFIG);
        if (policy != null && policy.value() != null && !policy.value().contains(TopicConfig.CLEANUP_POLICY_DELETE)) {
            return NONE;
        }
        return new RetentionLimits(
                Topics.number(config, TopicConfig.RETENTION_MS_CONFIG, NONE.millis),
                Topics.number(config, TopicConfig.RETENTION_BYTES_CONFIG, NONE.bytes));
    }
}
