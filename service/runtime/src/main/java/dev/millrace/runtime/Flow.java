package dev.millrace.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Sources, a stage and routes to sinks. A batch is acknowledged when every sink that wants it has it.
 *
 * <p>Each batch in flight has a thread, and each lane may hold only a few, so a lane whose rules are slow or whose sink
 * is blocked leaves room for the others. A {@link FlowBudget} bounds the memory of all lanes together.
 */
public final class Flow<I, O> implements Inlet<I>, AutoCloseable {
    private static final Duration STALLED_AFTER = Duration.ofSeconds(30);

    private final String name;
    private final List<Source<I>> sources;
    private final Stage<I, O> stage;
    private final List<Route<O>> routes;
    private final FlowBudget budget;
    private final ToLongFunction<Batch<I>> bytesOf;
    private final Set<BatchRun<I, O>> inFlight = ConcurrentHashMap.newKeySet();
    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
    private final List<Thread> readers = new ArrayList<>();
    private final Object room = new Object();
    private final ExecutorService threads;

    /** @param workers how many batches one lane may have in flight */
    public Flow(String name, List<Source<I>> sources, Stage<I, O> stage, List<Route<O>> routes, int workers) {
        this(name, sources, stage, routes, workers, batch -> FULL_BATCH_BYTES);
    }

    /** @param bytesOf the size of a batch, for sources that ask for {@link #roomBytes} */
    public Flow(
            String name,
            List<Source<I>> sources,
            Stage<I, O> stage,
            List<Route<O>> routes,
            int workers,
            ToLongFunction<Batch<I>> bytesOf) {
        this.name = name;
        this.sources = sources;
        this.stage = stage;
        this.routes = routes;
        this.budget = new FlowBudget(workers, System::nanoTime);
        this.bytesOf = bytesOf;
        this.threads = Executors.newCachedThreadPool(work -> new Thread(work, name + "-worker"));
    }

    public void start() {
        for (Source<I> source : sources) {
            Thread reader = Threads.watched(name + "-source-" + readers.size(), () -> source.run(this));
            readers.add(reader);
            reader.start();
        }
    }

    @Override
    public boolean hasRoom(String lane) {
        return budget.hasRoom(lane);
    }

    @Override
    public int roomBytes(String lane) {
        return budget.roomBytes(lane);
    }

    @Override
    public CompletableFuture<Void> submit(Batch<I> batch) {
        Lane lane = lanes.computeIfAbsent(batch.lane(), Lane::new);
        lane.submittedItems.add(batch.items().size());
        BatchRun<I, O> job = new BatchRun<>(batch, lane.trouble, lane.failedAttempts::increment);
        inFlight.add(job);
        budget.take(batch.lane(), job.done(), bytesOf.applyAsLong(batch));
        try {
            threads.execute(() -> work(job, lane));
        } catch (RejectedExecutionException closed) {
            abandon(job, lane);
        }
        return job.done();
    }

    @Override
    public CompletableFuture<Void> offer(Batch<I> batch, Duration patience)
            throws InterruptedException, TimeoutException {
        synchronized (room) {
            Waits.until(room, () -> hasRoom(batch.lane()), patience);
            return submit(batch);
        }
    }

    @Override
    public void flush() throws InterruptedException {
        synchronized (room) {
            Waits.until(room, inFlight::isEmpty);
        }
        for (Route<O> route : routes) {
            route.sink().flush();
        }
    }

    /** How many of a lane's items were taken from a source and are not yet in every sink. */
    public long itemsInFlight(String lane) {
        return inFlight(lane).mapToLong(job -> job.batch().items().size()).sum();
    }

    public Map<String, Lane> lanes() {
        return Collections.unmodifiableMap(lanes);
    }

    /** Whether no source that was started has ended. */
    public boolean isReading() {
        return readers.stream().allMatch(Thread::isAlive);
    }

    /** Why the flow is not moving: sources that cannot read, and lanes in which a batch is overdue. */
    public List<String> problems() {
        List<String> problems = new ArrayList<>();
        sources.forEach(source -> source.problem().ifPresent(problems::add));
        lanes.forEach((lane, totals) -> inFlight(lane)
                .map(BatchRun::age)
                .max(Comparator.naturalOrder())
                .filter(age -> age.compareTo(STALLED_AFTER) > 0)
                .ifPresent(age -> problems.add("Stalled for " + age.toSeconds() + " s. "
                        + totals.trouble.problem().orElse("A batch of " + lane + " is still waiting for its sink"))));
        return problems;
    }

    /** Stops reading, lets the sources wait for what is in flight and acknowledge it, and ends the workers. */
    @Override
    public void close() throws InterruptedException {
        sources.forEach(Source::stop);
        for (Thread reader : readers) {
            reader.join();
        }
        threads.shutdownNow();
    }

    /** Gives up what is in flight, unacknowledged, so that {@link #close()} need not wait for a sink that is down. */
    public void abandon() {
        threads.shutdownNow();
        readers.forEach(Thread::interrupt);
    }

    private Stream<BatchRun<I, O>> inFlight(String lane) {
        return inFlight.stream().filter(job -> job.batch().lane().equals(lane));
    }

    private void work(BatchRun<I, O> job, Lane lane) {
        try {
            CompletableFuture<Void> settled = job.run(stage, routes);
            leave(job, true);
            // The job itself is not captured, so that its items can be freed while a sink holds back.
            CompletableFuture<Void> done = job.done();
            int items = job.batch().items().size();
            settled.whenComplete((none, givenUp) -> {
                if (givenUp != null) {
                    lane.abandonedItems.add(items);
                }
                Inlet.settle(done, givenUp == null);
            });
        } catch (InterruptedException | CancellationException abandoned) {
            abandon(job, lane);
        }
    }

    private void leave(BatchRun<I, O> job, boolean delivered) {
        synchronized (room) {
            budget.giveBack(job.batch().lane(), job.done(), delivered);
            inFlight.remove(job);
            room.notifyAll();
        }
    }

    /** Counts the items before they leave, or they would look delivered in between. */
    private void abandon(BatchRun<I, O> job, Lane lane) {
        lane.abandonedItems.add(job.batch().items().size());
        leave(job, false);
        job.done().cancel(false);
    }
}
