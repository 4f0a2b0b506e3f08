package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FileScan;
import dev.millrace.connectors.flex.files.IdRanges;
import dev.millrace.connectors.flex.query.Selection;
import dev.millrace.logs.store.LogsById;
import dev.millrace.logs.store.Snapshot;
import dev.millrace.rules.query.Query;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Looks logs up by id in both tiers. The standard one is asked first, so a day that moves meanwhile is not missed. */
record TieredLogsById(LogsById standard, Lookups lookups, String organization) implements LogsById {
    @Override
    public Set<String> matching(List<String> ids, Query query) throws IOException {
        Set<String> found = new HashSet<>(standard.matching(ids, query));
        rows(ids, scan -> {
                    Function<FileScan.Part, String> wanted =
                            Lookups.withIds(ids).apply(scan);
                    Selection selected = new Selection(scan.session(), query, -Snapshot.FAR, Snapshot.FAR);
                    return part ->
                            "CASE WHEN " + wanted.apply(part) + " THEN " + selected.apply(part) + " ELSE false END";
                })
                .forEach(row -> found.add(row.logId()));
        return found;
    }

    @Override
    public Map<String, Long> receiveTimes(List<String> ids) throws IOException {
        Map<String, Long> times = new HashMap<>(standard.receiveTimes(ids));
        rows(ids, Lookups.withIds(ids)).forEach(row -> times.put(row.logId(), row.receivedAt()));
        return times;
    }

    @Override
    public Map<String, Places> places(List<String> ids) throws IOException {
        Map<String, Places> places = new HashMap<>(standard.places(ids));
        for (Lookups.Row row : rows(ids, Lookups.withIds(ids))) {
            places.merge(
                    row.logId(),
                    row.id().equals(row.logId())
                            ? Places.ofDocument(row.index())
                            : new Places(null, List.of(row.index()), false, null),
                    Places::plus);
        }
        return places;
    }

    private List<Lookups.Row> rows(List<String> ids, Lookups.Filter filter) throws IOException {
        return lookups.find(lookups.list().holding(organization, IdRanges.of(ids)), filter);
    }
}
