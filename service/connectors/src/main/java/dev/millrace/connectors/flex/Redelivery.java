package dev.millrace.connectors.flex;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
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
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores a batch whose logs may be in either tier already. Each tier gets its new copies before the other loses its old
 * ones, so a crash in between leaves two copies for the next delivery, never none.
 *
 * <p>A row with this delivery's own version is never stale: it may be what an earlier attempt wrote to the standard tier,
 * and has moved since. Its document then counts as one for Flex.
 */
final class Redelivery implements Sink.Delivery {
    private final Batch<Outcome> batch;
    private final Function<LocalDate, Predicate<Outcome.Document>> isForFlexOn;
    private final Flex flex;
    private final StandardStore standard;
    private final Consumer<Batch<Settled>> onSettled;
    private final Set<LocalDate> days;
    private final Rewrites.Scope scope;

    /** By id. Of a log that is in the batch twice, the last counts. */
    private final Map<String, Outcome> logs = new LinkedHashMap<>();

    /** The logs that had rows before this delivery. */
    private @Nullable Set<String> stored;

    /** The logs that have rows of a newer delivery. */
    private final Set<String> overtaken = new HashSet<>();

    /** The documents that get rows. Whenever there are more, the write to the standard tier is prepared anew. */
    private final Set<Outcome.Document> forFlex = Sets.newIdentityHashSet();

    private final Map<String, Settled> inStandard = new HashMap<>();
    private Sink.@Nullable Delivery toStandard;
    private boolean prepared;

    /** @param isForFlexOn tells which documents go to Flex on a date */
    Redelivery(
            Batch<Outcome> batch,
            Function<LocalDate, Predicate<Outcome.Document>> isForFlexOn,
            Flex flex,
            StandardStore standard,
            Consumer<Batch<Settled>> onSettled) {
        this.batch = batch;
        this.isForFlexOn = isForFlexOn;
        this.flex = flex;
        this.standard = standard;
        this.onSettled = onSettled;
        batch.items().forEach(log -> logs.put(idOf(log), log));
        Set<String> ids = logs.keySet();
        this.days = NewRows.daysOf(batch);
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
        do {
            if (flex.isMoving(batch.lane(), days)) {
                throw new IOException("A day of these logs is moving to the Flex tier");
            }
            takeForFlex(batch.items().stream()
                    .flatMap(log -> log.documents().stream())
                    .filter(isForFlexOn.apply(flex.today())));
            flex.reporting(() -> flex.rewrites.apply(batch.lane(), claim, scope, this::replaceRows));
            if (toStandard == null) {
                toStandard = prepareForStandard();
            }
            toStandard.attempt();
            flex.rewrites.apply(batch.lane(), claim, scope, this::removeRows);
        } while (toStandard == null);
        onSettled.accept(batch.with(batch.items().stream().map(this::settledAs).toList()));
    }

    /**
     * Gives the logs that are meant for Flex their rows. Where the standard tier gets nothing of a log, its old rows go in the
     * same step, so that no search finds it twice.
     */
    private Rewrites.Change replaceRows(List<Lookups.Row> found) throws IOException {
        takeForFlex(found.stream().flatMap(this::ownDocumentOf));
        ListMultimap<String, Lookups.Row> rows = Multimaps.index(found, Lookups.Row::logId);
        stored = stored == null ? Set.copyOf(rows.keySet()) : stored;
        List<Outcome> added = new ArrayList<>();
        List<Lookups.Row> removed = new ArrayList<>();
        for (Outcome log : logs.values()) {
            long version = versionOf(log);
            List<Lookups.Row> earlier = rows.get(idOf(log));
            List<String> indexes = flexIndexesOf(log);
            boolean onlyFlex = indexes.size() == log.documents().size();
            if (earlier.stream().anyMatch(row -> row.version() > version)) {
                overtaken.add(idOf(log));
            } else if (earlier.stream()
                            .filter(this::isOwn)
                            .map(Redelivery::placeOf)
                            .distinct()
                            .count()
                    < indexes.size()) {
                added.add(log);
                earlier.stream()
                        .filter(row -> indexes.contains(row.index()) || (onlyFlex && isStale(row)))
                        .forEach(removed::add);
            }
        }
        return new Rewrites.Change(NewRows.of(batch.with(added), forFlex::contains), removed);
    }

    /**
     * Removes what older deliveries have left, all but one of this one's own rows in each place, and that one too if the
     * standard tier knows of a newer delivery.
     */
    private Rewrites.Change removeRows(List<Lookups.Row> found) throws IOException {
        takeForFlex(found.stream().flatMap(this::ownDocumentOf));
        List<Lookups.Row> removed = new ArrayList<>();
        Set<List<String>> places = new HashSet<>();
        for (Lookups.Row row : found) {
            Settled other = inStandard.get(row.logId());
            if (other != null
                    && row.version() <= versionOf(logOf(row))
                    && (other.overtaken() || isStale(row) || (isOwn(row) && !places.add(placeOf(row))))) {
                removed.add(row);
            }
        }
        if (removed.stream().anyMatch(row -> !forFlex.containsAll(logOf(row).documents()))) {
            // Until then, no search finds the copies that replace them.
            standard.refresh(batch.lane());
        }
        return new Rewrites.Change(List.of(), removed);
    }

    /** From the second on, it must also remove what an earlier one has written of the documents that now get rows. */
    private Sink.Delivery prepareForStandard() throws IOException {
        List<Outcome> wanted = batch.items().stream()
                .filter(log -> !overtaken.contains(idOf(log)))
                .toList();
        boolean again = batch.redelivered() || prepared;
        prepared = true;
        return standard.sink(done -> done.items().forEach(this::noteInStandard), forFlex::contains)
                .prepare(new Batch<>(batch.lane(), wanted, again, batch.awaited(), batch.claim()));
    }

    private void takeForFlex(Stream<Outcome.Document> documents) {
        if (forFlex.addAll(documents.toList())) {
            toStandard = null;
        }
    }

    /** A log that this delivery writes a second time was not stored by an earlier one for that. */
    private void noteInStandard(Settled log) {
        inStandard.merge(
                idOf(log.outcome()),
                log,
                (first, again) -> new Settled(again.outcome(), first.repeated(), again.overtaken()));
    }

    /** The document from which this delivery would write the very same row, if there is one. */
    private Stream<Outcome.Document> ownDocumentOf(Lookups.Row row) {
        Outcome log = logOf(row);
        return row.version() != versionOf(log)
                ? Stream.empty()
                : log.documents().stream()
                        .filter(document -> document.stream().equals(StreamId.index(row.index()))
                                && document.shownId(idOf(log)).equals(row.id()));
    }

    private boolean isOwn(Lookups.Row row) {
        return ownDocumentOf(row).findAny().isPresent();
    }

    private boolean isStale(Lookups.Row row) {
        return !isOwn(row)
                && !DeliveryVersions.leavesCopy(
                        logOf(row), batch.claim(), each -> each.stream().equals(StreamId.index(row.index())));
    }

    private Outcome logOf(Lookups.Row row) {
        return Objects.requireNonNull(logs.get(row.logId()));
    }

    private static List<String> placeOf(Lookups.Row row) {
        return List.of(row.index(), row.id());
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
                .filter(forFlex::contains)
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
