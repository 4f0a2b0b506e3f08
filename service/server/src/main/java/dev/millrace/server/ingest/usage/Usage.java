package dev.millrace.server.ingest.usage;

import com.google.common.collect.Lists;
import dev.millrace.connectors.kafka.CountStore;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Claim;
import dev.millrace.server.platform.background.Leases;
import dev.millrace.server.platform.counters.CounterStore;
import dev.millrace.server.platform.counters.LogCounter;
import dev.millrace.server.platform.counters.Tallies;
import dev.millrace.server.rules.RuleBook;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;

/** What became of each organization's logs on all nodes together, and how much of its quotas is left. */
public final class Usage implements Consumer<Batch<Settled>> {
    /** Longer than Kafka's retention and a quota's day, so that a backlog meets the counts of its own day. */
    static final Duration KEPT = Duration.ofDays(7);

    private final CounterStore store;
    private final Clock clock;
    private final UsageCounter counter;
    private final List<LogCounter<?, ?>> counters;
    private final CountDrafts drafts;
    private final Quotas quotas;
    private final UsageCorrections corrections;

    /** @param metrics unlike {@code flows}, it also counts a log that a replay or a job has taken off the rejects */
    public Usage(
            Jdbi database,
            Leases leases,
            Clock clock,
            RuleBook rules,
            CounterStore store,
            LogCounter<?, ?> flows,
            LogCounter<?, ?> metrics) {
        this.store = store;
        this.clock = clock;
        counter = new UsageCounter(database, leases.node(), clock);
        counters = List.of(counter, flows, metrics);
        quotas = new Quotas(counter, rules);
        drafts = new CountDrafts(
                database,
                leases.node(),
                clock,
                store,
                Lists.transform(counters, LogCounter::table),
                this::readOtherNodes);
        corrections = new UsageCorrections(database, leases, clock, store, metrics);
    }

    public void readOtherNodes() {
        quotas.refresh(oldestKept());
    }

    public void forgetOld() {
        store.delete(UsageCounter.TABLE, "received_at < ?", oldestKept());
        drafts.deleteBefore(oldestKept());
    }

    public Quotas quotas() {
        return quotas;
    }

    public CountStore countStore() {
        return drafts;
    }

    public UsageCorrections corrections() {
        return corrections;
    }

    public UsageCounter counter() {
        return counter;
    }

    /** Holds a batch of the built-in flow to the quotas. Its part of them is given back unless it comes to be counted. */
    public Batch<Outcome> admit(Batch<Outcome> batch, Claim claim) {
        BatchCounts counts = (BatchCounts) claim.counts();
        counts.release();
        Quotas.Admission admission = quotas.admit(batch);
        if (claim.isCounted()) {
            admission.reservation().release();
        } else {
            counts.hold(admission.reservation());
        }
        return admission.batch();
    }

    /** Logs from Kafka reach the totals with the commit of their offsets. Others have no commit to wait for. */
    @Override
    public void accept(Batch<Settled> batch) {
        Claim claim = batch.claim();
        if (claim == null) {
            store.addLater(batch.lane(), count(batch.items().stream().filter(log -> !log.repeated())));
            quotas.refundRepeats(batch);
        } else if (!claim.isCounted()) {
            ((BatchCounts) claim.counts()).set(count(batch.items().stream()));
        }
    }

    public Tallies count(Stream<Settled> logs) {
        List<Outcome> outcomes = logs.map(Settled::outcome).toList();
        Tallies tallies = new Tallies();
        counters.forEach(each -> each.countInto(tallies, outcomes));
        return tallies;
    }

    private long oldestKept() {
        return clock.millis() - KEPT.toMillis();
    }
}
