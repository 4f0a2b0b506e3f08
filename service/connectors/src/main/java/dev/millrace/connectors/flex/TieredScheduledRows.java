package dev.millrace.connectors.flex;

import dev.millrace.connectors.duckdb.Literals;
import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.connectors.flex.files.IdRanges;
import dev.millrace.logs.Origin;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.store.ScheduledRows;
import dev.millrace.logs.store.StoredDay;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows of scheduled flows, in both tiers. */
record TieredScheduledRows(ScheduledRows standard, Lookups lookups, Rewrites rewrites, Moves moves, String organization)
        implements ScheduledRows {
    private static final IdRanges OF_FLOWS = IdRanges.startingWith(Origin.ScheduledFlow.KIND + ":");

    @Override
    public Optional<Row> latest(Selection selection) throws IOException {
        Optional<Row> ofStandard = standard.latest(selection);
        return Stream.concat(
                        ofStandard.stream(),
                        lookups.find(files(), filterOf(selection), "ORDER BY time DESC LIMIT 1").stream()
                                .map(row -> new Row(row.logId(), row.timestamp(), row.receivedAt())))
                .max(Comparator.comparingLong(Row::timestamp));
    }

    @Override
    public void forEach(Selection selection, ObjLongConsumer<StreamId> receiver) throws IOException {
        List<StoredDay> moved = moves.movedDays(organization);
        standard.forEach(selection, (stream, receivedAt) -> {
            if (moved.stream()
                    .noneMatch(day -> stream.equals(day.stream()) && day.day().equals(StoredDay.dayOf(receivedAt)))) {
                receiver.accept(stream, receivedAt);
            }
        });
        for (FlexFile file : files()) {
            lookups.find(List.of(file), filterOf(selection))
                    .forEach(row -> receiver.accept(StreamId.index(row.index()), row.receivedAt()));
        }
    }

    /** A file at a time, since a backfill may clear more rows than memory holds. A merge meanwhile makes a further one. */
    @Override
    public void delete(Selection selection) throws IOException {
        standard.delete(selection);
        Set<String> done = new HashSet<>();
        for (Optional<FlexFile> next = nextFile(done); next.isPresent(); next = nextFile(done)) {
            String name = next.get().name();
            rewrites.apply(
                    organization,
                    null,
                    new Rewrites.Scope(OF_FLOWS, file -> file.name().equals(name), filterOf(selection)),
                    rows -> new Rewrites.Change(List.of(), rows));
            done.add(name);
        }
    }

    private Optional<FlexFile> nextFile(Set<String> done) throws IOException {
        return files().stream().filter(file -> !done.contains(file.name())).findFirst();
    }

    private Set<FlexFile> files() throws IOException {
        return lookups.list().holding(organization, OF_FLOWS);
    }

    private static Lookups.Filter filterOf(Selection selection) {
        return scan -> part -> conditionOf(selection);
    }

    private static String conditionOf(Selection selection) {
        if (selection instanceof WithId id) {
            return "regexp_full_match(id, " + Literals.text(id.regex()) + ")";
        } else if (selection instanceof Dated dated) {
            return "(epoch_ms(timestamp) >= " + dated.from() + " AND epoch_ms(timestamp) < " + dated.to() + ")";
        } else if (selection instanceof Not not) {
            return "(NOT " + conditionOf(not.negated()) + ")";
        } else if (selection instanceof AnyOf any) {
            return any.parts().stream()
                    .map(part -> " OR " + conditionOf(part))
                    .collect(Collectors.joining("", "(false", ")"));
        }
        return ((AllOf) selection)
                .parts().stream()
                        .map(part -> " AND " + conditionOf(part))
                        .collect(Collectors.joining("", "(true", ")"));
    }
}
