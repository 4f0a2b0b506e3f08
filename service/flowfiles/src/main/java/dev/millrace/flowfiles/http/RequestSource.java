package dev.millrace.flowfiles.http;

import dev.millrace.connectors.http.EmbeddedServer;
import dev.millrace.connectors.http.Reply;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Source;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A source with a server of its own, which answers a request once its events are acknowledged. */
public abstract class RequestSource implements Source<Event> {
    private final AwaitedBatches batches;
    private volatile int capacity = Inlet.USUAL_BATCH_SIZE;

    protected RequestSource(String flow) {
        batches = new AwaitedBatches(flow);
    }

    protected abstract EmbeddedServer server();

    /** The port that it listens on, which matters if the option is 0. */
    public final int port() {
        return server().port();
    }

    @Override
    public final void run(Inlet<Event> inlet) throws InterruptedException {
        capacity = inlet.capacity();
        try (EmbeddedServer listening = server()) {
            batches.run(inlet);
        }
    }

    @Override
    public final void stop() {
        batches.stop();
    }

    /** The most events that one part may have. */
    protected final int capacity() {
        return capacity;
    }

    /** Gives the reply once every part is acknowledged. Cancelling it withdraws those that no worker has taken. */
    protected final CompletableFuture<Reply> answer(List<List<Event>> parts, Reply success) {
        List<CompletableFuture<Void>> acknowledged =
                parts.stream().map(batches::add).toList();
        CompletableFuture<Reply> reply = CompletableFuture.allOf(acknowledged.toArray(CompletableFuture[]::new))
                .thenApply(none -> success);
        reply.whenComplete((given, timedOut) -> acknowledged.forEach(part -> part.cancel(false)));
        return reply;
    }
}
