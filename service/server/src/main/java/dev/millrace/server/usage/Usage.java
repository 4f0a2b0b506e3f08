package dev.millrace.server.usage;

import dev.millrace.connectors.opensearch.indexing.Settled;
import dev.millrace.runtime.Batch;
import dev.millrace.server.Node;
import dev.millrace.server.rules.RuleBook;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;

/** The accounts that all nodes share: what became of each organization's logs, and how much of its quotas is left. */
public final class Usage implements Consumer<Batch<Settled>> {
    /** Longer than Kafka's retention and a quota's day, so that a backlog meets the counts of its own day. */
    static final Duration KEPT = Duration.ofDays(7);

    private static final Duration SHARE_INTERVAL = Duration.ofSeconds(1);
    private static final Duration CLEAN_INTERVAL = Duration.ofHours(1);

    private final UsageStore store;
    private final UsageRecorder recorder;
    private final Quotas quotas;

    /** Must come before the flow is set up, so that it stops after the flow and saves its last counts. */
    public Usage(Node node, RuleBook rules) {
        Clock clock = node.clock();
        store = new UsageStore(node.database(), node.leases().node());
        recorder = new UsageRecorder(store, clock);
        quotas = new Quotas(store, rules);
        LongSupplier since = () -> clock.millis() - KEPT.toMillis();
        quotas.refresh(since.getAsLong());
        node.chores().every(SHARE_INTERVAL, "Sharing usage", () -> {
            recorder.save();
            quotas.refresh(since.getAsLong());
        });
        node.chores().every(CLEAN_INTERVAL, "Forgetting old usage", () -> store.deleteBefore(since.getAsLong()));
        node.closeOnStop(recorder::save);
    }

    public Quotas quotas() {
        return quotas;
    }

    /** @param lag how many of an organization's Kafka records are unread */
    public UsageResource resource(ToLongFunction<String> lag, Clock clock) {
        return new UsageResource(store, lag, clock);
    }

    @Override
    public void accept(Batch<Settled> batch) {
        recorder.accept(batch);
        quotas.refundRepeats(batch);
    }
}
