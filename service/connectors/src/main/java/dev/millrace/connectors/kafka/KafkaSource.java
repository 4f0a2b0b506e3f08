package dev.millrace.connectors.kafka;

import dev.millrace.runtime.Claim;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads topics of raw logs as a member of a consumer group. */
public final class KafkaSource implements Source<Received> {
    private final Supplier<Map<String, Subscription>> topics;
    private final KafkaCluster cluster;
    private final GroupReader reader;
    private final @Nullable CountSaver saver;

    /**
     * @param topics asked on every turn, so the answer may change and must be cheap
     * @param recordsPerPoll few where records are large, since a poll inflates all of its records at once
     * @param counts if given, each batch has a {@link Claim}, and is committed only with its counts
     */
    public KafkaSource(
            KafkaCluster cluster,
            String group,
            Supplier<Map<String, Subscription>> topics,
            int recordsPerPoll,
            @Nullable CountStore counts) {
        this(
                cluster,
                new GroupReader(cluster, group, Map.of(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, recordsPerPoll)),
                topics,
                counts == null ? null : new CountSaver(group, counts));
    }

    KafkaSource(
            KafkaCluster cluster,
            GroupReader reader,
            Supplier<Map<String, Subscription>> topics,
            @Nullable CountSaver saver) {
        this.saver = saver;
        this.topics = topics;
        this.cluster = cluster;
        this.reader = reader;
    }

    @Override
    public void run(Inlet<Received> inlet) throws InterruptedException {
        if (saver == null) {
            reader.run(readingInto(inlet));
            return;
        }
        saver.start();
        try {
            reader.run(readingInto(inlet));
        } finally {
            saver.stop();
        }
    }

    private ReadingPlan readingInto(Inlet<Received> inlet) {
        return new ReadingPlan() {
            @Override
            public Set<String> topics() {
                return topics.get().keySet();
            }

            @Override
            public @Nullable PartitionFeed open(TopicPartition partition, CommitNote note, long committed) {
                Subscription subscription = topics.get().get(partition.topic());
                if (subscription == null) {
                    return null;
                }
                if (subscription.timesGroup() != null) {
                    LongSupplier end =
                            () -> cluster.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
                    note.keepTimes(committed, end, System.currentTimeMillis());
                }
                PartitionClaim claim = saver == null
                        ? null
                        : saver.claims()
                                .open(
                                        subscription.lane(),
                                        partition.partition(),
                                        note,
                                        committed,
                                        () -> laterEndOf(partition));
                hurry();
                return new BatchCutter(subscription, note, inlet, claim, Timing.SYSTEM);
            }

            @Override
            public void flush() throws InterruptedException {
                if (inlet.collectsBatches()) {
                    inlet.flush();
                }
            }

            @Override
            public void hurry() {
                if (saver != null) {
                    saver.hurry();
                }
            }
        };
    }

    @Override
    public void stop() {
        reader.stop();
    }

    @Override
    public Optional<String> problem() {
        return reader.problem().or(() -> saver == null ? Optional.empty() : saver.problem());
    }

    /**
     * Asks for a partition's end without waiting, so that one without a leader does not hold up the others. If Kafka
     * cannot say, the end is taken to be far away.
     */
    private CompletableFuture<Long> laterEndOf(TopicPartition partition) {
        return cluster.admin()
                .listOffsets(Map.of(partition, OffsetSpec.latest()))
                .partitionResult(partition)
                .toCompletionStage()
                .handle((found, failure) -> failure == null ? found.offset() : Long.MAX_VALUE)
                .toCompletableFuture();
    }
}
