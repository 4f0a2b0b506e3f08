package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.LogRows;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.store.DeliveryVersions;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.runtime.Batch;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Makes rows of the documents that a batch has for the Flex tier. */
final class NewRows {
    /** About how much larger a processed log is than the one that was received. */
    private static final int GROWTH = 5;

    private static final int MOST_EXPECTED_BYTES = 4 << 20;

    private NewRows() {}

    /** One for each index and day. */
    static List<LogRows> of(Batch<Outcome> batch, Predicate<Outcome.Document> forFlex) throws IOException {
        List<LogRows> all = new ArrayList<>();
        for (Outcome outcome : batch.items()) {
            for (Outcome.Document document : outcome.documents()) {
                if (forFlex.test(document)) {
                    rowsFor(batch, document, dayOf(outcome), all)
                            .add(
                                    document.shownId(outcome.received().id()),
                                    document.event(),
                                    outcome.rules().number(),
                                    DeliveryVersions.of(outcome, batch.claim()));
                }
            }
        }
        return all;
    }

    static Set<LocalDate> daysOf(Batch<Outcome> batch) {
        return batch.items().stream().map(NewRows::dayOf).collect(Collectors.toSet());
    }

    private static LocalDate dayOf(Outcome outcome) {
        return StoredDay.dayOf(outcome.received().log().receivedAt());
    }

    private static LogRows rowsFor(Batch<Outcome> batch, Outcome.Document document, LocalDate day, List<LogRows> all)
            throws IOException {
        for (LogRows rows : all) {
            if (rows.group().index().equals(document.index())
                    && rows.group().day().equals(day)) {
                return rows;
            }
        }
        // Most batches are for one index.
        int expected = all.isEmpty()
                ? GROWTH
                        * batch.items().stream()
                                .mapToInt(log -> log.received().log().length())
                                .sum()
                : 0;
        all.add(new LogRows(
                batch.lane(), document.index(), day, document.facets(), Math.min(expected, MOST_EXPECTED_BYTES)));
        return all.get(all.size() - 1);
    }
}
