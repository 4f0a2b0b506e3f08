package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FileScan;
import dev.millrace.connectors.flex.files.LocalFiles;
import dev.millrace.connectors.flex.query.FlexAggregation;
import dev.millrace.connectors.flex.query.StandardShare;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.StreamType;
import dev.millrace.logs.store.Aggregation;
import dev.millrace.logs.store.LogStore;
import dev.millrace.logs.store.LogsById;
import dev.millrace.logs.store.RejectSearch;
import dev.millrace.logs.store.ScheduledRows;
import dev.millrace.logs.store.Snapshot;
import dev.millrace.logs.store.StandardStore;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.logs.store.Tier;
import dev.millrace.rules.limits.Limits;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Claim;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** The standard and the Flex tier as one store. For an organization that has never used Flex, it is the standard one. */
public record TieredStore(StandardStore standard, Flex flex, Tiers.Source tiers, ReadMemory memory)
        implements LogStore {
    private static final String FLEX_DAY = "flex/";

    public TieredStore(StandardStore standard, Flex flex, Tiers.Source tiers) {
        this(standard, flex, tiers, ReadMemory.unlimited());
    }

    @Override
    public String name() {
        return standard.name();
    }

    @Override
    public void check() throws IOException {
        standard.check();
    }

    /** A first delivery's rows are written a moment later, so its {@link Sink.Delivery#settled} must be awaited. */
    @Override
    public Sink<Outcome> sink(Consumer<Batch<Settled>> onSettled) {
        return batch -> {
            Tiers own = batch.items().isEmpty()
                    ? null
                    : tiers.of(batch.items().get(0).rules());
            Tiers current = tiers.current(batch.lane());
            Claim claim = batch.claim();
            // A job may run under older rules, and its logs may have moved since.
            if (own == null || !(own.usesFlex() || (claim == null && current.usesFlex()))) {
                return standard.sink(onSettled).prepare(batch);
            }
            // A late log goes straight to the files. In the standard tier it would bring back a day that has left.
            Function<LocalDate, Predicate<Outcome.Document>> forFlex =
                    today -> document -> own.isFlexOnly(document) || current.isLate(document, today);
            return claim == null || batch.redelivered()
                    ? new Redelivery(batch, forFlex, flex, standard, onSettled)
                    : new FirstDelivery(batch, claim, forFlex.apply(flex.today()), flex, standard, onSettled);
        };
    }

    @Override
    public void refresh(String organization) throws IOException {
        standard.refresh(organization);
    }

    @Override
    public LogStore forReader(ReadMemory reader) {
        return new TieredStore(standard.forReader(reader), flex, tiers, reader);
    }

    @Override
    public PageEnd search(Request request, Receiver receiver) throws IOException {
        TierView view = viewOf(request);
        PageEnd end = new TieredPage(this, view.files(), request.without(view.movedDays()), receiver).read();
        view.requireCurrent();
        return end;
    }

    @Override
    public Aggregation.Result aggregate(Request search, Aggregation aggregation, FacetFields facets, Limits limits)
            throws IOException {
        TierView view = viewOf(search);
        Request ofStandard = search.without(view.movedDays());
        Optional<Aggregation.Result> withFiles = Optional.empty();
        if (!view.files().isEmpty()) {
            StandardShare share = new StandardShare(
                    part -> standard.aggregate(ofStandard, part, facets, limits),
                    search.tier() != Tier.FLEX,
                    aggregation.zone());
            try (LocalFiles local = flex.held.fetch(search.organization(), view.files(), memory)) {
                withFiles = flex.databases.read(search.organization(), Aggregation.MAX_TIME, memory, session -> {
                    FlexAggregation both =
                            new FlexAggregation(new FileScan(session, local), search, aggregation, share, memory);
                    return both.hasLogs() || share.isEmpty() ? Optional.of(both.result()) : Optional.empty();
                });
            }
        }
        // Asked for no log, the standard tier still gives the answer its shape.
        Aggregation.Result result = withFiles.isPresent()
                ? withFiles.get()
                : standard.aggregate(
                        search.tier() == Tier.FLEX ? search.matchingNothing() : ofStandard,
                        aggregation,
                        facets,
                        limits);
        view.requireCurrent();
        return result;
    }

    @Override
    public Snapshot snapshot(Snapshot.Request request) throws IOException {
        if (request.type() != StreamType.LOGS || request.names().isEmpty() || request.from() >= request.to()) {
            return standard.snapshot(request);
        }
        TierView view = viewOf(request.organization(), request.names(), request.from(), request.to() - 1);
        Snapshot ofStandard = standard.snapshot(request.without(view.movedDays()));
        try {
            view.requireCurrent();
            return view.files().isEmpty()
                    ? ofStandard
                    : new TieredSnapshot(
                            ofStandard, flex.held.fetch(request.organization(), view.files(), memory), request);
        } catch (IOException | RuntimeException e) {
            ofStandard.close();
            throw e;
        }
    }

    @Override
    public LogsById byId(String organization) {
        LogsById ofStandard = standard.byId(organization);
        return tiers.current(organization).usesFlex()
                ? new TieredLogsById(ofStandard, flex.lookups, organization)
                : ofStandard;
    }

    @Override
    public RejectSearch rejects() {
        return standard.rejects();
    }

    @Override
    public ScheduledRows scheduledRows(String organization) {
        ScheduledRows ofStandard = standard.scheduledRows(organization);
        return tiers.current(organization).usesFlex()
                ? new TieredScheduledRows(ofStandard, flex.lookups, flex.rewrites, flex.moves, organization)
                : ofStandard;
    }

    @Override
    public List<StoredDay> days(String organization) throws IOException {
        List<StoredDay> days = new ArrayList<>(standard.days(organization));
        if (tiers.current(organization).usesFlex()) {
            flex.list
                    .days(organization)
                    .forEach((index, ofIndex) -> ofIndex.forEach(day -> days.add(
                            new StoredDay(organization, StreamId.index(index), day, FLEX_DAY + index + "/" + day))));
        }
        return days;
    }

    @Override
    public List<StoredDay> undeclaredDays(String organization) throws IOException {
        return standard.undeclaredDays(organization);
    }

    @Override
    public void drop(StoredDay day) throws IOException {
        if (!day.name().startsWith(FLEX_DAY)) {
            standard.drop(day);
            return;
        }
        flex.list.change(day.organization(), () -> {
            flex.list.retireDay(
                    day.organization(), Objects.requireNonNull(day.stream()).name(), day.day());
            return true;
        });
    }

    private TierView viewOf(Request request) throws IOException {
        TierView view = viewOf(request.organization(), request.indexes(), request.from(), request.to());
        return view.withFilesOf(
                index -> request.tier() != Tier.STANDARD && request.query().mayMatchIn(index));
    }

    private TierView viewOf(String organization, List<String> indexes, long from, long to) throws IOException {
        return tiers.current(organization).usesFlex()
                ? TierView.read(flex, organization, indexes, from, to, memory)
                : TierView.NONE;
    }
}
