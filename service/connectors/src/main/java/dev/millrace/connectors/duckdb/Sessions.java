package dev.millrace.connectors.duckdb;

import dev.millrace.runtime.Threads;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOFunction;

/** Lends out databases, new ones unless the caller can reuse one. A worker starts when one is first needed, and ends when it has been idle for a while. */
public final class Sessions implements AutoCloseable {
    private static final Duration IDLE_TIME = Duration.ofMinutes(5);

    private record Idle(Session session, long since) {}

    private final Path scratch;
    private final long memoryBytes;
    private final long diskBytes;
    private final Set<Session> all = ConcurrentHashMap.newKeySet();
    private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, task -> Threads.daemon("sql-timer", task));

    /** @param diskBytes how much a database may spill into the scratch folder */
    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer is shut down.
    public Sessions(Path scratch, long memoryBytes, long diskBytes) {
        this.scratch = scratch;
        this.memoryBytes = memoryBytes;
        this.diskBytes = diskBytes;
        timer.setRemoveOnCancelPolicy(true);
        timer.scheduleWithFixedDelay(this::retireIdle, 1, 1, TimeUnit.MINUTES);
    }

    /**
     * @param deadline by {@link System#nanoTime}; then the worker is killed, and the work gets an IOException
     * @param memory of the query, whose cancellation does the same
     */
    public <T> T use(long deadline, ReadMemory memory, IOFunction<Session, T> work) throws IOException {
        return use(deadline, memory, false, work);
    }

    /**
     * For the service's own statements that leave nothing in a database, and so can follow one another in the same. A new
     * one gets all its memory from the kernel again, which adds a fifth to the cost of writing a file.
     */
    public <T> T reuse(long deadline, IOFunction<Session, T> work) throws IOException {
        return use(deadline, ReadMemory.unlimited(), true, work);
    }

    private <T> T use(long deadline, ReadMemory memory, boolean reuse, IOFunction<Session, T> work) throws IOException {
        memory.requireWanted();
        Session session = take();
        Future<?> killing = timer.schedule(session::kill, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        boolean done = false;
        try {
            ReadMemory.Watch watch = memory.onCancel(session::kill);
            try (watch) {
                session.open(memory, reuse);
                T result = work.apply(session);
                done = true;
                return result;
            }
        } finally {
            boolean fit = session.reset(reuse && done);
            if (killing.cancel(false) && fit && !memory.isCancelled() && System.nanoTime() - deadline < 0) {
                idle.addFirst(new Idle(session, System.nanoTime()));
            } else {
                discard(session);
            }
        }
    }

    private Session take() throws IOException {
        for (Idle warm = idle.pollFirst(); warm != null; warm = idle.pollFirst()) {
            if (warm.session().isAlive()) {
                return warm.session();
            }
            discard(warm.session());
        }
        Session session = new Session(scratch, memoryBytes, diskBytes);
        all.add(session);
        return session;
    }

    private void retireIdle() {
        for (Idle each : idle) {
            if (System.nanoTime() - each.since() > IDLE_TIME.toNanos() && idle.remove(each)) {
                discard(each.session());
            }
        }
    }

    private void discard(Session session) {
        all.remove(session);
        session.discard();
    }

    @Override
    public void close() {
        timer.shutdownNow();
        all.forEach(this::discard);
    }
}
