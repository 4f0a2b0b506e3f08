package dev.millrace.connectors.s3;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.AwsSession;
import dev.millrace.connectors.s3.MessageReading.Means;
import dev.millrace.connectors.s3.NoticeQueue.Ending;
import dev.millrace.connectors.s3.NoticeQueue.Held;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.Trouble;
import dev.millrace.runtime.Waits;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * The {@code s3} source: reads the objects that an SQS queue announces. Downloading and decompressing have threads of
 * their own, which stay a few batches ahead of the flow's workers.
 */
final class S3Source implements Source<Event> {
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

    /** Keeps a poll that does not wait from spinning. */
    private static final Duration AFTER_NOTHING = Duration.ofMillis(100);

    private final PluginContext context;
    private final AwsOptions aws;
    private final QueueOptions queue;
    private final ObjectOptions objects;
    private final int workers;
    private final boolean pathStyle;
    private final Trouble polling = new Trouble("Receiving from SQS");
    private final Trouble downloading = new Trouble("Reading from S3");
    private @Nullable AwsSession session;
    private volatile @Nullable Means means;
    private volatile boolean stopped;
    private int reading;

    S3Source(Options options, PluginContext context) {
        this.context = context;
        aws = AwsOptions.read(options.object("aws"), context);
        queue = QueueOptions.read(options.object("sqs"));
        objects = ObjectOptions.read(options, queue, aws);
        workers = options.integer("workers", 1, 1, 1000);
        pathStyle = options.flag("force_path_style", false);
        options.choice("notification_type", List.of("sqs"), "");
        options.choice("notification_source", List.of("s3", "eventbridge"), "");
        options.needless("acknowledgments", "records_to_accumulate", "buffer_timeout", "backoff_time");
        options.unsupported("scan", "s3_select");
        if (options.flag("delete_s3_objects_on_read", false)) {
            options.unsupported("delete_s3_objects_on_read");
        }
    }

    @Override
    public void open() throws IOException {
        Bookmarks bookmarks = new Bookmarks(context.stateDirectory());
        bookmarks.open();
        session = new AwsSession(aws);
        SqsClient sqs =
                session.client(SqsClient.builder(), queue.endpoint(System.getenv("AWS_ENDPOINT_URL_SQS") != null));
        means = new Means(
                session.s3(pathStyle),
                new NoticeQueue(sqs, queue),
                objects,
                bookmarks,
                context,
                downloading,
                () -> stopped);
    }

    /** No thread that is in a call to AWS is waited for, since such a call ignores interrupts. */
    @Override
    public void run(Inlet<Event> inlet) throws InterruptedException {
        Means open = Objects.requireNonNull(means);
        ExecutorService threads = Executors.newCachedThreadPool(work -> Threads.daemon(context.flow() + "-s3", work));
        try {
            threads.submit(() -> {
                open.queue().tend();
                return null;
            });
            for (int i = 0; i < workers; i++) {
                threads.submit(() -> {
                    while (!stopped) {
                        Thread.sleep(poll(open, inlet).toMillis());
                    }
                    return null;
                });
            }
            synchronized (this) {
                Waits.until(this, () -> stopped && reading == 0);
            }
            inlet.flush();
            open.queue().awaitAllEnded();
        } finally {
            stop();
            threads.shutdownNow();
            Objects.requireNonNull(session).close();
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
                        .or(downloading::problem)
                        .or(() -> Optional.ofNullable(means)
                                .flatMap(open -> open.queue().problem()));
    }

    /** Returns how long to pause. */
    private Duration poll(Means open, Inlet<Event> inlet) throws InterruptedException {
        List<Held> messages;
        try {
            messages = open.queue().receive();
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
                    open.queue().end(message, Ending.RELEASE, () -> {});
                } else {
                    new MessageReading(open, message, inlet).run();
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
