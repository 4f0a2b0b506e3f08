package dev.millrace.flowfiles.s3;

import dev.millrace.connectors.compression.DamagedInputException;
import dev.millrace.flowfiles.s3.Notice.Created;
import dev.millrace.flowfiles.s3.ScanOptions.Bucket;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.Trouble;
import dev.millrace.runtime.Waits;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The objects that a scanning source has taken, from their listing until they are delivered and entered as such. */
final class Scan {
    private static final Logger LOG = LoggerFactory.getLogger(Scan.class);
    private static final long PAUSE_MILLIS = 1000;

    private final ReadingResources resources;
    private final DeliveredObjects deliveredObjects;
    private final Inlet<Event> inlet;
    private final ExecutorService threads;
    private final Trouble recording = new Trouble("Noting which S3 objects have been read");
    private final Set<UUID> taken = new HashSet<>();
    private int reading;
    private volatile @Nullable String omission;

    Scan(ReadingResources resources, DeliveredObjects deliveredObjects, Inlet<Event> inlet, ExecutorService threads) {
        this.resources = resources;
        this.deliveredObjects = deliveredObjects;
        this.inlet = inlet;
        this.threads = threads;
    }

    /** Waits for a worker, unless the object has been read. */
    void offer(Bucket bucket, S3Object listed) throws IOException, InterruptedException {
        UUID id = DeliveredObjects.id(
                bucket.name(),
                listed.key(),
                listed.eTag(),
                String.valueOf(listed.lastModified()),
                bucket.selection() == DataSelection.METADATA_ONLY ? "described" : "read");
        synchronized (this) {
            Waits.until(this, () -> reading < resources.options.workers());
            if (resources.stopped.getAsBoolean() || taken.contains(id)) {
                return;
            }
            boolean delivered = deliveredObjects.has(id);
            if (delivered && !resources.options.deletesRead()) {
                return;
            }
            taken.add(id);
            if (delivered) {
                afterRemoval(id, resources.remover.remove(bucket.name(), listed.key(), listed.eTag()));
                return;
            }
            reading++;
        }
        Created object = new Created(bucket.name(), List.of(listed.key()), "");
        ObjectReading own = new ObjectReading(resources, object, bucket.selection(), id.toString(), inlet);
        threads.submit(Threads.untilInterrupted(() -> read(id, object, own)));
    }

    /** Another pass over the buckets begins, which tries again what the last one left out. */
    void forgetOmission() {
        omission = null;
    }

    /** Why an object was left out. */
    Optional<String> omission() {
        return Optional.ofNullable(omission);
    }

    Optional<String> problem() {
        return recording.problem();
    }

    void drain() throws InterruptedException {
        synchronized (this) {
            Waits.until(this, () -> reading == 0);
        }
        inlet.flush();
        synchronized (this) {
            Waits.until(this, taken::isEmpty);
        }
    }

    private void read(UUID id, Created object, ObjectReading own) throws InterruptedException {
        try {
            boolean whole = submit(object, own);
            own.acknowledged().whenComplete((none, givenUp) -> {
                if (givenUp != null) {
                    omission = "The flow has given up a batch of " + object;
                }
                end(id, own, whole && givenUp == null);
            });
        } finally {
            synchronized (this) {
                reading--;
                notifyAll();
            }
        }
    }

    /** Waits out an outage, but passes over an object that is itself at fault. */
    private boolean submit(Created object, ObjectReading own) throws InterruptedException {
        while (true) {
            try {
                return own.submit();
            } catch (UnreadableException | DamagedInputException e) {
                resources.downloading.clear();
                // A page of the listing can be older than our own deletion.
                if (!(e instanceof UnreadableException fault && fault.missing && resources.options.deletesRead())) {
                    String reason = "Cannot read " + object + ": " + e.getMessage();
                    omission = reason;
                    resources.context.counter("s3ObjectsFailed").increment();
                    LOG.warn("{}. The next scan tries it again", reason);
                }
                return false;
            } catch (IOException | RuntimeException e) {
                resources.downloading.report(e);
                Thread.sleep(PAUSE_MILLIS);
            }
        }
    }

    private void end(UUID id, ObjectReading own, boolean delivered) {
        boolean entered = false;
        try {
            if (delivered) {
                deliveredObjects.add(id);
                entered = true;
                recording.clear();
            }
        } catch (IOException e) {
            recording.report(e);
        }
        if (entered) {
            own.removeBookmark();
        } else {
            own.saveBookmark();
        }
        if (delivered && resources.options.deletesRead()) {
            afterRemoval(id, own.removeObject());
        } else {
            release(id);
        }
    }

    /** The same bytes may be put under the same key again within the second, and are then a new object. */
    private void afterRemoval(UUID id, CompletableFuture<Boolean> removal) {
        removal.whenComplete((gone, failure) -> {
            try {
                if (failure == null && gone) {
                    deliveredObjects.remove(id);
                }
            } catch (IOException e) {
                recording.report(e);
            }
            release(id);
        });
    }

    private synchronized void release(UUID id) {
        taken.remove(id);
        notifyAll();
    }
}
