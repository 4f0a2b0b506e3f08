package dev.millrace.flowfiles.s3;

import dev.millrace.flowfiles.s3.NoticeQueue.Ending;
import dev.millrace.flowfiles.s3.NoticeQueue.Held;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.Trouble;
import dev.millrace.runtime.Waits;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * The {@code s3} source with {@code sqs}: reads the objects that an SQS queue announces. Downloading and decompressing have threads of
 * their own, which stay a few batches ahead of the flow's workers.
 */
final class QueueSource implements Source<Event> {
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

    /** Keeps a poll that does not wait from spinning. */
    private static final Duration AFTER_NOTHING = Duration.ofMillis(100);

    private final PluginContext context;
    private final QueueOptions queue;
    private final ObjectOptions objects;
    private final Trouble polling = new Trouble("Receiving from SQS");
    private volatile @Nullable ReadingResources resources;
    private volatile @Nullable NoticeQueue notices;
    private volatile boolean stopped;
    private int reading;

    QueueSource(Options options, PluginContext context) {
        this.context = context;
        queue = QueueOptions.read(options.object("sqs"));
        objects = ObjectOptions.read(options, context, queue);
    }

    @Override
    public void open() throws IOException {
        ReadingResources opened = new ReadingResources(objects, context, () -> stopped);
        URI endpoint = queue.endpoint(System.getenv("AWS_ENDPOINT_URL_SQS") != null);
        notices = new NoticeQueue(opened.session.client(SqsClient.builder(), endpoint), queue);
        resources = opened;
    }

    /** No thread that is in a call to AWS is waited for, since such a call ignores interrupts. */
    @Override
    public void run(Inlet<Event> inlet) throws InterruptedException {
        NoticeQueue messages = Objects.requireNonNull(notices);
        ExecutorService threads = Executors.newCachedThreadPool(work -> Threads.daemon(context.flow() + "-s3", work));
        try (ReadingResources open = Objects.requireNonNull(resources)) {
            threads.submit(Threads.untilInterrupted(messages::tend));
            for (int i = 0; i < objects.workers(); i++) {
                threads.submit(() -> {
                    while (!stopped) {
                        Thread.sleep(poll(open, messages, inlet).toMillis());
                    }
                    return null;
                });
            }
            synchronized (this) {
                Waits.until(this, () -> stopped && reading == 0);
            }
            inlet.flush();
            messages.awaitAllEnded();
            open.remover.finish();
        } finally {
            stop();
            threads.shutdownNow();
        }
    }

    @Override
    public synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    @Override
    public Optional<String> problem() {
        return stopped
                ? Optional.empty()
                : polling.problem()
                        .or(() -> Optional.ofNullable(resources).flatMap(ReadingResources::problem))
                        .or(() -> Optional.ofNullable(notices).flatMap(NoticeQueue::problem));
    }

    /** Returns how long to pause. */
    private Duration poll(ReadingResources open, NoticeQueue from, Inlet<Event> inlet) throws InterruptedException {
        List<Held> messages;
        try {
            messages = from.receive();
            polling.clear();
        } catch (RuntimeException e) {
            if (!stopped) {
                polling.report(e);
            }
            return AFTER_FAILURE;
        }
        context.counter("sqsMessagesReceived").add(messages.size());
        count(1);
        try {
            for (Held message : messages) {
                if (stopped) {
                    from.end(message, Ending.RELEASE, () -> {});
                } else {
                    new MessageReading(open, from, message, inlet).run();
                }
            }
        } finally {
            count(-1);
        }
        return messages.isEmpty() ? AFTER_NOTHING : queue.pollDelay();
    }

    private synchronized void count(int change) {
        reading += change;
        notifyAll();
    }
}
