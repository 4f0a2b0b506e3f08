package dev.millrace.server.routing.archives;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.connectors.kafka.DestinationBacklogs.Key;
import dev.millrace.connectors.objects.UserBucket;
import dev.millrace.runtime.Backoff;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.Threads;
import dev.millrace.server.routing.archives.Archives.Archive;
import dev.millrace.server.routing.destinations.DeliveryStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes one archive's backlog to its bucket. One thread reads the backlog into a {@link Spool}, and another uploads that
 * when it is full or old. The backlog is not read meanwhile, and its offsets are committed only after the upload.
 */
final class ArchiveWriter implements Inlet<Received> {
    private static final Logger LOG = LoggerFactory.getLogger(ArchiveWriter.class);

    private static final Duration PAUSE_AFTER_DISK_FAULT = Duration.ofSeconds(3);
    private static final Backoff AFTER_FAILURES = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(3));
    private static final long TICK_MILLIS = 100;

    private final Key key;
    private final Source<Received> backlog;
    private final Buckets buckets;
    private final Path folder;
    private final Duration firstFileAge;
    private final UnsavedStatus status = new UnsavedStatus();
    private final Thread reader;
    private final Thread uploader;

    // The lock of this object guards the rest.
    private Archive archive;
    private Spool open;
    private @Nullable Spool uploading;
    private @Nullable UserBucket lastOpened;
    private boolean flushing;
    private boolean proven;
    private boolean stopping;
    private boolean stopped;
    private long pausedUntil = System.nanoTime();

    /** @param firstFileAge how long a file waits at most, until an upload has worked with the present settings */
    ArchiveWriter(
            Key key, Archive archive, Source<Received> backlog, Buckets buckets, Path folder, Duration firstFileAge) {
        this.firstFileAge = firstFileAge;
        this.key = key;
        this.archive = archive;
        this.backlog = backlog;
        this.buckets = buckets;
        this.folder = folder;
        this.open = newSpool(folder);
        this.reader = Threads.watched(key.destination() + "-source", this::read);
        this.uploader = Threads.watched(key.destination() + "-upload", this::uploadAll);
        // An upload that hangs must not keep a stopped node alive.
        uploader.setDaemon(true);
    }

    void start() {
        reader.start();
        uploader.start();
    }

    /** The next attempt uses these settings, also for logs that are waiting. */
    synchronized void follow(Archive next) {
        proven &= next.bucket().equals(archive.bucket());
        archive = next;
        notifyAll();
    }

    /** Saves what has happened since the last call. */
    void report(DeliveryStore store) {
        backlog.problem().ifPresent(status::failed);
        status.save(store, key);
    }

    /** Uploads what has been read, unless the bucket is failing. The rest stays in the backlog. */
    void stop() {
        synchronized (this) {
            stopping = true;
            notifyAll();
        }
        backlog.stop();
        Uninterruptibles.joinUninterruptibly(reader);
        synchronized (this) {
            stopped = true;
            open.end(false);
            if (lastOpened != null) {
                // A server that never ends its reply would keep the thread and the spool of a deleted archive.
                lastOpened.close();
            }
            notifyAll();
        }
    }

    @Override
    public boolean collectsBatches() {
        return true;
    }

    @Override
    public synchronized boolean hasRoom(String lane) {
        return uploading == null && !stopping && !open.isFull() && System.nanoTime() - pausedUntil >= 0;
    }

    @Override
    public synchronized CompletableFuture<Void> submit(Batch<Received> batch) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        try {
            open.add(batch.items(), done);
        } catch (IOException | RuntimeException e) {
            LOG.warn("Logs for {} cannot be kept in {}: {}", key.topic(), folder, Failures.describe(e));
            status.failed("A node cannot collect the logs on its disk");
            open.end(false);
            open = newSpool(folder);
            pausedUntil = System.nanoTime() + PAUSE_AFTER_DISK_FAULT.toNanos();
        }
        if (open.isFull()) {
            notifyAll();
        }
        return done;
    }

    @Override
    public synchronized void flush() {
        flushing = !open.isEmpty();
        notifyAll();
    }

    private void read() {
        try {
            backlog.run(this);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void uploadAll() {
        try {
            for (Spool due = awaitDue(); due != null; due = awaitDue()) {
                due.end(upload(due));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Null once the writer has stopped. */
    private synchronized @Nullable Spool awaitDue() throws InterruptedException {
        uploading = null;
        while (!stopped && !isDue()) {
            wait(TICK_MILLIS);
        }
        if (!stopped) {
            uploading = open;
            open = newSpool(folder);
            flushing = false;
        }
        return uploading;
    }

    private boolean isDue() {
        return !open.isEmpty()
                && (flushing
                        || open.isFull()
                        || open.age().compareTo(buckets.options().fileAge().toJavaDuration()) >= 0
                        || (!proven && open.age().compareTo(firstFileAge) >= 0));
    }

    /** Tries until it works, and says false if the logs must be read again instead. */
    private boolean upload(Spool spool) throws InterruptedException {
        for (long attempt = 1; spool.isIntact(); attempt++) {
            Archive used = current();
            try (UserBucket bucket = buckets.open(key.organization(), used.bucket())) {
                closeAtStop(bucket);
                spool.upload(bucket, used.compression(), status::uploaded);
                succeeded(used);
                return true;
            } catch (IOException | RuntimeException e) {
                status.failed(Buckets.describe(e));
            }
            if (!awaitNextAttempt(used, AFTER_FAILURES.after(attempt))) {
                break;
            }
        }
        return false;
    }

    private synchronized void closeAtStop(UserBucket bucket) throws IOException {
        if (stopped) {
            throw new IOException("The node stopped before the upload began");
        }
        lastOpened = bucket;
    }

    private synchronized Archive current() {
        return archive;
    }

    private synchronized void succeeded(Archive used) {
        proven = used.bucket().equals(archive.bucket());
    }

    /** New settings end the pause. Says false if the writer is stopping. */
    private synchronized boolean awaitNextAttempt(Archive used, Duration pause) throws InterruptedException {
        long until = System.nanoTime() + pause.toNanos();
        while (!stopping && used.bucket().equals(archive.bucket()) && System.nanoTime() - until < 0) {
            wait(TICK_MILLIS);
        }
        return !stopping;
    }

    private static Spool newSpool(Path folder) {
        return new Spool(folder.resolve(UUID.randomUUID().toString()));
    }
}
