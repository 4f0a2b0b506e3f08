package dev.millrace.server.usage;

import dev.millrace.connectors.opensearch.indexing.Outcome;
import dev.millrace.connectors.opensearch.indexing.Settled;
import dev.millrace.runtime.Batch;
import dev.millrace.server.database.Unsaved;
import dev.millrace.server.flows.run.Entries;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Counts stored batches in memory, and adds the counts to the database every second. */
final class UsageRecorder implements Consumer<Batch<Settled>> {
    static final String INDEXED = "indexed";
    static final String REJECTED = "rejected";
    /** Not a log's fate: the further copies of logs, and what was written to a stream directly. */
    static final String FROM_FLOWS = "from_flows";

    private static final long MINUTE = Duration.ofMinutes(1).toMillis();

    private final UsageStore store;
    private final Clock clock;
    private final Unsaved<UsageStore.Key, UsageStore.Tally> unsaved = new Unsaved<>(UsageStore.Tally::plus);

    UsageRecorder(UsageStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    @Override
    public void accept(Batch<Settled> batch) {
        long now = clock.millis();
        Map<UsageStore.Key, UsageStore.Tally> tallies = new HashMap<>();
        for (Settled log : batch.items()) {
            if (!log.repeated()) {
                Outcome outcome = log.outcome();
                long receivedAt = outcome.received().log().receivedAt();
                long minute = receivedAt - receivedAt % MINUTE;
                UsageStore.Tally one = new UsageStore.Tally(1, Math.max(0, now - receivedAt));
                if (!Entries.isEntry(outcome.received())) {
                    tallies.merge(
                            new UsageStore.Key(batch.lane(), minute, outcome.index(), fateOf(outcome)),
                            one,
                            UsageStore.Tally::plus);
                } else if (outcome.exclusion() == null) {
                    tallies.merge(
                            new UsageStore.Key(batch.lane(), minute, outcome.index(), FROM_FLOWS),
                            one,
                            UsageStore.Tally::plus);
                }
                for (Outcome.Document copy : outcome.branches().copies()) {
                    tallies.merge(
                            new UsageStore.Key(
                                    batch.lane(), minute, copy.stream().label(), FROM_FLOWS),
                            one,
                            UsageStore.Tally::plus);
                }
            }
        }
        tallies.forEach(unsaved::add);
    }

    void save() {
        unsaved.saveTo(store::add);
    }

    private static String fateOf(Outcome outcome) {
        Outcome.Exclusion exclusion = outcome.exclusion();
        if (exclusion != null) {
            return exclusion.name().toLowerCase(Locale.ROOT);
        }
        return outcome.document() == null ? REJECTED : INDEXED;
    }
}
