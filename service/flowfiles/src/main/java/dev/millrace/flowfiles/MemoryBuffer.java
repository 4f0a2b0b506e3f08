package dev.millrace.flowfiles;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Waits;
import dev.millrace.runtime.plugin.Buffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The {@code bounded_blocking} buffer. It joins small batches while the workers are busy, and never splits one. */
final class MemoryBuffer implements Buffer {
    static final String NAME = "bounded_blocking";

    private static final int DEFAULT_CAPACITY = 12_800;

    /** How many batches a source that can replay may queue. More would only take memory. */
    private static final int MAX_READ_AHEAD = 2;

    private final int capacity;
    private final int batchSize;
    private final Map<CompletableFuture<Void>, Batch<Event>> queue = new LinkedHashMap<>();
    private int events;
    private boolean passing;
    private boolean stopped;
    private boolean ended;
    private @Nullable Inlet<Event> next;

    private record Waiting(Batch<Event> batch, CompletableFuture<Void> done) {}

    MemoryBuffer() {
        this(DEFAULT_CAPACITY, USUAL_BATCH_SIZE);
    }

    private MemoryBuffer(int capacity, int batchSize) {
        this.capacity = capacity;
        this.batchSize = Math.min(batchSize, capacity);
    }

    static MemoryBuffer read(Options options) {
        return new MemoryBuffer(
                options.integer("buffer_size", DEFAULT_CAPACITY, 1, Integer.MAX_VALUE),
                options.integer("batch_size", USUAL_BATCH_SIZE, 1, Integer.MAX_VALUE));
    }

    @Override
    public int batchSize() {
        return batchSize;
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public synchronized boolean hasRoom(String lane) {
        return events < capacity && queue.size() < MAX_READ_AHEAD;
    }

    @Override
    public synchronized CompletableFuture<Void> offer(Batch<Event> batch, Duration patience)
            throws InterruptedException, TimeoutException {
        Waits.until(this, () -> ended || queue.isEmpty() || fits(batch), patience);
        return submit(batch);
    }

    @Override
    public synchronized CompletableFuture<Void> submit(Batch<Event> batch) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        if (ended) {
            done.cancel(false);
        } else {
            queue.put(done, batch);
            events += batch.items().size();
            notifyAll();
            done.whenComplete((none, cancelled) -> withdraw(done));
        }
        return done;
    }

    @Override
    public void flush() throws InterruptedException {
        Inlet<Event> following;
        synchronized (this) {
            Waits.until(this, () -> ended || next != null && queue.isEmpty() && !passing);
            following = ended ? null : next;
        }
        if (following != null) {
            following.flush();
        }
    }

    @Override
    public void run(Inlet<Event> inlet) throws InterruptedException {
        List<Waiting> taken = new ArrayList<>();
        try {
            while (take(inlet, taken)) {
                pass(inlet, List.copyOf(taken));
                taken.clear();
            }
        } finally {
            synchronized (this) {
                ended = true;
                queue.forEach((done, batch) -> taken.add(new Waiting(batch, done)));
                queue.clear();
                notifyAll();
            }
            taken.forEach(waiting -> waiting.done().cancel(false));
        }
    }

    @Override
    public synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    /** A batch that its sender has given up frees its room at once. */
    private synchronized void withdraw(CompletableFuture<Void> done) {
        Batch<Event> batch = queue.remove(done);
        if (batch != null) {
            events -= batch.items().size();
            notifyAll();
        }
    }

    private boolean fits(Batch<Event> batch) {
        return batch.items().size() <= capacity - events && (batch.awaited() || queue.size() < MAX_READ_AHEAD);
    }

    /** Returns false once it is stopped and empty. */
    private synchronized boolean take(Inlet<Event> inlet, List<Waiting> taken) throws InterruptedException {
        next = inlet;
        passing = false;
        notifyAll();
        Waits.until(this, () -> stopped || !queue.isEmpty());
        int size = 0;
        for (Map.Entry<CompletableFuture<Void>, Batch<Event>> first : queue.entrySet()) {
            int more = first.getValue().items().size();
            if (!taken.isEmpty() && size + more > batchSize) {
                break;
            }
            size += more;
            taken.add(new Waiting(first.getValue(), first.getKey()));
        }
        taken.forEach(waiting -> queue.remove(waiting.done()));
        events -= size;
        passing = !taken.isEmpty();
        notifyAll();
        return passing;
    }

    private static void pass(Inlet<Event> inlet, List<Waiting> taken) throws InterruptedException {
        List<Event> joined = new ArrayList<>();
        List<CompletableFuture<Void>> senders = new ArrayList<>();
        boolean redelivered = false;
        boolean awaited = false;
        for (Waiting waiting : taken) {
            if (!waiting.done().isCancelled()) {
                joined.addAll(waiting.batch().items());
                senders.add(waiting.done());
                redelivered |= waiting.batch().redelivered();
                awaited |= waiting.batch().awaited();
            }
        }
        inlet.put(new Batch<>(taken.get(0).batch().lane(), joined, redelivered, awaited))
                .whenComplete((none, givenUp) -> senders.forEach(done -> Inlet.settle(done, givenUp == null)));
    }
}
