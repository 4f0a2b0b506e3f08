package dev.millrace.server.ingest.indexing;

import dev.millrace.logs.Outcome;
import dev.millrace.logs.store.LogStore;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.Stage;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;

/**
 * Gives a log whose receive time is only an estimate the time of its stored copy, if it has one, before the next stage
 * sees it. That keeps it in one day's index when an outside topic's offsets have been reset, or were committed by a
 * release that took receive times from the records.
 */
public record StoredReceiveTimes(LogStore store, Stage<Received, Outcome> next) implements Stage<Received, Outcome> {
    @Override
    public Batch<Outcome> apply(Batch<Received> batch) {
        List<String> ids = batch.items().stream()
                .filter(Received::timeIsEstimate)
                .map(Received::id)
                .toList();
        Map<String, Long> times = ids.isEmpty() ? Map.of() : storedTimes(batch, ids);
        if (times.isEmpty()) {
            return next.apply(batch);
        }
        List<Received> logs = batch.items().stream()
                .map(log -> log.at(times.getOrDefault(log.id(), log.log().receivedAt())))
                .toList();
        return next.apply(batch.with(logs).asRedelivered());
    }

    private Map<String, Long> storedTimes(Batch<Received> batch, List<String> ids) {

        if (batch.redelivered()) {
            // The last reader may have written these a moment ago.
            Uncheck.run(() -> store.refresh(batch.lane()));
        }
        return Uncheck.get(() -> store.byId(batch.lane()).receiveTimes(ids));
    }
}
