package dev.millrace.server.schedules;

import dev.millrace.logs.store.LogStore;
import dev.millrace.logs.store.ScheduledRows.AllOf;
import dev.millrace.logs.store.ScheduledRows.AnyOf;
import dev.millrace.logs.store.ScheduledRows.Dated;
import dev.millrace.logs.store.ScheduledRows.Not;
import dev.millrace.logs.store.ScheduledRows.Selection;
import dev.millrace.logs.store.ScheduledRows.WithId;
import dev.millrace.server.ingest.usage.UsageCorrections;
import dev.millrace.server.rules.timetable.TimeWindow;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Finds and removes the rows that a scheduled flow has stored. */
public record StoredRows(LogStore store, UsageCorrections usage) {
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();

    /** Makes all that has been written searchable, whatever the refresh interval. */
    void refresh(String organization) throws IOException {
        store.refresh(organization);
    }

    /** Removes the rows of one staged result. */
    void erase(Task.Key task, Task.Staged staged) throws IOException {
        deleteOfResult(task, staged, new WithId(new RowIds(task.flow()).any()));
    }

    /** Removes the rows that a backfill of this range writes anew, except the backfill's own. */
    void clear(Task.Key backfill, TimeWindow range) throws IOException {
        Selection rows = earlierRows(backfill, range);
        deleteRowsAndRejects(backfill, rows, rows);
    }

    /** Like {@link #clear}, among the rows of one staged result. */
    void takeBack(Task.Key backfill, TimeWindow range, Task.Staged staged) throws IOException {
        deleteOfResult(backfill, staged, earlierRows(backfill, range));
    }

    /** Whether {@link #clear} would remove any. */
    boolean hasRows(Task.Key backfill, TimeWindow range) throws IOException {
        refresh(backfill.organization());
        return store.scheduledRows(backfill.organization())
                .latest(earlierRows(backfill, range))
                .isPresent();
    }

    /** The range, widened so that neither end cuts a stored window whose rows stand for all of it, as counts do. */
    TimeWindow widened(Task.Key backfill, TimeWindow range) throws IOException {
        refresh(backfill.organization());
        return new TimeWindow(
                undividedAround(backfill, range.from()).map(TimeWindow::from).orElse(range.from()),
                undividedAround(backfill, range.to()).map(TimeWindow::to).orElse(range.to()));
    }

    /** The window around a time, if its rows are all dated at its start. A row's receive time gives the window's end. */
    private Optional<TimeWindow> undividedAround(Task.Key backfill, long time) throws IOException {
        RowIds ids = new RowIds(backfill.flow());
        return store.scheduledRows(backfill.organization())
                .latest(all(new WithId(ids.any()), new Dated(0, time)))
                .filter(row -> {
                    // Where the id has no window, a date on a whole minute is taken for the start of one.
                    long start = ids.windowStartOf(row.id()).orElse(row.timestamp() - row.timestamp() % MINUTE);
                    return row.timestamp() == start;
                })
                .map(row -> new TimeWindow(row.timestamp(), row.receivedAt() + 1))
                .filter(window -> window.to() > time);
    }

    /** All rows of the windows within the range. Of a window that it cuts, or one that is unknown, those dated in it. */
    private static Selection earlierRows(Task.Key backfill, TimeWindow range) {
        RowIds ids = new RowIds(backfill.flow());
        Selection within =
                all(new WithId(ids.startingFrom(range.from())), new Not(new WithId(ids.endingAfter(range.to()))));
        Selection touched =
                all(new WithId(ids.endingAfter(range.from())), new Not(new WithId(ids.startingFrom(range.to()))));
        return all(
                new WithId(ids.any()),
                new Not(new WithId(ids.ofBackfill(backfill.backfill()))),
                either(
                        within,
                        all(
                                new Dated(range.from(), range.to()),
                                either(touched, new Not(new WithId(ids.withWindow()))))));
    }

    /** A part counts with the save that passes it, so the usage has all rows but those of the part being written. */
    private void deleteOfResult(Task.Key task, Task.Staged staged, Selection among) throws IOException {
        RowIds ids = new RowIds(task.flow());
        Selection rows = all(new WithId(ids.ofToken(staged.token())), among);
        deleteRowsAndRejects(task, rows, all(rows, new Not(new WithId(ids.ofToken(staged.tokenOfNextPart())))));
    }

    /** A row's reject goes with it, or a replay would store the row beside its successor. */
    private void deleteRowsAndRejects(Task.Key task, Selection rows, Selection counted) throws IOException {
        refresh(task.organization());
        usage.delete(task.organization(), store.scheduledRows(task.organization()), rows, counted);
    }

    private static Selection all(Selection... parts) {
        return new AllOf(List.of(parts));
    }

    private static Selection either(Selection... parts) {
        return new AnyOf(List.of(parts));
    }
}
