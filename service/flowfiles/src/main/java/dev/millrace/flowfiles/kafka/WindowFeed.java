package dev.millrace.flowfiles.kafka;

import dev.millrace.connectors.kafka.CommitNote;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.Waits;
import dev.millrace.runtime.plugin.PluginContext;
import dev.millrace.runtime.window.StatefulProcessor;
import dev.millrace.runtime.window.WindowBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One partition and its own window, which lives for as long as this node has the partition. */
final class WindowFeed extends EventFeed {
    private final WindowBuffer window;
    private final PartitionFence fence;
    private final Thread thread;
    private final boolean closesOnHandover;
    private final long hindsight;
    private final long committed;
    private final long firstOffset;

    /** The offsets and times of recent records, about one a second. */
    private final Deque<Mark> marks = new ArrayDeque<>();

    private boolean recalling;

    private record Mark(long offset, long time) {}

    /** What all partitions of one processor share. */
    record Setting(StatefulProcessor processor, Decoder decoder, Inlet<Event> next, PluginContext context) {}

    static WindowFeed start(Setting setting, CommitNote note, long committed) {
        WindowFeed feed =
                new WindowFeed(setting, new WindowBuffer(setting.processor(), setting.context()), note, committed);
        feed.thread.start();
        return feed;
    }

    private WindowFeed(Setting setting, WindowBuffer window, CommitNote note, long committed) {
        super(setting.decoder(), window, setting.context());
        this.window = window;
        this.committed = committed;
        closesOnHandover = setting.processor().closesOnHandover();
        hindsight = setting.processor().hindsight().toMillis();
        firstOffset = hindsight > 0 ? Math.min(committed, note.contextFrom()) : committed;
        fence = new PartitionFence(setting.next());
        thread = Threads.watched(setting.context().flow() + "-window", () -> window.run(fence));
    }

    WindowBuffer window() {
        return window;
    }

    boolean isRunning() {
        return thread.isAlive();
    }

    @Override
    public long contextFrom(long offset) {
        if (marks.isEmpty()) {
            return hindsight > 0 ? Math.min(offset, firstOffset) : offset;
        }
        long since = Long.MIN_VALUE;
        for (Mark mark : marks) {
            if (mark.offset() <= offset) {
                since = mark.time() - hindsight;
            }
        }
        Mark first = marks.removeFirst();
        while (!marks.isEmpty() && marks.getFirst().time() < since) {
            first = marks.removeFirst();
        }
        marks.addFirst(first);
        return Math.min(offset, first.offset());
    }

    @Override
    public boolean awaitsOwnership() {
        return fence.isAwaited();
    }

    @Override
    public void ownedUntil(long nanoTime) {
        fence.openUntil(nanoTime);
    }

    @Override
    public void handOver() {
        // The group waits for this member meanwhile, and no commit is made until the window has ended.
        fence.openUntil(System.nanoTime() + Waits.FOREVER.toNanos());
        if (closesOnHandover) {
            window.stop();
        } else {
            window.leave();
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    @Override
    boolean beginsBatch(ConsumerRecord<byte[], byte[]> record) {
        return recalling && record.offset() >= committed;
    }

    @Override
    List<Event> eventsOf(ConsumerRecord<byte[], byte[]> record) {
        if (hindsight > 0
                && (marks.isEmpty() || record.timestamp() - marks.getLast().time() >= 1000)) {
            marks.add(new Mark(record.offset(), record.timestamp()));
        }
        recalling = record.offset() < committed;
        List<Event> events = super.eventsOf(record);
        if (recalling) {
            events.forEach(event -> event.setTimestamp(record.timestamp()));
        }
        return events;
    }

    @Override
    CompletableFuture<Void> submit(Batch<Event> batch) {
        return recalling ? window.recall(batch) : window.submit(batch);
    }
}
