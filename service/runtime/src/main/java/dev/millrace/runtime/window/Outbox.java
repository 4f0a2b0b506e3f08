package dev.millrace.runtime.window;

import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Trouble;
import dev.millrace.runtime.plugin.DeadLetters;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Sends what a window gives out, and acknowledges its input when that is safe. Only the window's thread uses it. */
final class Outbox implements Window.Output {
    private static final String GIVEN_UP = "The flow stopped before this result of a window was delivered";

    /** @param unreplayable the events, if their input may be acknowledged already */
    private record Emission(CompletableFuture<Void> delivered, List<Event> unreplayable) {}

    private record Held(CompletableFuture<Void> done, CompletableFuture<Void> passed, long arrivedAt) {}

    /** @param emissions how many, counted from the start, must be delivered first */
    private record Released(Held batch, long emissions) {}

    private final Inlet<Event> next;
    private final PluginContext context;
    private final Trouble trouble;
    private final Runnable wake;
    private final Deque<Emission> emissions = new ArrayDeque<>();
    private final Deque<Held> held = new ArrayDeque<>();
    private final Deque<Released> released = new ArrayDeque<>();
    private final List<CompletableFuture<Void>> passes = new ArrayList<>();
    private List<Event> passing = new ArrayList<>();
    private List<Event> emitting = new ArrayList<>();
    private Batch<Event> input;
    private long settledEmissions;
    private long lastAwaitedAt = Long.MIN_VALUE;
    private boolean holdsAcknowledged;
    private boolean hasEmitted;
    private boolean givenUp;

    Outbox(Inlet<Event> next, PluginContext context, Trouble trouble, Runnable wake) {
        this.next = next;
        this.context = context;
        this.trouble = trouble;
        this.wake = wake;
        this.input = Batch.of(context.flow(), List.of());
    }

    void begin(Batch<Event> batch, long now) {
        input = batch.with(List.of());
        if (batch.awaited()) {
            lastAwaitedAt = now;
            holdsAcknowledged = true;
        }
    }

    /** The whole batch has been added. */
    void end(CompletableFuture<Void> done, long now) {
        sendPassing();
        Held batch = new Held(done, CompletableFuture.allOf(passes.toArray(CompletableFuture<?>[]::new)), now);
        passes.clear();
        if (input.awaited()) {
            acknowledge(batch);
        } else {
            held.add(batch);
        }
    }

    @Override
    public void pass(Event event) {
        passing.add(event);
        if (passing.size() >= next.batchSize()) {
            sendPassing();
        }
    }

    @Override
    public void emit(Event event) {
        hasEmitted = true;
        emitting.add(event);
        if (emitting.size() >= next.batchSize()) {
            sendEmitting();
            settleEmissions();
        }
    }

    @Override
    public void pause(long nanos) {
        sendPassing();
        long until = System.nanoTime() + nanos;
        while (!givenUp && !Thread.currentThread().isInterrupted() && until - System.nanoTime() > 0) {
            LockSupport.parkNanos(until - System.nanoTime());
        }
    }

    /** Whether something was emitted since the last {@link #settle}, while a source could still replay its input. */
    boolean hasEmittedReplayable() {
        return hasEmitted && !held.isEmpty();
    }

    boolean holdsAcknowledged() {
        return holdsAcknowledged;
    }

    boolean isSending() {
        return !emissions.isEmpty();
    }

    /** Sends what was emitted, and acknowledges the batches of which nothing is held or on its way. */
    void settle(long heldSince) {
        sendEmitting();
        hasEmitted = false;
        holdsAcknowledged = lastAwaitedAt >= heldSince;
        while (!held.isEmpty() && held.getFirst().arrivedAt() < heldSince) {
            released.add(new Released(held.removeFirst(), settledEmissions + emissions.size()));
        }
        settleEmissions();
        acknowledgeDelivered();
    }

    /** Cancels all that is not delivered. What is emitted from now on is given up at once. */
    void giveUp() {
        givenUp = true;
        sendEmitting();
        emissions.forEach(emission -> emission.delivered().cancel(false));
        settleEmissions();
        cancelUnacknowledged();
    }

    /** Returns false if the letters could not be written. */
    boolean keep(List<Event> events, String reason) {
        // A file cannot be written by a thread that is interrupted.
        boolean interrupted = Thread.interrupted();
        try {
            context.deadLetters()
                    .keep(events.stream()
                            .map(event -> new DeadLetters.Letter(event.attributes(), reason))
                            .toList());
            return true;
        } catch (IOException e) {
            trouble.report(e);
            return false;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void settleEmissions() {
        while (!emissions.isEmpty() && emissions.getFirst().delivered().isDone()) {
            Emission emission = emissions.removeFirst();
            if (emission.delivered().isCompletedExceptionally()) {
                if (!emission.unreplayable().isEmpty()) {
                    keep(emission.unreplayable(), GIVEN_UP);
                }
                cancelUnacknowledged();
            }
            settledEmissions++;
        }
    }

    private void acknowledgeDelivered() {
        while (!released.isEmpty() && released.getFirst().emissions() <= settledEmissions) {
            acknowledge(released.removeFirst().batch());
        }
    }

    private void cancelUnacknowledged() {
        acknowledgeDelivered();
        released.forEach(each -> each.batch().done().cancel(false));
        released.clear();
        held.forEach(batch -> batch.done().cancel(false));
        held.clear();
    }

    private void sendPassing() {
        if (!passing.isEmpty()) {
            passes.add(send(input.with(passing)));
            passing = new ArrayList<>();
        }
    }

    private void sendEmitting() {
        if (!emitting.isEmpty()) {
            List<Event> unreplayable = holdsAcknowledged ? List.copyOf(emitting) : List.of();
            CompletableFuture<Void> delivered = send(new Batch<>(context.flow(), emitting, input.redelivered()));
            emissions.add(new Emission(delivered, unreplayable));
            emitting = new ArrayList<>();
            delivered.whenComplete((none, cancelled) -> wake.run());
        }
    }

    private CompletableFuture<Void> send(Batch<Event> batch) {
        try {
            if (!givenUp && !Thread.currentThread().isInterrupted()) {
                return next.put(batch);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Inlet.givenUp();
    }

    private static void acknowledge(Held batch) {
        batch.passed().whenComplete((none, cancelled) -> Inlet.settle(batch.done(), cancelled == null));
    }
}
