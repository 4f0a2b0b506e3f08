package dev.millrace.server.replay.restore;

import dev.millrace.connectors.compression.Compression;
import dev.millrace.connectors.compression.DamagedInputException;
import dev.millrace.connectors.objects.ObjectStore;
import dev.millrace.connectors.objects.RefusedObjectException;
import dev.millrace.connectors.objects.UserBucket;
import dev.millrace.rules.masking.Masker;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.platform.counters.Tallies;
import dev.millrace.server.replay.restore.RestoreProgress.Count;
import dev.millrace.server.replay.restore.RestoreProgress.Fault;
import dev.millrace.server.replay.restore.RestoreProgress.Place;
import dev.millrace.server.routing.archives.ArchiveLayout;
import dev.millrace.server.routing.archives.Archives.Archive;
import dev.millrace.server.routing.archives.Buckets;
import dev.millrace.server.rules.ActiveRules;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Some seconds of a restore's work. An {@link IOException} from it is the bucket's; a failure of the service's own store
 * comes unchecked.
 */
final class RestoreTurn {
    /** Each is kept by name, so a restore stops rather than pass over more. */
    private static final int MAX_FAULTS = 200;

    private static final long BYTES_PER_GB = 1_000_000_000;
    private static final Duration LENGTH = Duration.ofSeconds(10);

    private final RestoreStore restores;
    private final BatchRestorer restorer;
    private final Supplier<ActiveRules> rules;
    private final Archive archive;
    private final UserBucket bucket;
    private final ReadMemory memory;
    private final AtomicReference<Restore> saved;
    private final FileRange range;
    private final long deadline = System.nanoTime() + LENGTH.toNanos();

    /** @param saved holds the last checkpoint, and is given each new one */
    RestoreTurn(
            RestoreStore restores,
            BatchRestorer restorer,
            Supplier<ActiveRules> rules,
            Archive archive,
            UserBucket bucket,
            ReadMemory memory,
            AtomicReference<Restore> saved) {
        this.restores = restores;
        this.restorer = restorer;
        this.rules = rules;
        this.archive = archive;
        this.bucket = bucket;
        this.memory = memory;
        this.saved = saved;
        this.range = new FileRange(restore().order().from(), restore().order().to());
    }

    void run() throws IOException {
        while (goesOn()) {
            Place place = progress().place();
            UserBucket.Page page = range.page(bucket, place.after());
            if (place.measured()) {
                read(page);
            } else {
                measure(page);
            }
        }
    }

    private void measure(UserBucket.Page page) {
        List<ObjectStore.Entry> files = filesIn(page);
        RestoreProgress next = progress()
                .plus(Map.of(
                        Count.FILES,
                        (long) files.size(),
                        Count.BYTES,
                        files.stream().mapToLong(ObjectStore.Entry::bytes).sum(),
                        Count.OTHER_FILES,
                        (long) page.entries().size() - files.size()));
        String last = page.last();
        save(next.at(last == null ? Place.MEASURED : next.place().past(last)), new Tallies());

        Long limit = archive.maxScanGb();
        if (limit != null && next.count(Count.BYTES) > limit * BYTES_PER_GB) {
            finish("The range has more than the " + limit
                    + " GB that the archive's rehydration_max_scan_size_in_gb allows");
        }
    }

    private void read(UserBucket.Page page) throws IOException {
        String begun = progress().place().file();
        if (begun != null) {
            // A file that has arrived meanwhile may sort before it, and must not take its stamp.
            read(
                    begun,
                    page.entries().stream()
                            .filter(file -> file.key().equals(begun))
                            .mapToLong(ObjectStore.Entry::bytes)
                            .sum());
            return;
        }
        for (ObjectStore.Entry file : filesIn(page)) {
            if (goesOn()) {
                save(progress().at(progress().place().within(file.key(), 0)), new Tallies());
            }
            if (!goesOn()) {
                return;
            }
            read(file.key(), file.bytes());
        }
        String last = page.last();
        if (restore().isFinished()) {
            return;
        }
        if (last == null) {
            Uncheck.run(() -> restorer.store().refresh(restore().organization()));
            finish(null);
        } else {
            save(progress().at(progress().place().past(last)), new Tallies());
        }
    }

    /** A file is read to its end in one turn, since going on in the middle means inflating all that is before. */
    private void read(String key, long bytes) throws IOException {
        try (InputStream raw = bucket.open(key);
                InputStream in = Compression.AUTOMATIC.forName(key).decompressUntrusted(raw)) {
            FileLines lines = new FileLines(in);
            long done = progress().place().lines();
            boolean more = true;
            while (more && lines.number() < done) {
                more = lines.next();
            }
            do {
                more = readBatch(key, lines);
            } while (more && !restore().isFinished());
            if (!restore().isFinished()) {
                leave(key, bytes, progress());
            }
        } catch (DamagedInputException | RefusedObjectException e) {
            String reason = e instanceof DamagedInputException ? String.valueOf(e.getMessage()) : Buckets.describe(e);
            if (!restore().isFinished()) {
                leave(key, bytes, progress().with(new Fault(bucket.locationOf(key), reason, 0)));
            }
        }
    }

    /** Says whether the file may have more lines. The logs before a damaged place are restored. */
    private boolean readBatch(String key, FileLines lines) throws IOException {
        ActiveRules active = rules.get();
        try (ReadMemory ofBatch = memory.part()) {
            Masker masker = restorer.indexing().masker(restore().organization(), active);
            RestoreBatch batch = new RestoreBatch(restore(), archive.restoreTags(), active, masker, ofBatch.part());
            DamagedInputException damage = null;
            try {
                while (!batch.isFull() && lines.next()) {
                    batch.offer(key, lines);
                }
            } catch (DamagedInputException e) {
                damage = e;
            }
            BatchRestorer.Result stored =
                    Uncheck.get(() -> restorer.store(restore(), active, batch.selected(), ofBatch.part()));
            RestoreProgress next =
                    batch.addTo(progress(), bucket.locationOf(key)).plus(stored.counts());
            save(next.at(next.place().within(key, lines.number())), stored.usage());
            if (damage != null) {
                throw damage;
            }
            return batch.isFull();
        }
    }

    private void leave(String key, long bytes, RestoreProgress progress) {
        save(
                progress.at(progress.place().past(key)).plus(Map.of(Count.FILES_READ, 1L, Count.BYTES_READ, bytes)),
                new Tallies());
        if (progress.faults().size() >= MAX_FAULTS) {
            finish("It stopped at " + bucket.locationOf(key) + ", after " + MAX_FAULTS + " faults in files");
        }
    }

    private static List<ObjectStore.Entry> filesIn(UserBucket.Page page) {
        return page.entries().stream()
                .filter(file -> ArchiveLayout.holdsLogs(file.key()))
                .toList();
    }

    private void save(RestoreProgress next, Tallies usage) {
        saved.set(restores.checkpoint(restore(), next, usage));
    }

    private void finish(@Nullable String failure) {
        if (!restore().isFinished()) {
            saved.set(restores.finish(restore(), failure));
        }
    }

    private boolean goesOn() {
        return !restore().isFinished() && System.nanoTime() - deadline < 0;
    }

    private Restore restore() {
        return Objects.requireNonNull(saved.get());
    }

    private RestoreProgress progress() {
        return restore().progress();
    }
}
