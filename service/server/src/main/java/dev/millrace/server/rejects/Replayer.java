package dev.millrace.server.rejects;

import dev.millrace.connectors.opensearch.indexing.Outcome;
import dev.millrace.connectors.opensearch.rejects.Reject;
import dev.millrace.connectors.opensearch.rejects.RejectSearch;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.Sink;
import dev.millrace.server.access.Caller;
import dev.millrace.server.indexing.Indexing;
import dev.millrace.server.indexing.LogRules;
import dev.millrace.server.metrics.Ledger;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs rejects through the current rules. Each keeps its id and receive time, so it is there once afterwards. */
final class Replayer {
    private static final int PAGE = 1000;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(20);

    /**
     * @param counts how many logs are now indexed, excluded, still rejected, or skipped because only their start was kept
     * @param next where to go on, if the time ran out
     */
    record Result(Map<String, Long> counts, RejectSearch.@Nullable Position next) {}

    private final RejectSearch search;
    private final RuleBook rules;
    private final Indexing indexing;

    Replayer(RejectSearch search, RuleBook rules, Indexing indexing) {
        this.search = search;
        this.rules = rules;
        this.indexing = indexing;
    }

    Result replay(
            Caller caller, RejectSearch.Selection selection, RejectSearch.@Nullable Position after, boolean dateWindow)
            throws IOException {
        Map<String, Long> counts = new TreeMap<>(Map.of("indexed", 0L, "excluded", 0L, "rejected", 0L, "skipped", 0L));
        RejectSearch.Page page = search.page(selection, PAGE, after);
        if (page.rejects().isEmpty()) {
            return new Result(counts, page.next());
        }
        // A version of its own decides between this replay and another of the same logs.
        ActiveRules active = rules.advance(caller.organization(), caller.name(), "Replayed rejects");
        LogRules again = indexing.again(caller.organization(), active, dateWindow);
        Sink<Outcome> sink = indexing.forwardingSink(batch ->
                batch.items().forEach(log -> counts.merge(Ledger.fateOf(log.outcome()), 1L, Long::sum)));
        long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
        while (true) {
            List<Received> logs = page.rejects().stream()
                    .filter(Reject::isWhole)
                    .map(Reject::original)
                    .toList();
            counts.merge("skipped", (long) page.rejects().size() - logs.size(), Long::sum);
            sink.prepare(again.apply(new Batch<>(caller.organization(), logs, true)))
                    .attempt();
            if (page.next() == null || System.nanoTime() > deadline) {
                search.refresh(caller.organization());
                return new Result(counts, page.next());
            }
            page = search.page(selection, PAGE, page.next());
        }
    }
}
