package dev.millrace.server.schedules;

import com.google.common.base.Ascii;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.table.ReferenceTable;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.runtime.reading.ReadRefusedException;
import dev.millrace.server.ingest.streams.StreamWriter;
import dev.millrace.server.platform.counters.Tallies;
import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.platform.jobs.FencedException;
import dev.millrace.server.platform.jobs.Job;
import dev.millrace.server.query.sql.SqlException;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.timetable.TimeWindow;
import dev.millrace.server.rules.userflows.Flows;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import dev.millrace.server.rules.userflows.graph.QueryNode;
import dev.millrace.server.rules.userflows.graph.QuerySource;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Works through one task, a window at a time. A result is saved before any of it is written, so every attempt on any
 * node writes the same rows under the same ids. Tables change in the transaction that advances the task.
 */
final class ScheduledJob implements Job<Task> {
    private static final int LONGEST_ERROR = 2000;

    /** Kept between attempts, since it remembers which ends have their rows. */
    private record Unfinished(
            Task.Staged staged, FlowDefinition flow, Sink.Delivery delivery, AtomicReference<Tallies> counts) {}

    /** A window's result, and the indexes that it was made from. */
    private record Rows(List<byte[]> parts, Set<String> indexes) {}

    private final ScheduleServices services;
    private final Readiness readiness;
    private final Clock clock;
    private final String node;
    private volatile Task task;
    private @Nullable Unfinished unfinished;

    /** When a task runs next. It is remembered, since working it out from a cron expression is slow. */
    private record NextRun(long step, QuerySource query, long time) {}

    private @Nullable NextRun nextRun;

    ScheduledJob(ScheduleServices services, Readiness readiness, Clock clock, String node, Task task) {
        this.services = services;
        this.readiness = readiness;
        this.clock = clock;
        this.node = node;
        this.task = task;
    }

    @Override
    public Task checkpoint() {
        return task;
    }

    @Override
    public void resumeFrom(Task saved) {
        task = saved;
    }

    @Override
    public boolean isDue(List<Task> running) {
        FlowDefinition flow =
                flowIn(services.rules().current(task.key().organization())).orElse(null);
        if (flow == null || !isActive(flow)) {
            return false;
        }
        QuerySource query = QueryNode.queryOf(flow);
        if (nextRun == null || nextRun.step() != task.step() || !nextRun.query().equals(query)) {
            nextRun = new NextRun(task.step(), query, task.nextRun(query));
        }
        // The last run of a deleted backfill may still be writing or clearing.
        return nextRun.time() <= clock.millis() && running.stream().noneMatch(task::overlaps);
    }

    /** Attempts the next window. A failure of the attempt goes into the flow's history, and is not thrown. */
    @Override
    public boolean run() {
        ActiveRules rules = services.rules().current(task.key().organization());
        return flowIn(rules)
                .filter(this::isActive)
                .map(flow -> run(rules, flow))
                .orElse(false);
    }

    private Optional<FlowDefinition> flowIn(ActiveRules rules) {
        return rules.get(Flows.SETTING)
                .flow(task.key().flow())
                .filter(flow -> flow.source().isEmpty());
    }

    /** A backfill runs even while its flow is paused. */
    private boolean isActive(FlowDefinition flow) {
        return task.status() == Task.Status.RUNNING || (task.status() == Task.Status.SCHEDULED && flow.isEnabled());
    }

    private boolean run(ActiveRules rules, FlowDefinition flow) {
        QuerySource query = QueryNode.queryOf(flow);
        TimeWindow window = task.nextWindow(query);
        long startedAt = clock.millis();
        List<TableRows> tables;
        try {
            if (task.progress().staged() == null
                    && !query.isPromQl()
                    && !readiness.hasAll(task.key().organization(), task.dueAt(query))) {
                return false;
            }
            if (waitsForOlderBackfill(window)) {
                return false;
            }
            try (ReadMemory memory = services.budget().enter(task.key().organization())) {
                boolean again = task.progress().staged() != null;
                QuerySource allowed = CurrentReach.of(query, task.key().organization(), services.authors());
                Set<String> indexes = TableEnds.indexesLookedUp(rules, flow, allowed);
                Rows result = stage(allowed, window, memory);
                ReadMemory ofRows = memory.part();
                indexes.addAll(result.indexes());
                write(rules, flow, result.parts(), again, ofRows);
                // A backfill's past must not replace a table's present.
                tables =
                        services
                                .tables()
                                .collect(task.key().organization(), rules, flow, window, result.parts(), ofRows)
                                .stream()
                                .filter(rows -> task.progress().backfill() == null
                                        || !rows.end().replaces())
                                .toList();
                complete(window, startedAt, tables, indexes);
            }
        } catch (FencedException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            if (isBusy(e)) {
                return false;
            }
            String message = describe(e);
            task = services.store()
                    .record(task.failed(message, clock.millis()), describe(window, startedAt, message), handle -> {});
            return true;
        }
        services.tables().written(task.key(), tables);
        return true;
    }

    /** Whether it only has to be tried again later. */
    static boolean isBusy(Exception failure) {
        return (failure instanceof SqlException sql && sql.kind() == SqlException.Kind.BUSY)
                || (failure instanceof ReadRefusedException read && read.reason() == ReadRefusedException.Reason.BUSY);
    }

    static String describe(Exception failure) {
        String message = failure instanceof SqlException
                        || failure instanceof RunException
                        || failure instanceof ReadRefusedException
                ? String.valueOf(failure.getMessage())
                : Failures.describe(failure);
        return Ascii.truncate(message, LONGEST_ERROR, "…");
    }

    private Rows stage(QuerySource query, TimeWindow window, ReadMemory memory) throws IOException {
        Task.Key key = task.key();
        String digest = StoredJson.sha256(query.isPromQl() + " " + query.stepSeconds() + " " + query.text());
        Task.Staged old = task.progress().staged();
        if (old != null && old.query().equals(digest)) {
            List<byte[]> saved = services.store().staged(key);
            memory.reserve(saved.stream().mapToLong(part -> part.length).sum());
            return new Rows(saved, Objects.requireNonNullElse(old.indexes(), Set.of(ReferenceTable.EVERY_INDEX)));
        } else if (old != null) {
            // The query was edited, perhaps because this result could not be written.
            Task.Staged abandoned = new Task.Staged(window, old.token(), "", old.rows(), old.written(), null);
            task = services.store().save(task.with(abandoned));
            services.stored().erase(key, abandoned);
        }
        WindowResult result = new WindowResult(memory);
        services.queries().read(key.organization(), query, window, result);
        Task.Backfill backfill = task.progress().backfill();
        if (backfill != null
                && backfill.clearFirst()
                && window.from() == backfill.range().from()) {
            task = services.store().save(task.with(task.progress().staged()));
            services.stored().clear(key, backfill.range());
        }
        if (result.rows() > 0 || old != null) {
            String token = RowIds.newToken(window, key.backfill());
            task = services.store()
                    .stage(
                            task.with(new Task.Staged(window, token, digest, result.rows(), 0, result.indexes())),
                            result.parts());
        }
        return new Rows(result.parts(), result.indexes());
    }

    private void write(ActiveRules rules, FlowDefinition flow, List<byte[]> result, boolean again, ReadMemory memory)
            throws IOException {
        for (Task.Staged staged = task.progress().staged();
                staged != null && staged.written() < result.size();
                staged = task.progress().staged()) {
            if (unfinished == null
                    || !unfinished.staged().equals(staged)
                    || !unfinished.flow().equals(flow)) {
                List<StreamWriter.Entry> entries = new ArrayList<>();
                for (Tree row : WindowResult.rowsOf(result.get(staged.written()), memory)) {
                    entries.add(new StreamWriter.Entry(
                            staged.tokenOfNextPart() + entries.size(), RowEvents.of(row, staged.window())));
                }
                AtomicReference<Tallies> counts = new AtomicReference<>(new Tallies());
                unfinished = new Unfinished(
                        staged,
                        flow,
                        services.writer().prepare(task.key().organization(), rules, flow, entries, again, counts::set),
                        counts);
            }
            unfinished.delivery().attempt();
            try {
                task = services.store()
                        .save(
                                task.with(staged.withNextPartWritten()),
                                Objects.requireNonNull(unfinished.counts().get()));
            } catch (FencedException e) {
                takeBackWhereCleared(staged);
                throw e;
            }
            unfinished = null;
        }
    }

    /** A node that was held up may write after its task has moved on, and a later backfill has cleared the range. */
    private void takeBackWhereCleared(Task.Staged staged) throws IOException {
        for (Task other :
                services.store().of(task.key().organization(), task.key().flow())) {
            Task.Backfill backfill = other.progress().backfill();
            if (backfill != null
                    && backfill.clearFirst()
                    && other.createdAt() > task.createdAt()
                    && backfill.range().overlaps(staged.window())) {
                services.stored().takeBack(other.key(), backfill.range(), staged);
            }
        }
    }

    /** Overlapping backfills are refused, but a database may hold some. Those run in the order of their creation. */
    private boolean waitsForOlderBackfill(TimeWindow window) {
        Task.Backfill backfill = task.progress().backfill();
        return backfill != null
                && window.from() == backfill.range().from()
                && services.store().of(task.key().organization(), task.key().flow()).stream()
                        .anyMatch(other -> other.status() != Task.Status.COMPLETED
                                && other.createdAt() < task.createdAt()
                                && task.overlaps(other));
    }

    private void complete(TimeWindow window, long startedAt, List<TableRows> tables, Set<String> indexes) {
        long now = clock.millis();
        task = services.store()
                .record(
                        task.completed(window, now),
                        describe(window, startedAt, null),
                        transaction -> services.tables().write(transaction, task.key(), tables, indexes, now));
    }

    private Run describe(TimeWindow window, long startedAt, @Nullable String error) {
        Task.Staged staged = task.progress().staged();
        return new Run(
                window,
                startedAt,
                clock.millis() - startedAt,
                staged == null ? 0 : staged.rows(),
                task.progress().failures(),
                node,
                task.key().backfill(),
                error);
    }
}
