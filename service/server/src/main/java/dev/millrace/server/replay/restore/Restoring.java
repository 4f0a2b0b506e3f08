package dev.millrace.server.replay.restore;

import com.google.common.math.LongMath;
import dev.millrace.connectors.objects.RefusedObjectException;
import dev.millrace.connectors.objects.UserBucket;
import dev.millrace.runtime.reading.ReadBudget;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.runtime.reading.ReadRefusedException;
import dev.millrace.server.platform.jobs.FencedException;
import dev.millrace.server.platform.jobs.Job;
import dev.millrace.server.platform.jobs.JobKind;
import dev.millrace.server.platform.jobs.JobTable;
import dev.millrace.server.routing.archives.Archives.Archive;
import dev.millrace.server.routing.archives.Archiving;
import dev.millrace.server.routing.archives.Buckets;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.indexes.Indexes;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Restores as a kind of job. An organization's run one after another, on a thread of that organization's own, since its
 * bucket may keep a thread waiting.
 */
public record Restoring(
        RestoreStore restores, RuleBook rules, Archiving archiving, BatchRestorer restorer, ReadBudget budget)
        implements JobKind<Restore> {
    private static final Duration PAUSE_FOR_BUCKET = Duration.ofSeconds(2);

    /** Nearly every log is processed within this time of its date. */
    private static final Duration USUAL_LATENESS = Duration.ofHours(1);

    @Override
    public String name() {
        return "restores";
    }

    @Override
    public JobTable table() {
        return restores.table();
    }

    @Override
    public Predicate<String> hasJobs() {
        return restores.current()::containsKey;
    }

    @Override
    public JobKind.Listing<Restore> list() {
        Map<String, Restore> current = restores.current();
        return (organization, known) ->
                Stream.ofNullable(current.get(organization)).toList();
    }

    @Override
    public Job<Restore> open(Restore saved) {
        return new OpenRestore(saved);
    }

    private final class OpenRestore implements Job<Restore> {
        private final AtomicReference<Restore> saved;
        private volatile long pausedUntil = System.nanoTime();

        OpenRestore(Restore restore) {
            saved = new AtomicReference<>(restore);
        }

        @Override
        public Restore checkpoint() {
            return Objects.requireNonNull(saved.get());
        }

        @Override
        public void resumeFrom(Restore later) {
            saved.set(later);
        }

        @Override
        public boolean isDue(List<Restore> running) {
            return !checkpoint().isFinished() && running.isEmpty() && System.nanoTime() - pausedUntil >= 0;
        }

        @Override
        public boolean run() {
            if (checkpoint().status() == Restore.Status.QUEUED) {
                saved.set(restores.begin(checkpoint(), notYetArchived()));
            }
            try {
                takeTurn();
            } catch (RefusedObjectException e) {
                saved.set(restores.finish(checkpoint(), "The bucket cannot be listed: " + Buckets.describe(e)));
            } catch (IOException | ReadRefusedException e) {
                // A user's bucket that is away is no fault of this node, so its health check does not hear of it.
                saved.set(restores.retrying(checkpoint(), Buckets.describe(e)));
                pausedUntil = System.nanoTime() + PAUSE_FOR_BUCKET.toNanos();
            } catch (FencedException e) {
                throw e;
            } catch (RuntimeException | Error e) {
                saved.set(restores.retrying(checkpoint(), Buckets.describe(e)));
                throw e;
            }
            return true;
        }

        private long notYetArchived() {
            Restore.Order order = checkpoint().order();
            return archiving.waitingSinceBefore(
                    checkpoint().organization(),
                    order.archive(),
                    LongMath.saturatedAdd(order.to(), USUAL_LATENESS.toMillis()),
                    restores.clock().instant());
        }

        private void takeTurn() throws IOException {
            String organization = checkpoint().organization();
            Restore.Order order = checkpoint().order();
            ActiveRules latest = rules.latest(organization);
            Archive archive =
                    latest.get(archiving.setting()).withId(order.archive()).orElse(null);
            if (archive == null || !archive.bucket().location().equals(order.location())) {
                saved.set(restores.finish(checkpoint(), "The archive has been deleted, or moved to another place"));
            } else if (latest.get(Indexes.SETTING).named(order.index()).isEmpty()) {
                saved.set(restores.finish(checkpoint(), "The index " + order.index() + " has been deleted"));
            } else {
                try (ReadMemory memory = budget.withoutAllowance(organization);
                        UserBucket bucket = archiving.buckets().open(organization, archive.bucket())) {
                    memory.reserve(FileLines.MEMORY_BYTES);
                    new RestoreTurn(
                                    restores,
                                    restorer,
                                    () -> rules.current(organization),
                                    archive,
                                    bucket,
                                    memory,
                                    saved)
                            .run();
                }
            }
        }
    }
}
