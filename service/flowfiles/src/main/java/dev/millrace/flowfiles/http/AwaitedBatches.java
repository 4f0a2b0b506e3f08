package dev.millrace.flowfiles.http;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Waits;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Takes the events of requests to a flow. Only the source's own thread ever waits for room. */
public final class AwaitedBatches {
    private static final Duration RECHECK = Duration.ofMillis(20);

    private record Waiting(List<Event> events, CompletableFuture<Void> done) {}

    private final String lane;
    private final Map<CompletableFuture<Void>, List<Event>> queue = new LinkedHashMap<>();
    private final Set<CompletableFuture<Void>> unsettled = new HashSet<>();
    private boolean stopped;

    public AwaitedBatches(String lane) {
        this.lane = lane;
    }

    /**
     * Completes when the events are acknowledged, or fails with a {@link Refusal}. Cancelling it withdraws events that
     * no worker has taken yet.
     */
    public CompletableFuture<Void> add(List<Event> events) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        synchronized (this) {
            if (stopped) {
                return CompletableFuture.failedFuture(unavailable());
            }
            queue.put(done, events);
            unsettled.add(done);
            notifyAll();
        }
        done.whenComplete((none, failure) -> forget(done));
        return done;
    }

    /** Returns once it is stopped, and all that was added is settled. */
    public void run(Inlet<Event> inlet) throws InterruptedException {
        try {
            for (Waiting next; (next = take()) != null; ) {
                pass(next.events(), next.done(), inlet);
            }
            if (!isSettled()) {
                inlet.flush();
            }
            synchronized (this) {
                Waits.until(this, this::isSettled);
            }
        } finally {
            List<CompletableFuture<Void>> left;
            synchronized (this) {
                stopped = true;
                left = List.copyOf(unsettled);
            }
            left.forEach(done -> done.completeExceptionally(unavailable()));
        }
    }

    public synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    private void pass(List<Event> events, CompletableFuture<Void> done, Inlet<Event> inlet)
            throws InterruptedException {
        if (events.size() > inlet.capacity()) {
            done.completeExceptionally(new Refusal(
                    HttpStatus.PAYLOAD_TOO_LARGE_413,
                    "The request has " + events.size() + " events, and the buffer holds " + inlet.capacity()));
        }
        while (!done.isDone()) {

            try {
                link(inlet.offer(Batch.awaited(lane, events), RECHECK), done);
                return;
            } catch (TimeoutException full) {
                continue;
            }
        }
    }

    private void link(CompletableFuture<Void> acknowledged, CompletableFuture<Void> done) {
        done.whenComplete((none, failure) -> acknowledged.cancel(false));
        acknowledged.whenComplete((none, failure) -> {
            if (failure == null) {
                done.complete(null);
            } else {
                done.completeExceptionally(unavailable());
            }
        });
    }

    private synchronized @Nullable Waiting take() throws InterruptedException {
        Waits.until(this, () -> stopped || !queue.isEmpty());
        if (queue.isEmpty()) {
            return null;
        }
        CompletableFuture<Void> first = queue.keySet().iterator().next();
        return new Waiting(Objects.requireNonNull(queue.remove(first)), first);
    }

    private synchronized void forget(CompletableFuture<Void> done) {
        queue.remove(done);
        unsettled.remove(done);
        if (stopped) {
            notifyAll();
        }
    }

    private synchronized boolean isSettled() {
        return unsettled.isEmpty();
    }

    private static Refusal unavailable() {
        return new Refusal(HttpStatus.SERVICE_UNAVAILABLE_503, "The flow has not delivered the request; try again");
    }
}
