package dev.millrace.server.replay.rejects;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.connectors.kafka.Uncommitted;
import dev.millrace.logs.Fate;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Reject;
import dev.millrace.logs.RejectReason;
import dev.millrace.logs.routing.LogRouter;
import dev.millrace.logs.store.RejectSearch;
import dev.millrace.runtime.reading.LogSlices;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.ingest.indexing.Indexing;
import dev.millrace.server.query.reading.ReadRequest;
import dev.millrace.server.replay.ReplayResult;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs rejects through the current rules. Each keeps its id and receive time, so it is there once afterwards.
 *
 * @param uncommitted is given an organization
 */
public record Replayer(RuleBook rules, Indexing indexing, Function<String, Uncommitted> uncommitted) {
    private static final int PAGE = 1000;
    private static final String SKIPPED = "skipped";
    private static final Duration TIME_LIMIT = Duration.ofSeconds(20);
    private static final Duration COMMIT_POLL = Duration.ofMillis(200);

    /**
     * @param counts how many logs have each {@link ReplayResult}, or were skipped because they are unreadable, only their start was kept, or they
     *     are still being delivered
     * @param exclusions the excluded ones, by the kind of rule that keeps them out
     * @param next where to go on, if the time ran out
     */
    record Result(Map<String, Long> counts, Map<String, Long> exclusions, RejectSearch.@Nullable Position next) {}

    Result replay(
            Caller caller,
            ReadRequest reading,
            RejectSearch.Selection selection,
            RejectSearch.@Nullable Position after,
            boolean dateWindow)
            throws IOException {
        Map<String, Long> counts = new TreeMap<>(Map.of(SKIPPED, 0L));
        Stream.of(ReplayResult.values()).forEach(fate -> counts.put(fate.label(), 0L));
        Map<String, Long> exclusions = new TreeMap<>();
        ReadMemory memory = reading.memory().part();
        RejectSearch search = reading.store().forReader(memory).rejects();
        // Otherwise a search could miss what the last replay or job noted in a reject.
        search.refresh(caller.organization());
        RejectSearch.Page page = search.page(selection, PAGE, after);
        if (page.rejects().isEmpty()) {
            return new Result(counts, exclusions, page.next());
        }
        // A version of its own decides between this replay and another of the same logs.
        ActiveRules active = rules.advance(caller.organization(), caller.name(), "Replayed rejects");
        LogRouter asOrdered = indexing.again(caller.organization(), active, dateWindow);
        LogRouter anyDate = indexing.again(caller.organization(), active, false);
        long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
        while (true) {
            List<Reject> whole = committed(
                    caller.organization(),
                    page.rejects().stream()
                            .filter(reject -> reject.isWhole() && reject.reason() != RejectReason.UNREADABLE)
                            .toList(),
                    deadline);
            counts.merge(SKIPPED, (long) page.rejects().size() - whole.size(), Long::sum);
            for (LogSlices.Slice<Reject> slice : LogSlices.of(whole, Reject::original, PAGE, memory)) {
                memory.reserve(slice.bytes());
                // The date window keeps logs out of the indexes, but takes none out that is there.
                List<Outcome> outcomes = slice.logs().stream()
                        .map(reject -> replayed(reject, reject.indexed() ? anyDate : asOrdered))
                        .toList();
                for (Outcome outcome : indexing.storeAgain(caller.organization(), outcomes, memory)) {
                    counts.merge(ReplayResult.of(outcome).label(), 1L, Long::sum);
                    Fate.Exclusion exclusion = outcome.exclusion();
                    if (exclusion != null) {
                        exclusions.merge(exclusion.label(), 1L, Long::sum);
                    }
                }
                memory.release(slice.bytes());
            }
            if (page.next() == null || System.nanoTime() > deadline) {
                search.refresh(caller.organization());
                return new Result(counts, exclusions, page.next());
            }
            memory.releaseAll();
            page = search.page(selection, PAGE, page.next());
        }
    }

    /** Waits for the built-in flow to be done with the rejects. It would otherwise count a replayed log a second time. */
    private List<Reject> committed(String organization, List<Reject> rejects, long deadline) {
        while (true) {
            Uncommitted open = uncommitted.apply(organization);
            List<Reject> done = rejects.stream()
                    .filter(reject -> !open.contains(reject.original().id()))
                    .toList();
            if (done.size() == rejects.size() || System.nanoTime() > deadline) {
                return done;
            }
            Uninterruptibles.sleepUninterruptibly(COMMIT_POLL);
        }
    }

    /** A flow's destination gets the log only if it has not had it yet. */
    private static Outcome replayed(Reject reject, LogRouter current) {
        Outcome outcome = current.apply(reject.original()).keeping(reject);
        return outcome.with(outcome.branches()
                .forwardingOnly(forward -> !reject.wasForwardedTo(forward.destination()), reject.forwardedTo()));
    }
}
