package dev.millrace.server.ingest.usage;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.logs.Fate;
import dev.millrace.logs.Origin;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.logs.store.LogsById;
import dev.millrace.logs.store.ScheduledRows;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.server.platform.background.Leases;
import dev.millrace.server.platform.counters.CounterStore;
import dev.millrace.server.platform.counters.LogCounter;
import dev.millrace.server.platform.counters.Tallies;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.indexes.Indexes;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Moves a log in the usage when a replay or a reprocessing job has moved it in the indexes. */
public final class UsageCorrections {
    /** In place of a node's id, so that every node's quotas see these rows. */
    private static final String NODE = "corrections";

    private static final Set<String> EXCLUSIONS =
            Stream.of(Fate.Exclusion.values()).map(Fate.Exclusion::label).collect(Collectors.toSet());

    private static final Duration TURN = Duration.ofSeconds(30);
    private static final Duration TURN_POLL = Duration.ofMillis(50);

    /** One batch of a replay or a job. */
    public interface Move {
        /** Where those of the logs are stored now that are stored at all. */
        Map<String, LogsById.Places> lookUp() throws IOException;

        List<Settled> store() throws IOException;
    }

    private final Jdbi database;
    private final Leases leases;
    private final Clock clock;
    private final UsageCounter counter;
    private final CounterStore counters;
    private final LogCounter<?, ?> metrics;
    /** The organizations whose turn some thread of this node has. A lease only tells nodes apart. */
    private final Set<String> busy = ConcurrentHashMap.newKeySet();

    UsageCorrections(Jdbi database, Leases leases, Clock clock, CounterStore counters, LogCounter<?, ?> metrics) {
        this.database = database;
        this.leases = leases;
        this.clock = clock;
        this.counter = new UsageCounter(database, NODE, clock);
        this.counters = counters;
        this.metrics = metrics;
    }

    /** An organization's batches take turns, since each begins where the last has left the logs. */
    public List<Settled> apply(String organization, List<String> ids, Move move) throws IOException {
        long deadline = System.nanoTime() + TURN.plusSeconds(5).toNanos();
        String lease = "corrections/" + organization;
        await(() -> busy.add(organization), deadline);
        try {
            await(() -> leases.hold(lease, TURN), deadline);
            try {
                Map<String, LogsById.Places> stored = move.lookUp();
                database.useTransaction(handle -> {
                    MovingLogs moving = lock(handle, organization);
                    moving.add(ids, stored);
                    moving.write(handle, organization);
                });
                List<Settled> settled = move.store();
                record(organization, settled);
                return settled;
            } finally {
                leases.release(lease);
            }
        } finally {
            busy.remove(organization);
        }
    }

    /**
     * Removes rows of scheduled flows from the store and from the usage.
     *
     * @param counted those of the deleted rows that the usage has
     */
    public void delete(
            String organization, ScheduledRows rows, ScheduledRows.Selection deleted, ScheduledRows.Selection counted)
            throws IOException {
        Map<UsageCounter.Key, UsageCounter.Tally> removed = new HashMap<>();
        rows.forEach(counted, (stream, receivedAt) -> {
            UsageCounter.Key key =
                    counter.key(UsageCounter.minuteOf(receivedAt), stream.label(), UsageCounter.FROM_FLOWS);
            removed.merge(key, new UsageCounter.Tally(-1, 0), UsageCounter.Tally::plus);
        });
        rows.delete(deleted);
        counters.add(organization, new Tallies().add(UsageCounter.TABLE, removed));
    }

    private static void await(BooleanSupplier taken, long deadline) throws IOException {
        while (!taken.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new IOException("Another replay or reprocessing job of this organization is held up");
            }
            Uninterruptibles.sleepUninterruptibly(TURN_POLL);
        }
    }

    /** The lease is not enough, since it can run out in the middle of a batch. */
    private static MovingLogs lock(Handle transaction, String organization) {
        Database.lockOrganization(transaction, organization);
        return MovingLogs.read(transaction, organization);
    }

    private void record(String organization, List<Settled> after) {
        database.useTransaction(handle -> {
            MovingLogs moving = lock(handle, organization);
            Changes changes = new Changes(organization);
            List<Outcome> seenAtLast = new ArrayList<>();
            for (Settled log : after) {
                Outcome outcome = log.outcome();
                LogsById.Places before =
                        moving.places().remove(outcome.received().id());
                if (before != null && !log.overtaken()) {
                    changes.move(before, outcome);
                    if (before.isOnlyRejected() && outcome.document() != null) {
                        seenAtLast.add(outcome);
                    }
                }
            }
            moving.write(handle, organization);
            counters.add(organization, metrics.countInto(changes.tallies(), seenAtLast));
        });
    }

    private final class Changes {

        private final String organization;
        private final Map<Long, Map<UsageCounter.Key, Long>> totalsByMinute = new HashMap<>();
        private final Map<UsageCounter.Key, Long> changes = new HashMap<>();

        Changes(String organization) {
            this.organization = organization;
        }

        void move(LogsById.Places before, Outcome now) {
            long minute = UsageCounter.minuteOf(now.received().log().receivedAt());
            List<String> copies = new ArrayList<>(before.copies());
            // If the first document was refused or over its quota, the next was counted in its place.
            String index = before.index() == null && !copies.isEmpty() ? copies.remove(0) : before.index();
            boolean fromKafka = now.origin() instanceof Origin.Kafka;
            if (index != null) {
                add(counter.key(minute, index, UsageCounter.storedAs(now.origin())), -1);
            } else if (fromKafka && before.rejected()) {
                String rejectedFrom = before.rejectedFrom();
                add(
                        rejectedFrom == null
                                ? onlyCount(minute, key -> key.fate().equals(UsageCounter.REJECTED))
                                : counter.key(minute, rejectedFrom, UsageCounter.REJECTED),
                        -1);
                if (now.document() == null && now.reject() != null) {
                    // A reject that the rules now exclude stays a reject, since it may be the log's only copy.
                    add(counter.key(minute, now.index(), UsageCounter.REJECTED), 1);
                    return;
                }
            } else if (fromKafka && now.exclusion() != null) {
                return;
            } else if (fromKafka) {
                add(onlyCount(minute, key -> EXCLUSIONS.contains(key.fate()) || hasExpired(key, now)), -1);
            }
            copies.forEach(copy -> add(counter.key(minute, copy, UsageCounter.FROM_FLOWS), -1));
            counter.count(List.of(now)).forEach((key, tally) -> add(key, tally.logs()));
        }

        Tallies tallies() {
            totalsByMinute.values().forEach(this::clearIfAllAreBack);
            changes.values().removeIf(logs -> logs == 0);
            return new Tallies()
                    .add(UsageCounter.TABLE, Maps.transformValues(changes, logs -> new UsageCounter.Tally(logs, 0)));
        }

        /**
         * The count that has a log of which nothing is stored. Keeping each such log's reason would cost a part of what
         * excluding it saves, so it is known only if a single count of its minute can have it.
         */
        private UsageCounter.Key onlyCount(long minute, Predicate<UsageCounter.Key> possible) {
            List<UsageCounter.Key> keys = totalsOf(minute).entrySet().stream()
                    .filter(total -> total.getValue() > 0 && possible.test(total.getKey()))
                    .map(Map.Entry::getKey)
                    .toList();
            return keys.size() == 1 ? keys.get(0) : counter.key(minute, "", UsageCounter.BROUGHT_BACK);
        }

        /** Once every log that a minute's rules kept out has been brought back, it is known that none of them counts any. */
        private void clearIfAllAreBack(Map<UsageCounter.Key, Long> totals) {
            Map<UsageCounter.Key, Long> keptOut = Map.copyOf(Maps.filterKeys(
                    totals, key -> EXCLUSIONS.contains(key.fate()) || key.fate().equals(UsageCounter.BROUGHT_BACK)));
            if (keptOut.values().stream().mapToLong(Long::longValue).sum() == 0) {
                keptOut.forEach((key, logs) -> add(key, -logs));
            }
        }

        /** Whether these are indexed logs that retention has dropped since. */
        private boolean hasExpired(UsageCounter.Key key, Outcome now) {
            LocalDate day = StoredDay.dayOf(key.receivedAt());
            return key.fate().equals(UsageCounter.INDEXED)
                    && ActiveRules.of(List.of(now))
                            .get(Indexes.SETTING)
                            .retentionDays(key.indexName())
                            .filter(days -> day.plusDays(days).isBefore(StoredDay.dayOf(clock.millis())))
                            .isPresent();
        }

        private void add(UsageCounter.Key key, long logs) {
            totalsOf(key.receivedAt()).merge(key, logs, Long::sum);
            changes.merge(key, logs, Long::sum);
        }

        private Map<UsageCounter.Key, Long> totalsOf(long minute) {
            return totalsByMinute.computeIfAbsent(minute, any -> {
                Map<UsageCounter.Key, Long> totals = new HashMap<>();
                counters.read(UsageCounter.TABLE, organization, "received_at = ?", minute)
                        .forEach((key, tally) -> totals.merge(
                                counter.key(minute, key.indexName(), key.fate()), tally.logs(), Long::sum));
                return totals;
            });
        }
    }
}
