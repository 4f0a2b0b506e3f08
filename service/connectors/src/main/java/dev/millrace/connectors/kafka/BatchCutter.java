package dev.millrace.connectors.kafka;

import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Received;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Cuts the fetched records of one partition into batches of logs. A large record spreads over several. */
final class BatchCutter implements PartitionFeed {
    // These bound how many logs a crash can leave stored but uncommitted, which the next reader must write again.
    static final int MAX_UNCOMMITTED_BATCHES = 16;
    static final int MAX_LOGS = 2000;

    private static final long LINGER_NANOS = Duration.ofMillis(50).toNanos();

    private final Subscription subscription;
    private final CommitNote note;
    private final Inlet<Received> inlet;
    private final @Nullable PartitionClaim claim;
    private final Timing timing;
    private final Deque<ConsumerRecord<byte[], byte[]>> fetched = new ArrayDeque<>();
    private long fetchedBytes;
    private long fetchedUntil = -1;
    private long waitingSince;
    private @Nullable Iterator<Received> logsOfHead;

    /** How many logs of the record at this offset are in batches. They are passed over if it is fetched again. */
    private long headOffset = -1;

    private int logsTakenOfHead;

    private List<Received> open = new ArrayList<>();
    private int openBytes;
    private LogPlace openFrom = LogPlace.START;
    private boolean openIsCounted;

    /** @param claim null for logs that are delivered at least once */
    BatchCutter(
            Subscription subscription,
            CommitNote note,
            Inlet<Received> inlet,
            @Nullable PartitionClaim claim,
            Timing timing) {
        this.subscription = subscription;
        this.note = note;
        this.inlet = inlet;
        this.claim = claim;
        this.timing = timing;
        if (claim != null) {
            headOffset = claim.start().offset();
            logsTakenOfHead = claim.start().position();
        }
    }

    @Override
    public String lane() {
        return subscription.lane();
    }

    @Override
    public int maxUncommittedBatches() {
        return inlet.collectsBatches() ? Integer.MAX_VALUE : MAX_UNCOMMITTED_BATCHES;
    }

    @Override
    public boolean hasRoom() {
        return inlet.roomBytes(lane()) > 0;
    }

    @Override
    public void add(List<ConsumerRecord<byte[], byte[]>> records, long nextOffset) {
        if (fetched.isEmpty()) {
            waitingSince = timing.nanos();
        }
        fetched.addAll(records);
        records.forEach(record -> fetchedBytes += PartitionFeed.sizeOf(record));
        fetchedUntil = nextOffset;
        if (claim != null) {
            claim.activate();
        }
    }

    @Override
    public long bufferedBytes() {
        return fetchedBytes + openBytes;
    }

    @Override
    public long nextOffset() {
        return fetched.isEmpty() ? fetchedUntil : fetched.getFirst().offset();
    }

    @Override
    public boolean isEmpty() {
        return fetched.isEmpty() && open.isEmpty();
    }

    /** A batch is cut only when it is due, since the room for it may change while its records wait. */
    @Override
    public boolean fill() {
        boolean due = fetchedBytes >= Inlet.FULL_BATCH_BYTES || timing.nanos() - waitingSince >= LINGER_NANOS;
        if (open.isEmpty() && !fetched.isEmpty() && due && (claim == null || claim.isReady())) {
            cut(Math.max(inlet.roomBytes(lane()), Inlet.SMALL_BATCH_BYTES));
        }
        return !open.isEmpty();
    }

    @Override
    public boolean release() {
        if (fetched.isEmpty()) {
            return false;
        }
        fetchedUntil = nextOffset();
        fetched.clear();
        fetchedBytes = 0;
        logsOfHead = null;
        return true;
    }

    @Override
    public CompletableFuture<Void> submit() {
        List<Received> logs = open;
        open = new ArrayList<>();
        openBytes = 0;
        if (claim == null) {
            return inlet.submit(new Batch<>(lane(), logs, true));
        }
        LogPlace next = new LogPlace(nextOffset(), nextOffset() == headOffset ? logsTakenOfHead : 0);
        BatchClaim own = claim.cut(openFrom, next, logs.size());
        CompletableFuture<Void> done = inlet.submit(new Batch<>(lane(), logs, own.isRedelivered(), false, own));
        claim.submitted(own, next, done);
        return done;
    }

    @Override
    public @Nullable Checkpoint checkpoint(long deliveredUntil) {
        return claim == null ? PartitionFeed.super.checkpoint(deliveredUntil) : claim.checkpoint(deliveredUntil);
    }

    @Override
    public boolean awaitsOwnership() {
        return claim != null && claim.awaitsCommit();
    }

    @Override
    public boolean handOverAwaitsCommit() {
        return awaitsOwnership();
    }

    @Override
    public void handOver() {
        if (claim != null) {
            claim.handOver();
        }
    }

    @Override
    public boolean isReadyToHandOver(boolean drained, Duration patience) {
        return claim == null ? drained : claim.isReadyToHandOver(patience);
    }

    @Override
    public void close() {
        if (claim != null) {
            claim.close();
        }
    }

    private boolean isCounted(ConsumerRecord<byte[], byte[]> head) {
        return claim != null && claim.isCounted(head.offset(), logsTakenOfHead);
    }

    private void cut(int maxBytes) {
        int maxLogs = Math.min(MAX_LOGS, maxBytes / Inlet.LEAST_ITEM_BYTES);
        while (!fetched.isEmpty()) {
            ConsumerRecord<byte[], byte[]> record = fetched.getFirst();
            Iterator<Received> logs = logsOf(record);
            // A log keeps its whole record in memory, padding included, unless it is detached.
            boolean detach = record.serializedValueSize() > 2 * maxBytes;
            int unclaimedBytes = detach ? 0 : record.serializedValueSize();
            while (logs.hasNext()) {
                if (open.isEmpty()) {
                    openFrom = new LogPlace(record.offset(), logsTakenOfHead);
                    openIsCounted = isCounted(record);
                } else if (open.size() == maxLogs || openBytes >= maxBytes || (openIsCounted && !isCounted(record))) {
                    return;
                }
                Received log = logs.next();
                open.add(detach ? log.detached() : log);
                openBytes += log.log().length();
                unclaimedBytes -= log.log().length();
                logsTakenOfHead++;
            }
            fetchedBytes -= PartitionFeed.sizeOf(fetched.removeFirst());
            openBytes += open.size() < logsTakenOfHead || open.isEmpty() ? 0 : Math.max(0, unclaimedBytes);
            logsOfHead = null;
        }
    }

    private Iterator<Received> logsOf(ConsumerRecord<byte[], byte[]> record) {
        if (logsOfHead == null) {
            logsOfHead = subscription.logs(
                    note.topicId(),
                    record,
                    () -> note.receivedAt(record, fetchedUntil, System.currentTimeMillis()),
                    note.mayBeStored(record.offset()));
            logsTakenOfHead = record.offset() == headOffset ? logsTakenOfHead : 0;
            headOffset = record.offset();
            for (int passed = 0; passed < logsTakenOfHead && logsOfHead.hasNext(); passed++) {
                logsOfHead.next();
            }
        }
        return logsOfHead;
    }
}
