package dev.millrace.connectors.s3;

import dev.millrace.connectors.codec.DamagedInputException;
import dev.millrace.connectors.codec.Decoded;
import dev.millrace.connectors.codec.EventReader;
import dev.millrace.connectors.s3.Bookmarks.Bookmark;
import dev.millrace.connectors.s3.Notice.Created;
import dev.millrace.connectors.s3.NoticeQueue.Ending;
import dev.millrace.connectors.s3.NoticeQueue.Held;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Trouble;
import dev.millrace.runtime.plugin.DeadLetters.Letter;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.services.s3.S3Client;

/** One message: its objects are read into the flow, and it ends when all their events have. */
final class MessageReading {
    private static final Logger LOG = LoggerFactory.getLogger(MessageReading.class);

    /** What all readings of a running source share. */
    record Means(
            S3Client s3,
            NoticeQueue queue,
            ObjectOptions options,
            Bookmarks bookmarks,
            PluginContext context,
            Trouble trouble,
            BooleanSupplier stopped) {}

    private final Means means;
    private final Held held;
    private final Inlet<Event> inlet;
    private final List<Bookmark> bookmarks = new ArrayList<>();
    private CompletableFuture<Void> acknowledged = CompletableFuture.completedFuture(null);
    private Ending ending = Ending.DELETE;

    MessageReading(Means means, Held held, Inlet<Event> inlet) {
        this.means = means;
        this.held = held;
        this.inlet = inlet;
    }

    /** Returns when everything is submitted. */
    void run() throws InterruptedException {
        try {
            readAll();
        } catch (IOException | RuntimeException e) {
            means.trouble().report(e);
            ending = Ending.RETAIN;
        }
        Ending reached = ending;
        acknowledged.whenComplete((none, givenUp) -> end(givenUp == null ? reached : Ending.RELEASE));
    }

    private void readAll() throws IOException, InterruptedException {
        List<Created> objects = List.of();
        try {
            objects = Notice.objects(held.message.body());
        } catch (UnreadableException e) {
            unreadable("the SQS message " + held.message.messageId(), e);
        }
        for (Created object : objects) {
            try {
                if (!isStopped()) {
                    read(object);
                    means.trouble().clear();
                }
            } catch (UnreadableException | DamagedInputException e) {
                unreadable(object.toString(), e);
            }
        }
    }

    private void read(Created object) throws IOException, InterruptedException {
        ObjectOptions options = means.options();
        PluginContext context = means.context();
        try (Download download =
                        Download.start(means.s3(), object, options.owners().of(object.bucket()));
                EventReader reader = options.codec()
                        .reader(
                                object.toString(),
                                options.compression().forName(download.key()).decompress(download),
                                context.clock())) {
            Bookmark bookmark = means.bookmarks().of(held.message.messageId(), object.toString(), download.version());
            bookmarks.add(bookmark);
            if (bookmark.offset() > 0) {
                reader.skipTo(bookmark.offset());
            }
            reader.onEach(options.origin(object.bucket(), download.key()));
            for (Decoded batch; (batch = reader.next(inlet.batchSize())) != null; ) {
                if (isStopped()) {
                    return;
                }
                long offset = reader.offset();
                acknowledged = acknowledged.runAfterBoth(batch.submit(inlet, context), () -> bookmark.advance(offset));
            }
            context.counter("s3ObjectsSucceeded").increment();
        }
    }

    private boolean isStopped() {
        boolean stopped = means.stopped().getAsBoolean() || acknowledged.isCompletedExceptionally();
        ending = stopped ? Ending.RELEASE : ending;
        return stopped;
    }

    private void unreadable(String what, IOException fault) throws IOException {
        String reason = "Cannot read " + what + ": " + fault.getMessage();
        means.context().counter("s3ObjectsFailed").increment();
        if (means.options().deletesUnreadable()) {
            means.context()
                    .deadLetters()
                    .keep(List.of(new Letter(new Tree().put("notice", held.message.body()), reason)));
            LOG.warn("{}. Its notice is kept with the dead letters", reason);
        } else {
            ending = Ending.RETAIN;
            LOG.warn("{}. Its notice stays in the queue", reason);
        }
    }

    private void end(Ending how) {
        if (how != Ending.DELETE) {
            bookmarks.forEach(Bookmark::save);
        }
        means.queue().end(held, how, () -> {
            bookmarks.forEach(Bookmark::remove);
            means.context().counter("sqsMessagesDeleted").increment();
        });
    }
}
