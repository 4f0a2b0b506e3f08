package dev.millrace.connectors.kafka;

import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Received;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Cuts the fetched records of one partition into batches of logs. A large record spreads over several. */
final class BatchCutter {
    static final int MAX_LOGS = 1000;
    private static final int MAX_BYTES = 512 * 1024;
    private static final long LINGER_NANOS = Duration.ofMillis(50).toNanos();
    // What a fetched record takes in memory beside its value.
    private static final int RECORD_BYTES = 200;

    /** @param nextOffset the offset to commit once this batch and all before it are delivered */
    record Cut(Batch<Received> batch, long nextOffset) {}

    private final Subscription subscription;
    private final CommitNote note;
    private final Deque<ConsumerRecord<byte[], byte[]>> fetched = new ArrayDeque<>();
    private long fetchedBytes;
    private long fetchedUntil = -1;
    private @Nullable Iterator<Received> logsOfHead;

    private int unclaimedBytesOfHead;
    private long logsPossiblySeen;
    private boolean pastFirstRecord;

    private List<Received> open = new ArrayList<>();
    private int openBytes;
    private long openedAt;
    private boolean openIsRedelivered;

    /** @param uncommittedLogs the most logs after its first uncommitted record that an earlier reader can have written */
    BatchCutter(Subscription subscription, CommitNote note, long uncommittedLogs) {
        this.subscription = subscription;
        this.note = note;
        this.logsPossiblySeen = uncommittedLogs;
    }

    void add(List<ConsumerRecord<byte[], byte[]>> records, long nextOffset) {
        fetched.addAll(records);
        records.forEach(record -> fetchedBytes += sizeOf(record));
        fetchedUntil = nextOffset;
    }

    long bufferedBytes() {
        return fetchedBytes + openBytes;
    }

    /** The first offset that is not wholly in a batch, or -1 before anything was fetched. */
    long nextOffset() {
        return fetched.isEmpty() ? fetchedUntil : fetched.getFirst().offset();
    }

    boolean isEmpty() {
        return fetched.isEmpty() && open.isEmpty();
    }

    /** Moves logs into the open batch, and says whether that is now full or has waited long enough. */
    boolean fill() {
        while (!fetched.isEmpty()) {
            ConsumerRecord<byte[], byte[]> record = fetched.getFirst();
            Iterator<Received> logs = logsOf(record);
            while (logs.hasNext()) {
                if (open.size() == MAX_LOGS || openBytes >= MAX_BYTES) {
                    return true;
                }
                append(logs.next());
            }
            fetchedBytes -= sizeOf(fetched.removeFirst());
            // A short log keeps its whole record in memory, padding included.
            openBytes += open.isEmpty() ? 0 : Math.max(0, unclaimedBytesOfHead);
            logsOfHead = null;
            pastFirstRecord = true;
        }
        return !open.isEmpty() && System.nanoTime() - openedAt >= LINGER_NANOS;
    }

    Cut cut() {
        Cut cut = new Cut(new Batch<>(subscription.lane(), open, openIsRedelivered), nextOffset());
        open = new ArrayList<>();
        openBytes = 0;
        return cut;
    }

    private Iterator<Received> logsOf(ConsumerRecord<byte[], byte[]> record) {
        if (logsOfHead == null) {

            unclaimedBytesOfHead = record.serializedValueSize();
            logsOfHead = subscription.logs(
                    note.topicId(), record, () -> note.receivedAt(record, fetchedUntil, System.currentTimeMillis()));
        }
        return logsOfHead;
    }

    private void append(Received received) {
        RawLog log = received.log();
        if (open.isEmpty()) {
            openedAt = System.nanoTime();
            openIsRedelivered = logsPossiblySeen > 0;
        }
        open.add(received);
        openBytes += log.length();
        unclaimedBytesOfHead -= log.length();
        if (pastFirstRecord) {
            logsPossiblySeen--;
        }
    }

    private static int sizeOf(ConsumerRecord<?, ?> record) {
        return RECORD_BYTES + Math.max(0, record.serializedValueSize());
    }
}
