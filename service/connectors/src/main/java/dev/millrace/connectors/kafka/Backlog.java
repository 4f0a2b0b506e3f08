package dev.millrace.connectors.kafka;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;

/**
 * What a consumer group has yet to read of a topic.
 *
 * @param records how many records are unread
 * @param endangered how many of those are in the last fifth of their retention
 */
public record Backlog(long records, long endangered) {
    private static final double SAFE_SHARE_OF_RETENTION = 0.8;

    /** The backlog of each of the topics that exists. */
    public static Map<String, Backlog> measure(
            KafkaCluster cluster, String group, Collection<String> topics, Instant now) {
        Map<String, Config> configs = Topics.configs(cluster, topics);
        List<TopicPartition> partitions = new ArrayList<>();
        Map<String, TopicDescription> described = cluster.describe(configs.keySet());
        for (TopicDescription topic : described.values()) {
            topic.partitions().forEach(each -> partitions.add(new TopicPartition(topic.name(), each.partition())));
        }
        Map<TopicPartition, OffsetAndMetadata> committed = KafkaCluster.await(
                cluster.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
        Map<TopicPartition, Long> first = offsets(cluster, partitions, partition -> OffsetSpec.earliest());
        Map<TopicPartition, Long> end = offsets(cluster, partitions, partition -> OffsetSpec.latest());
        Map<TopicPartition, Long> firstSafe = offsets(
                cluster,
                partitions,
                partition -> firstSafe(Objects.requireNonNull(configs.get(partition.topic())), now));

        Map<String, Backlog> backlogs = new TreeMap<>();
        end.forEach((partition, last) -> {
            OffsetAndMetadata commit = committed.get(partition);
            CommitNote note = new CommitNote(
                    Objects.requireNonNull(described.get(partition.topic())).topicId());
            long next = Math.max(first.getOrDefault(partition, 0L), note.resume(commit));
            long safe = firstSafe.getOrDefault(partition, -1L);
            Backlog backlog = new Backlog(Math.max(0, last - next), Math.max(0, (safe < 0 ? last : safe) - next));
            backlogs.merge(partition.topic(), backlog, Backlog::plus);
        });
        return backlogs;
    }

    private Backlog plus(Backlog other) {
        return new Backlog(records + other.records, endangered + other.endangered);
    }

    private static OffsetSpec firstSafe(Config config, Instant now) {
        long retention = Topics.number(config, TopicConfig.RETENTION_MS_CONFIG);
        long since = now.toEpochMilli() - (long) (retention * SAFE_SHARE_OF_RETENTION);
        return retention < 0 || since < 0 ? OffsetSpec.earliest() : OffsetSpec.forTimestamp(since);
    }

    static Map<TopicPartition, Long> offsets(
            KafkaCluster cluster, List<TopicPartition> partitions, Function<TopicPartition, OffsetSpec> which) {
        Map<TopicPartition, OffsetSpec> wanted = partitions.stream().collect(Collectors.toMap(each -> each, which));
        Map<TopicPartition, Long> offsets = new HashMap<>();
        KafkaCluster.await(cluster.admin().listOffsets(wanted).all())
                .forEach((partition, found) -> offsets.put(partition, found.offset()));
        return offsets;
    }
}
