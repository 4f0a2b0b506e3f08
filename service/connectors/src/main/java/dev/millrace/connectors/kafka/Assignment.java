package dev.millrace.connectors.kafka;

import dev.millrace.runtime.Failures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The partitions that one consumer holds: where each starts, and how each is committed and given up. */
final class Assignment implements ConsumerRebalanceListener {
    private static final Logger LOG = LoggerFactory.getLogger(Assignment.class);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(10);

    private final KafkaCluster cluster;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, PartitionReader> readers = new LinkedHashMap<>();

    Assignment(KafkaCluster cluster, KafkaConsumer<byte[], byte[]> consumer) {
        this.cluster = cluster;
        this.consumer = consumer;
    }

    Map<TopicPartition, PartitionReader> readers() {
        return readers;
    }

    /** Gives each assigned partition that lacks one a reader, at the committed offset or else the beginning. */
    void openNew(Map<String, Subscription> subscriptions) {
        Set<TopicPartition> unopened = new HashSet<>(consumer.assignment());
        unopened.removeAll(readers.keySet());
        if (unopened.isEmpty()) {
            return;
        }
        Map<String, TopicDescription> topics = cluster.describe(topicsOf(unopened));
        unopened.removeIf(partition -> !exists(partition, topics.get(partition.topic())));
        Map<TopicPartition, OffsetAndMetadata> commits = consumer.committed(unopened, KafkaCluster.TIMEOUT);
        for (TopicPartition partition : unopened) {
            TopicDescription topic = topics.get(partition.topic());
            Subscription subscription = subscriptions.get(partition.topic());
            if (topic != null && subscription != null) {
                CommitNote note = new CommitNote(topic.topicId());
                long start = note.resume(commits.get(partition));
                // An offset that retention has removed resets to the earliest that is left.
                consumer.seek(partition, start);
                readers.put(partition, new PartitionReader(subscription, note, start));
            }
        }
    }

    /** Forgets the readers of topics that were deleted or replaced, so that they are opened again from the start. */
    void checkTopicIds(Collection<TopicPartition> partitions) {
        Map<String, TopicDescription> topics = cluster.describe(topicsOf(partitions));
        readers.entrySet().removeIf(entry -> {
            TopicDescription topic = topics.get(entry.getKey().topic());
            boolean replaced = partitions.contains(entry.getKey())
                    && !entry.getValue().checkTopicId(topic == null ? null : topic.topicId());
            if (replaced) {
                LOG.warn("{} was deleted; a new topic of that name will be read from its start", entry.getKey());
            }
            return replaced;
        });
    }

    /** Commits what was delivered. Returns false during a rebalance, when the next poll must come first. */
    boolean commit() {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        List<Runnable> confirmations = new ArrayList<>();
        readers.forEach((partition, reader) -> reader.dueCommit().ifPresent(commit -> {
            offsets.put(partition, commit.offset());
            confirmations.add(commit.confirmed());
        }));
        try {
            if (!offsets.isEmpty()) {
                consumer.commitSync(offsets, KafkaCluster.TIMEOUT);
            }
        } catch (RebalanceInProgressException | CommitFailedException e) {
            return false;
        }
        confirmations.forEach(Runnable::run);
        return true;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        consumer.pause(partitions);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        CompletableFuture.allOf(inFlight(partitions).toArray(CompletableFuture<?>[]::new))
                .exceptionally(cancelled -> null)
                .completeOnTimeout(null, DRAIN_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join();
        try {
            commit();
        } catch (KafkaException e) {
            LOG.warn(
                    "Could not commit {}, so its last logs will be delivered again: {}",
                    partitions,
                    Failures.describe(e));
        }
        onPartitionsLost(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        inFlight(partitions).forEach(batch -> batch.cancel(false));
        readers.keySet().removeAll(Set.copyOf(partitions));
    }

    private Stream<CompletableFuture<Void>> inFlight(Collection<TopicPartition> partitions) {
        return partitions.stream().map(readers::get).filter(Objects::nonNull).flatMap(PartitionReader::inFlight);
    }

    private static boolean exists(TopicPartition partition, @Nullable TopicDescription topic) {
        return topic != null && partition.partition() < topic.partitions().size();
    }

    private static Set<String> topicsOf(Collection<TopicPartition> partitions) {
        return partitions.stream().map(TopicPartition::topic).collect(Collectors.toSet());
    }
}
