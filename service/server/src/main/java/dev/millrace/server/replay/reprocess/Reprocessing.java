package dev.millrace.server.replay.reprocess;

import dev.millrace.connectors.kafka.OffsetRange;
import dev.millrace.connectors.kafka.RangeReader;
import dev.millrace.logs.store.LogStore;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.reading.ReadBudget;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.runtime.reading.ReadRefusedException;
import dev.millrace.server.ingest.indexing.Indexing;
import dev.millrace.server.ingest.indexing.MainFlow;
import dev.millrace.server.platform.jobs.FencedException;
import dev.millrace.server.platform.jobs.Job;
import dev.millrace.server.platform.jobs.JobKind;
import dev.millrace.server.platform.jobs.JobTable;
import dev.millrace.server.rules.RuleBook;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Reprocessing as a kind of job. An organization's jobs run oldest first, and organizations take turns on one thread.
 *
 * @param readers of an organization's topics
 */
public record Reprocessing(
        ReprocessJobStore jobs,
        RuleBook rules,
        Function<String, RangeReader> readers,
        ReadBudget budget,
        LogStore store,
        Indexing indexing,
        MainFlow live)
        implements JobKind<ReprocessJob> {
    private static final Duration TURN = Duration.ofSeconds(10);
    private static final int BATCH_LOGS = 1000;
    private static final int REST_PER_WORK = 3;

    @Override
    public String name() {
        return "reprocessing";
    }

    @Override
    public JobTable table() {
        return jobs.table();
    }

    @Override
    public int threads() {
        return 1;
    }

    @Override
    public Predicate<String> hasJobs() {
        return jobs.oldestUnfinished()::containsKey;
    }

    @Override
    public Listing<ReprocessJob> list() {
        Map<String, ReprocessJob> oldest = jobs.oldestUnfinished();
        return (organization, known) ->
                Stream.ofNullable(oldest.get(organization)).toList();
    }

    @Override
    public Job<ReprocessJob> open(ReprocessJob saved) {
        return new OpenJob(saved);
    }

    private final class OpenJob implements Job<ReprocessJob> {
        private volatile ReprocessJob job;

        OpenJob(ReprocessJob saved) {
            job = saved;
        }

        @Override
        public ReprocessJob checkpoint() {
            return job;
        }

        @Override
        public void resumeFrom(ReprocessJob saved) {
            job = saved;
        }

        @Override
        public boolean isDue(List<ReprocessJob> running) {
            return !job.isFinished() && running.isEmpty();
        }

        @Override
        public boolean run() throws IOException {
            job = jobs.begin(job);
            try (ReadMemory memory = budget.withoutAllowance(job.organization());
                    RangeReader reader = readers.apply(job.organization())) {
                return takeTurn(reader, memory);
            } catch (FencedException e) {
                throw e;
            } catch (ReadRefusedException e) {
                // The job goes on from its checkpoint when there is memory again.
                job = jobs.failed(job, String.valueOf(e.getMessage()));
                return false;
            } catch (IOException | RuntimeException | Error e) {
                job = jobs.failed(job, Failures.describe(e));
                throw e;
            }
        }

        private boolean takeTurn(RangeReader reader, ReadMemory memory) throws IOException {
            long deadline = System.nanoTime() + TURN.toNanos();
            String organization = job.organization();
            ReprocessJob.Progress progress = withinRetention(job.progress(), reader.held());
            // Only what the live reader is done with. It would otherwise find these logs stored, and not count them.
            List<OffsetRange> ready = progress.left().stream()
                    .map(span -> span.until(Math.min(span.end(), reader.deliveredUntil(groupOf(span), span))))
                    .filter(span -> span.records() > 0)
                    .toList();
            if (ready.isEmpty()) {
                job = jobs.checkpoint(job, progress);
                return false;
            }
            // Waiting for memory would delay the other organizations' jobs.
            if (!memory.tryReserve(RangeReader.MEMORY_BYTES)) {
                return false;
            }
            LogStore stored = store.forReader(memory);
            stored.refresh(organization);
            BatchReprocessor correction = new BatchReprocessor(job, indexing, store, memory.part());
            for (OffsetRange span : ready) {
                long end = span.among(progress.left()).orElseThrow().end();
                for (OffsetRange rest = span; rest.records() > 0; ) {
                    long started = System.nanoTime();
                    RangeReader.Part part = reader.read(rest, BATCH_LOGS);
                    rest = part.rest();
                    progress =
                            progress.after(rest.until(end), correction.apply(part.logs(), rules.latest(organization)));
                    if (progress.left().isEmpty()) {
                        stored.refresh(organization);
                    }
                    job = jobs.checkpoint(job, progress);
                    giveWay(System.nanoTime() - started);
                    if (job.isFinished() || System.nanoTime() - deadline > 0) {
                        return true;
                    }
                }
            }
            return true;
        }
    }

    private static ReprocessJob.Progress withinRetention(ReprocessJob.Progress saved, List<OffsetRange> held) {
        ReprocessJob.Progress progress = saved;
        for (OffsetRange span : saved.left()) {
            long first = span.among(held).map(OffsetRange::offset).orElse(span.end());
            if (first > span.offset()) {
                progress = progress.after(span.from(first), Map.of())
                        .warning("Kafka removed logs of " + span.topic()
                                + " before the job reached them; they stay as they are");
            }
        }
        return progress;
    }

    private String groupOf(OffsetRange span) {
        return live.topicsByGroup().entrySet().stream()
                .filter(group -> group.getValue().get().containsKey(span.topic()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(span.topic() + " is not being read yet"));
    }

    /** While this node is indexing live logs, jobs get a quarter of one thread. */
    private void giveWay(long workedNanos) {
        if (live.flow().lanes().keySet().stream().anyMatch(lane -> live.flow().itemsInFlight(lane) > 0)) {
            LockSupport.parkNanos(Math.min(TURN.toNanos(), REST_PER_WORK * workedNanos));
        }
    }
}
