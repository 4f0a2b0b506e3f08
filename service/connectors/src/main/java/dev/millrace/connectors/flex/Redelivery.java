package dev.millrace.connectors.flex;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import dev.millrace.connectors.flex.files.IdRanges;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.store.DeliveryVersions;
import dev.millrace.logs.store.StandardStore;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Claim;
import dev.millrace.runtime.Sink;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stores a batch whose logs may be in either tier already. Each tier gets its new copies before the other loses its old
 * ones, so a crash in between leaves two copies for the next delivery, never none.
 */
final class Redelivery implements Sink.Delivery {
    private record Copy(String id, String index, long version) {}

    private final Batch<Outcome> batch;
    private final Tiers tiers;
    private final Flex flex;
    private final StandardStore standard;
    private final Consumer<Batch<Settled>> onSettled;
    private final Rewrites.Scope scope;

    /** By id. Of a log that is in the batch twice, the last counts. */
    private final Map<String, Outcome> logs = new LinkedHashMap<>();

    /** The logs that had rows before this delivery. */
    private @Nullable Set<String> stored;

    /** The logs that have rows of a newer delivery. */
    private final Set<String> overtaken = new HashSet<>();

    private final Map<String, Settled> inStandard = new HashMap<>();
    private Sink.@Nullable Delivery toStandard;
    /** What {@link #movedRows} gave before the write to the standard tier began. */
    private Multiset<Copy> movedBefore = ImmutableMultiset.of();

    Redelivery(
            Batch<Outcome> batch, Tiers tiers, Flex flex, StandardStore standard, Consumer<Batch<Settled>> onSettled) {
        this.batch = batch;
        this.tiers = tiers;
        this.flex = flex;
        this.standard = standard;
        this.onSettled = onSettled;
        batch.items().forEach(log -> logs.put(idOf(log), log));
        Set<String> ids = logs.keySet();
        Set<LocalDate> days = NewRows.daysOf(batch);
        this.scope = new Rewrites.Scope(
                IdRanges.of(ids), file -> days.contains(file.group().day()), Lookups.withIds(ids));
    }

    @Override
    public void attempt() throws IOException {
        Claim claim = batch.claim();
        if (claim != null) {
            claim.requireHeld();
            flex.writers.shutOutEarlier(batch.lane(), claim);
            flex.writers.admit(batch.lane(), claim);
        }
        flex.reporting(() -> flex.rewrites.apply(batch.lane(), claim, scope, this::replaceRows));
        if (toStandard == null) {
            toStandard = standard.sink(done -> done.items().forEach(this::noteInStandard), tiers::isForFlex)
                    .prepare(batch.with(batch.items().stream()
                            .filter(log -> !overtaken.contains(idOf(log)))
                            .toList()));
        }
        toStandard.attempt();
        flex.rewrites.apply(batch.lane(), claim, scope, this::removeRows);
        onSettled.accept(batch.with(batch.items().stream().map(this::settledAs).toList()));
    }

    /**
     * Gives the logs that are meant for Flex their rows. Where the standard tier gets nothing of a log, its old rows go in the
     * same step, so that no search finds it twice.
     */
    private Rewrites.Change replaceRows(List<Lookups.Row> found) throws IOException {
        ListMultimap<String, Lookups.Row> rows = Multimaps.index(found, Lookups.Row::logId);
        stored = stored == null ? Set.copyOf(rows.keySet()) : stored;
        Multiset<Copy> moved = movedRows(found);
        if (!moved.equals(movedBefore)) {
            // What an earlier attempt wrote may have moved with its day, so all is written again.
            toStandard = null;
            movedBefore = moved;
        }
        List<Outcome> added = new ArrayList<>();
        List<Lookups.Row> removed = new ArrayList<>();
        for (Outcome log : logs.values()) {
            long version = versionOf(log);
            List<Lookups.Row> earlier = rows.get(idOf(log));
            List<String> indexes = flexIndexesOf(log);
            boolean onlyFlex = indexes.size() == log.documents().size();
            if (earlier.stream().anyMatch(row -> row.version() > version)) {
                overtaken.add(idOf(log));
            } else if (earlier.stream().filter(row -> isCurrent(row, log)).count() < indexes.size()) {
                added.add(log);
                earlier.stream()
                        .filter(row -> indexes.contains(row.index()) || (onlyFlex && isStale(row, log)))
                        .forEach(removed::add);
            }
        }
        return new Rewrites.Change(NewRows.of(batch.with(added), tiers), removed);
    }

    /** Removes what older deliveries have left, and this one's own rows if the standard tier knows of a newer. */
    private Rewrites.Change removeRows(List<Lookups.Row> found) throws IOException {
        if (!movedRows(found).equals(movedBefore)) {
            throw new IOException("The day of these logs moved to the Flex tier while they were being written");
        }
        List<Lookups.Row> removed = new ArrayList<>();
        for (Lookups.Row row : found) {
            Outcome log = Objects.requireNonNull(logs.get(row.logId()));
            Settled other = inStandard.get(row.logId());
            if (other != null && row.version() <= versionOf(log) && (other.overtaken() || isStale(row, log))) {
                removed.add(row);
            }
        }
        return new Rewrites.Change(List.of(), removed);
    }

    /**
     * The rows in indexes for which this delivery writes to the standard tier. One that appears meanwhile may be this
     * delivery's own copy, and the only one, so it must not be taken for stale.
     */
    private Multiset<Copy> movedRows(List<Lookups.Row> found) {
        return found.stream()
                .filter(row -> Objects.requireNonNull(logs.get(row.logId())).documents().stream()
                        .anyMatch(document -> document.index().equals(row.index()) && !tiers.isForFlex(document)))
                .map(row -> new Copy(row.id(), row.index(), row.version()))
                .collect(ImmutableMultiset.toImmutableMultiset());
    }

    /** A log that this delivery writes a second time was not stored by an earlier one for that. */
    private void noteInStandard(Settled log) {
        inStandard.merge(
                idOf(log.outcome()),
                log,
                (first, again) -> new Settled(again.outcome(), first.repeated(), again.overtaken()));
    }

    private boolean isCurrent(Lookups.Row row, Outcome log) {
        return row.version() == versionOf(log) && flexIndexesOf(log).contains(row.index());
    }

    private boolean isStale(Lookups.Row row, Outcome log) {
        return !isCurrent(row, log)
                && !DeliveryVersions.leavesCopy(
                        log, batch.claim(), each -> each.stream().equals(StreamId.index(row.index())));
    }

    private Settled settledAs(Outcome log) {
        Settled other = inStandard.get(idOf(log));
        return other == null || overtaken.contains(idOf(log))
                ? new Settled(log, true, true)
                : new Settled(
                        other.outcome(),
                        other.repeated() || Objects.requireNonNull(stored).contains(idOf(log)),
                        other.overtaken());
    }

    private List<String> flexIndexesOf(Outcome log) {
        return log.documents().stream()
                .filter(tiers::isForFlex)
                .map(Outcome.Document::index)
                .toList();
    }

    private long versionOf(Outcome log) {
        return DeliveryVersions.of(log, batch.claim());
    }

    private static String idOf(Outcome log) {
        return log.received().id();
    }
}
