package dev.millrace.flowfiles;

import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.Threads.Interruptible;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running source, and the flows behind it. */
final class RunningSource {
    private static final Logger LOG = LoggerFactory.getLogger(RunningSource.class);
    private static final long LAST_WAIT_MILLIS = 5000;

    private final Source<Event> source;
    private final SwitchableInlet switchable;
    private final Thread reader;
    private volatile ConnectedFlows flows;
    private volatile @Nullable String failure;
    private volatile @Nullable String endedBySink;

    /** Why no flows run behind the source, which then waits for the next ones. */
    private volatile @Nullable String whyNoFlows;

    RunningSource(ConnectedFlows flows) {
        ConfiguredPlugin<Source<Event>> part =
                Objects.requireNonNull(flows.root().source());
        this.flows = flows;
        source = part.plugin();
        switchable = new SwitchableInlet(flows.inlet(), part.context().counter(FlowPluginContext.OUT));
        reader = new Thread(this::read, flows.root().name() + "-source");
    }

    /** Opens the source first, so that a port in use or a missing file is found before a sink's file is emptied. */
    void start() throws IOException, InterruptedException {
        try {
            source.open();
        } catch (IOException | RuntimeException e) {
            throw failedToStart(FlowSet.cannotStart(flows.root().name(), e));
        }
        try {
            flows.start(source, this::end);
        } catch (IOException e) {
            IOException reported = failedToStart(e);
            // A source has no close method. Running it after a stop releases what it has opened.
            source.stop();
            reader.start();
            reader.join(LAST_WAIT_MILLIS);
            reader.interrupt();
            throw reported;
        }
        reader.start();
    }

    ConnectedFlows flows() {
        return flows;
    }

    boolean hasEnded() {
        return !reader.isAlive();
    }

    /** Whether only a new source can make it move again. */
    boolean isBroken() {
        return endedBySink == null && (failure != null || whyNoFlows == null && !hasEnded() && !flows.isWhole());
    }

    boolean lacksFlows() {
        return whyNoFlows != null;
    }

    boolean wasEndedBySink() {
        return endedBySink != null;
    }

    /** Why it has stopped, or would have, without being asked to. */
    Optional<String> failure() {
        return Stream.of(endedBySink, failure, whyNoFlows)
                .filter(Objects::nonNull)
                .findFirst();
    }

    Optional<String> problem() {
        return failure().or(source::problem);
    }

    /**
     * Drains the flows and puts others behind the source.
     *
     * @return false if they did not drain in time; the source has then stopped, so that a new one reads again what was
     *     not delivered
     * @throws IOException if the new flows cannot start, which leaves the source without flows
     */
    boolean exchange(ConnectedFlows next, Duration timeout) throws IOException, InterruptedException {
        ConnectedFlows old = flows;
        Interruptible drain = () -> {
            switchable.pause();
            old.inlet().flush();
            old.close();
        };
        if (!lacksFlows() && !inTime(timeout, drain)) {
            abandon();
            return false;
        }
        try {
            next.start(source, this::end);
        } catch (IOException e) {
            whyNoFlows = String.valueOf(e.getMessage());
            throw e;
        }
        flows = next;
        whyNoFlows = null;
        switchable.resume(next.inlet());
        return true;
    }

    void stopReading() {
        source.stop();
    }

    /** Returns whether everything that was read was delivered in time. The rest stays unacknowledged. */
    boolean stop(Duration timeout) throws InterruptedException {
        if (lacksFlows()) {
            switchable.disconnect();
        }
        boolean drained = inTime(timeout, () -> {
            source.stop();
            reader.join();
            switchable.flush();
            flows.close();
        });
        if (!drained) {
            abandon();
        }
        return drained;
    }

    private IOException failedToStart(IOException reason) {
        failure = String.valueOf(reason.getMessage());
        switchable.disconnect();
        return reason;
    }

    /** A sink's thread calls this, so it must not wait. */
    private void end(String reason) {
        endedBySink = reason;
        LOG.error("{} ends: {}", flows.root().name(), reason);
        source.stop();
        flows.abandon();
    }

    private void abandon() throws InterruptedException {
        flows.abandon();
        switchable.disconnect();
        source.stop();
        reader.interrupt();
        inTime(Duration.ofMillis(LAST_WAIT_MILLIS), () -> {
            flows.close();
            reader.join();
        });
    }

    private void read() {
        try {
            source.run(switchable);
            switchable.flush();
        } catch (InterruptedException abandoned) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException | Error e) {
            failure = "The source has failed: " + Failures.describe(e);
            LOG.error("The source of {} has failed", flows.root().name(), e);
        }
    }

    private boolean inTime(Duration timeout, Interruptible work) throws InterruptedException {
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            work.run();
            return true;
        });
        new Thread(task, flows.root().name() + "-drain").start();
        try {
            return task.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException e) {
            task.cancel(true);
            LOG.warn(
                    "{} did not drain within {} s; the rest is not acknowledged",
                    flows.root().name(),
                    timeout.toSeconds());
            return false;
        }
    }
}
