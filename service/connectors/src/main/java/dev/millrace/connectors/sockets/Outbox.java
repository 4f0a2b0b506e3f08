package dev.millrace.connectors.sockets;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.shippers.ShippedLogs;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Backoff;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Framing;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * Holds the logs of one socket until the target has them. One body is under way at a time, so they stay in order, and
 * the next one fills meanwhile. A body that is refused for the moment is tried again. Only the socket's own thread uses it.
 */
final class Outbox {
    /** Each body costs Kafka a write, so logs that nobody waits for are collected for this long. */
    private static final Duration LINGER = Duration.ofMillis(50);

    private static final int FULL_BYTES = 512 * 1024;
    private static final int BYTES_PER_ACKNOWLEDGEMENT = 32;

    private final ListenerContext listener;
    private final String owner;
    private final String peer;
    private final EventExecutor thread;
    private final Runnable onProgress;
    private final ShippedLogs logs;
    private final Deque<Body> waiting = new ArrayDeque<>();
    private List<Runnable> acknowledgements = new ArrayList<>();
    private int openLogs;
    private long waitingBytes;
    private boolean sending;
    private boolean lingering;
    private boolean givenUp;

    private record Body(RawLog bytes, Framing framing, int logs, List<Runnable> acknowledgements) {}

    /** @param onProgress is called whenever it holds less than before */
    Outbox(ListenerContext listener, String owner, String peer, EventExecutor thread, Runnable onProgress)
            throws Refusal {
        this.listener = listener;
        this.owner = owner;
        this.peer = peer;
        this.thread = thread;
        this.onProgress = onProgress;
        SocketTarget target = listener.target();
        // The socket reserves the memory, by heldBytes().
        logs = new ShippedLogs(target.shipper(peer), target.largestLog(owner), bytes -> {}, this::enqueue);
    }

    String owner() {
        return owner;
    }

    /** What adds one log. */
    interface Addition {
        void addTo(ShippedLogs logs) throws Refusal;
    }

    void add(Addition log) throws Refusal {
        log.addTo(logs);
        openLogs++;
    }

    /** Runs the action once all that has been added is kept. */
    void acknowledge(Runnable action) {
        acknowledgements.add(action);
    }

    long heldBytes() {
        return waitingBytes + logs.heldBytes() + (long) BYTES_PER_ACKNOWLEDGEMENT * acknowledgements.size();
    }

    /** Whether a whole body is waiting for the one that is under way. */
    boolean isFull() {
        return waiting.size() > 1 || heldBytes() - waitingBytes > FULL_BYTES;
    }

    boolean isEmpty() {
        return givenUp || (waiting.isEmpty() && logs.heldBytes() == 0 && acknowledgements.isEmpty());
    }

    boolean isGivenUp() {
        return givenUp;
    }

    void sendSoon() {
        if (!acknowledgements.isEmpty() || isFull()) {
            send();
        } else if (!lingering && !sending && !isEmpty()) {
            lingering = true;
            later(LINGER, () -> {
                lingering = false;
                send();
            });
        }
    }

    void send() {
        if (sending || givenUp) {
            return;
        }
        try {
            if (waiting.isEmpty()) {
                logs.flush();
            }
        } catch (Refusal e) {
            throw new IllegalStateException("Neither the queue nor its memory refuses anything", e);
        }
        if (waiting.isEmpty()) {
            takeAcknowledgements().forEach(Runnable::run);
            openLogs = 0;
        } else {
            sending = true;
            attempt(waiting.getFirst(), 0);
        }
        onProgress.run();
    }

    /** Counts all that it holds as dropped. */
    void giveUp(DroppedLogs.Reason reason, String detail) {
        if (!givenUp) {
            long held = openLogs + waiting.stream().mapToLong(Body::logs).sum();
            listener.drops().add(reason, held, peer, detail);
            givenUp = true;
            onProgress.run();
        }
    }

    private void enqueue(RawLog bytes, Framing framing) {
        waiting.add(new Body(bytes, framing, openLogs, takeAcknowledgements()));
        waitingBytes += bytes.bytes().length;
        openLogs = 0;
    }

    private List<Runnable> takeAcknowledgements() {
        List<Runnable> taken = acknowledgements;
        acknowledgements = new ArrayList<>();
        return taken;
    }

    private void attempt(Body body, long failures) {
        if (!givenUp) {
            CompletableFuture.supplyAsync(
                            () -> deliver(body), listener.deliveries().apply(owner))
                    .whenCompleteAsync(
                            (refusal, failure) -> settle(body, failures, failure == null ? refusal : failure), thread);
        }
    }

    private @Nullable Throwable deliver(Body body) {
        try {
            listener.target().take(owner, body.bytes().withReceivedAt(System.currentTimeMillis()), body.framing());
            return null;
        } catch (Refusal e) {
            return e;
        }
    }

    private void settle(Body body, long failures, @Nullable Throwable failure) {
        if (failure == null) {
            waiting.removeFirst();
            waitingBytes -= body.bytes().bytes().length;
            listener.kept().add(body.logs());
            body.acknowledgements().forEach(Runnable::run);
            sending = false;
            sendSoon();
            if (!waiting.isEmpty()) {
                send();
            }
            onProgress.run();
        } else if (failure instanceof Refusal refusal && isTemporary(refusal)) {
            later(Backoff.USUAL.after(failures + 1), () -> attempt(body, failures + 1));
        } else {
            giveUp(DroppedLogs.Reason.REFUSED, Failures.describe(failure));
        }
    }

    private static boolean isTemporary(Refusal refusal) {
        return refusal.status() == HttpStatus.TOO_MANY_REQUESTS_429 || HttpStatus.isServerError(refusal.status());
    }

    private void later(Duration pause, Runnable work) {
        thread.schedule(work, pause.toMillis(), TimeUnit.MILLISECONDS);
    }
}
