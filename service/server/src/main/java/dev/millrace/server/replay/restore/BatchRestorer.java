package dev.millrace.server.replay.restore;

import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.logs.routing.LogRouter;
import dev.millrace.logs.store.LogStore;
import dev.millrace.logs.store.LogsById;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.ingest.indexing.Indexing;
import dev.millrace.server.ingest.usage.Usage;
import dev.millrace.server.platform.counters.Tallies;
import dev.millrace.server.replay.restore.RestoreBatch.Selected;
import dev.millrace.server.replay.restore.RestoreProgress.Count;
import dev.millrace.server.rules.ActiveRules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Stores those logs of a batch that the index does not have yet. Repeating it gives the same result. */
public record BatchRestorer(LogStore store, Indexing indexing, Usage usage) {
    /** The ids that Kafka's logs have. Another system's can be anything, and are in no index. */
    private static final Pattern LIVE_ID = Pattern.compile("[\\w.-]{1,100}");

    /** @param usage to be saved in one transaction with the progress */
    record Result(Map<Count, Long> counts, Tallies usage) {}

    Result store(Restore restore, ActiveRules rules, List<Selected> logs, ReadMemory memory) throws IOException {
        if (logs.isEmpty()) {
            return new Result(Map.of(), new Tallies());
        }
        String organization = restore.organization();
        String index = restore.order().index();
        LogStore reading = store.forReader(memory);
        reading.refresh(organization);
        LogsById stored = reading.byId(organization);

        // The store keeps an id once in each day of receipt, so what an earlier day has must be looked up.
        Map<String, Long> restoredAt = stored.receiveTimes(
                logs.stream().map(log -> log.received().id()).toList());
        Map<String, LogsById.Places> live = stored.places(logs.stream()
                .map(Selected::archivedId)
                .filter(LIVE_ID.asMatchPredicate())
                .toList());
        long stamp = restore.progress().stamp();

        LogRouter router = indexing.router(organization, rules);
        List<Outcome> missing = logs.stream()
                .filter(log -> restoredAt.getOrDefault(log.received().id(), stamp) == stamp)
                .filter(log -> !isIn(index, live.getOrDefault(log.archivedId(), LogsById.Places.NONE)))
                .map(log -> router.restore(index, log.received(), log.event(), log.masked()))
                .toList();
        List<Settled> settled = new ArrayList<>();
        if (!missing.isEmpty()) {
            indexing.sink(batch -> settled.addAll(batch.items()))
                    .prepare(new Batch<>(organization, missing, restoredAt.containsValue(stamp)))
                    .attempt();
        }
        long indexed =
                settled.stream().filter(log -> log.outcome().document() != null).count();
        return new Result(
                Map.of(
                        Count.RESTORED,
                        indexed,
                        Count.REJECTED,
                        settled.size() - indexed,
                        Count.ALREADY_PRESENT,
                        (long) logs.size() - missing.size()),
                usage.count(settled.stream()));
    }

    private static boolean isIn(String index, LogsById.Places places) {
        return index.equals(places.index()) || places.copies().contains(index);
    }
}
