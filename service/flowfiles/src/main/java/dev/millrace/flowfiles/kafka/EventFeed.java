package dev.millrace.flowfiles.kafka;

import dev.millrace.connectors.kafka.PartitionFeed;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.plugin.DeadLetters;
import dev.millrace.runtime.plugin.PluginContext;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.Uncheck;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Turns one partition's records into batches of events. A batch holds whole records, so a commit never falls within one,
 * and any number of batches may wait for their acknowledgement.
 */
class EventFeed implements PartitionFeed {
    private static final int MAX_BYTES = 1024 * 1024;
    private static final long LINGER_NANOS = Duration.ofMillis(20).toNanos();

    @FunctionalInterface
    interface Decoder {
        /** @throws IllegalArgumentException with the reason, if the record can never be read */
        List<Event> decode(ConsumerRecord<byte[], byte[]> record);
    }

    private final Decoder decoder;
    private final Inlet<Event> inlet;
    private final PluginContext context;
    private final long assignedAt = System.currentTimeMillis();
    private final Deque<ConsumerRecord<byte[], byte[]>> fetched = new ArrayDeque<>();
    private long fetchedBytes;
    private long fetchedUntil = -1;
    private List<Event> open = new ArrayList<>();
    private long openBytes;
    private long openedAt;
    private boolean openIsRedelivered;

    EventFeed(Decoder decoder, Inlet<Event> inlet, PluginContext context) {
        this.decoder = decoder;
        this.inlet = inlet;
        this.context = context;
    }

    @Override
    public final String lane() {
        return context.flow();
    }

    @Override
    public final int maxUncommittedBatches() {
        return Integer.MAX_VALUE;
    }

    @Override
    public final void add(List<ConsumerRecord<byte[], byte[]>> records, long nextOffset) {
        fetched.addAll(records);
        records.forEach(record -> fetchedBytes += PartitionFeed.sizeOf(record));
        fetchedUntil = nextOffset;
    }

    @Override
    public final long bufferedBytes() {
        return fetchedBytes + openBytes;
    }

    @Override
    public final long nextOffset() {
        return fetched.isEmpty() ? fetchedUntil : fetched.getFirst().offset();
    }

    @Override
    public final boolean isEmpty() {
        return fetched.isEmpty() && open.isEmpty();
    }

    @Override
    public final boolean fill() {
        int size = Math.min(inlet.batchSize(), inlet.capacity());
        while (!fetched.isEmpty()) {
            ConsumerRecord<byte[], byte[]> record = fetched.getFirst();
            if (!open.isEmpty() && (open.size() >= size || openBytes >= MAX_BYTES || beginsBatch(record))) {
                return true;
            }
            append(record);
            fetchedBytes -= PartitionFeed.sizeOf(fetched.removeFirst());
        }
        return !open.isEmpty() && System.nanoTime() - openedAt >= LINGER_NANOS;
    }

    @Override
    public final boolean hasRoom() {
        return inlet.hasRoom(lane());
    }

    @Override
    public final CompletableFuture<Void> submit() {
        Batch<Event> batch = new Batch<>(lane(), open, openIsRedelivered);
        open = new ArrayList<>();
        openBytes = 0;
        return submit(batch);
    }

    CompletableFuture<Void> submit(Batch<Event> batch) {
        return inlet.submit(batch);
    }

    /** Whether the record may not join the open batch. */
    boolean beginsBatch(ConsumerRecord<byte[], byte[]> record) {
        return false;
    }

    /** The events of a record that has a value. */
    List<Event> eventsOf(ConsumerRecord<byte[], byte[]> record) {
        try {
            return decoder.decode(record);
        } catch (IllegalArgumentException e) {
            keep(record, "The record cannot be read: " + e.getMessage());
            return List.of();
        }
    }

    private void append(ConsumerRecord<byte[], byte[]> record) {
        List<Event> events = record.value() == null ? List.of() : eventsOf(record);
        if (events.isEmpty()) {
            return;
        }
        if (open.isEmpty()) {
            openedAt = System.nanoTime();
            openIsRedelivered = record.timestamp() <= assignedAt;
        }
        open.addAll(events);
        openBytes += PartitionFeed.sizeOf(record);
    }

    private void keep(ConsumerRecord<byte[], byte[]> record, String reason) {
        Tree letter = new Tree()
                .put("topic", record.topic())
                .put("partition", (long) record.partition())
                .put("offset", record.offset())
                .put("base64", Base64.getEncoder().encodeToString(record.value()));
        Uncheck.run(() -> context.deadLetters().keep(List.of(new DeadLetters.Letter(letter, reason))));
    }
}
