package dev.millrace.connectors.kafka;

import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Received;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** One assigned partition: its batches in flight, which finish in any order, and the offset that may be committed. */
final class PartitionReader {
    // This bounds what a crash can leave written but uncommitted, and so what the next reader must treat as
    // redelivered.
    private static final int MAX_UNCOMMITTED_BATCHES = 16;

    // Well under the shortest session that a broker allows, which is six seconds.
    private static final long OWNERSHIP_NANOS = Duration.ofSeconds(2).toNanos();

    private record InFlight(CompletableFuture<Void> done, long nextOffset) {}

    private final String lane;
    private final CommitNote note;
    private final BatchCutter cutter;
    private final Deque<InFlight> uncommitted = new ArrayDeque<>();
    private long committed;
    private boolean topicIdChecked = true;
    private long ownedUntil = System.nanoTime();

    PartitionReader(Subscription subscription, CommitNote note, long committed) {
        this.lane = subscription.lane();
        this.note = note;
        this.committed = committed;
        this.cutter = new BatchCutter(subscription, note, (long) MAX_UNCOMMITTED_BATCHES * BatchCutter.MAX_LOGS);
    }

    String lane() {
        return lane;
    }

    long bufferedBytes() {
        return cutter.bufferedBytes();
    }

    void add(List<ConsumerRecord<byte[], byte[]>> records, long nextOffset) {
        cutter.add(records, nextOffset);
        topicIdChecked = false;
    }

    /** Records do not say which topic of this name they came from, so its id is checked after each fetch. */
    boolean needsTopicIdCheck() {
        return !topicIdChecked;
    }

    boolean checkTopicId(@Nullable Uuid current) {
        topicIdChecked = note.topicId().equals(current);
        return topicIdChecked;
    }

    boolean hasBatchReady() {
        return cutter.fill() && uncommitted.size() < MAX_UNCOMMITTED_BATCHES;
    }

    /**
     * Kafka takes a commit only from a member of the group. Without a recent one, a node that wakes from a freeze
     * would put the records in its buffer through newer rules than their present owner did.
     */
    boolean mustCommitFirst() {
        return note.hasUncommittedTime() || (!cutter.isEmpty() && System.nanoTime() - ownedUntil >= 0);
    }

    boolean isCommitUrgent() {
        return uncommitted.size() >= MAX_UNCOMMITTED_BATCHES / 2 && isDelivered(uncommitted.getFirst());
    }

    CompletableFuture<Void> submit(Inlet<Received> inlet) {
        BatchCutter.Cut cut = cutter.cut();
        CompletableFuture<Void> done = inlet.submit(cut.batch());
        uncommitted.add(new InFlight(done, cut.nextOffset()));
        return done;
    }

    /** The commit that is due, and what to run once Kafka has taken it. */
    record Commit(OffsetAndMetadata offset, Runnable confirmed) {}

    Optional<Commit> dueCommit() {
        List<InFlight> delivered =
                uncommitted.stream().takeWhile(PartitionReader::isDelivered).toList();
        long offset = deliveredUntil(delivered);
        if (offset == committed && delivered.isEmpty() && !mustCommitFirst()) {
            return Optional.empty();
        }
        long askedAt = System.nanoTime();
        return Optional.of(new Commit(note.commitAt(offset), () -> {
            ownedUntil = askedAt + OWNERSHIP_NANOS;
            delivered.forEach(batch -> uncommitted.removeFirst());
            committed = offset;
            note.committed(offset);
        }));
    }

    Stream<CompletableFuture<Void>> inFlight() {
        return uncommitted.stream().map(InFlight::done);
    }

    private long deliveredUntil(List<InFlight> delivered) {
        if (delivered.size() == uncommitted.size() && cutter.isEmpty()) {
            // This also passes tombstones and transaction markers, which are in no batch.
            return cutter.nextOffset() < 0 ? committed : cutter.nextOffset();
        }
        return delivered.isEmpty()
                ? committed
                : delivered.get(delivered.size() - 1).nextOffset();
    }

    private static boolean isDelivered(InFlight batch) {
        return batch.done().isDone() && !batch.done().isCancelled();
    }
}
