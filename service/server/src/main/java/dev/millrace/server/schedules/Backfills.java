package dev.millrace.server.schedules;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.dates.IsoDates;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.jobs.FencedException;
import dev.millrace.server.rules.timetable.ScheduleTimes;
import dev.millrace.server.rules.timetable.TimeWindow;
import dev.millrace.server.rules.timetable.Timetable;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import dev.millrace.server.rules.userflows.graph.QueryNode;
import dev.millrace.server.rules.userflows.graph.QuerySource;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Starts backfills, so that no stretch of time is ever the work of two of a flow's tasks. */
record Backfills(TaskStore store, StoredRows stored, Clock clock) {
    private static final String CLEAR_FIRST = "clear_first";
    private static final int MAX_BACKFILLS = 20;
    private static final int MAX_CHUNKS = 100_000;

    Task start(Caller caller, FlowDefinition flow, ObjectNode body) throws IOException {
        Task.Backfill asked = read(body, caller, flow);
        Task.Key key =
                new Task.Key(caller.organization(), flow.id(), UUID.randomUUID().toString());
        // One that completes after this may have written rows that the searches below did not see.
        Set<Task.Key> completed = store.of(caller.organization(), flow.id()).stream()
                .filter(other -> other.status() == Task.Status.COMPLETED)
                .map(Task::key)
                .collect(Collectors.toSet());
        boolean decided = body.hasNonNull(CLEAR_FIRST);
        TimeWindow range = decided && !asked.clearFirst() ? asked.range() : stored.widened(key, asked.range());
        boolean repeats = !decided && stored.hasRows(key, range);
        Task task = Task.starting(
                key,
                range.from(),
                new Task.Backfill(
                        range, asked.chunkMinutes(), asked.pauseSeconds(), asked.clearFirst(), asked.createdAt()));
        takeFromSchedule(caller, flow, range);
        store.create(task, others -> refuseConflicts(task, others, completed, repeats));
        return task;
    }

    private static void refuseConflicts(Task task, List<Task> others, Set<Task.Key> completed, boolean repeats) {
        if (others.stream()
                        .filter(other -> other.status() != Task.Status.SCHEDULED)
                        .count()
                >= MAX_BACKFILLS) {
            throw ApiException.conflict("A flow can have " + MAX_BACKFILLS + " backfills; delete one first");
        }
        if (others.stream().anyMatch(other -> !completed.contains(other.key()) && task.overlaps(other))) {
            throw ApiException.conflict(
                    "An unfinished backfill covers part of this range; let it finish, or delete it");
        }
        // Neither answer is a safe default: one repeats rows, and the other removes some whose logs may have expired.
        if (repeats) {
            throw ApiException.conflict(
                    "The flow has already stored rows for this range, which would be stored a second time."
                            + " Have them deleted first (clear_first), or choose another range");
        }
    }

    /** Windows that the flow is about to skip are skipped now, or an edit of {@code not_before} would run them too. */
    private void takeFromSchedule(Caller caller, FlowDefinition flow, TimeWindow range) {
        while (true) {
            Task own = scheduleOf(caller, flow).orElse(null);
            if (own == null || own.progress().doneUntil() >= range.to()) {
                return;
            }
            if (own.nextWindow(QueryNode.queryOf(flow)).from() < range.to()) {
                throw ApiException.conflict("The flow has begun to run part of this range by itself");
            }
            try {
                store.save(own.skippedTo(range.to()));
            } catch (FencedException advancedMeanwhile) {
                // Read it again.
            }
        }
    }

    private Optional<Task> scheduleOf(Caller caller, FlowDefinition flow) {
        return store.of(caller.organization(), flow.id()).stream()
                .filter(task -> task.status() == Task.Status.SCHEDULED)
                .findFirst();
    }

    private Task.Backfill read(ObjectNode body, Caller caller, FlowDefinition flow) {
        Definition given = Definition.of(body).refuseUnknownKeys();
        long from = ScheduleTimes.time(given, "from");
        long to = ScheduleTimes.time(given, "to");
        long chunk = given.has("chunk_minutes") ? given.integer("chunk_minutes", 1, 1, Timetable.LONGEST_MINUTES) : 0;
        long pause = given.integer("pause_seconds", 0, 0, Duration.ofDays(1).toSeconds());
        boolean clearFirst = given.flag(CLEAR_FIRST, false);
        if (from >= to) {
            given.problem("to", "must be after from");
        }
        given.finish();

        QuerySource query = QueryNode.queryOf(flow);
        Timetable timetable = query.timetable();
        // A backfill ends where the flow's own schedule goes on, or those rows would be written twice.
        long frontier = scheduleOf(caller, flow)
                .orElseGet(() -> Task.first(caller.organization(), flow, clock.millis()))
                .nextWindow(query)
                .from();
        long last = Math.min(frontier, timetable.around(clock.millis()).from());
        TimeWindow range = chunk == 0
                ? new TimeWindow(
                        timetable.around(from).from(),
                        Math.min(last, timetable.around(to - 1).to()))
                : new TimeWindow(from, Math.min(last, to));
        if (range.from() >= range.to()) {
            throw new InvalidDefinitionException(
                    "from", "must be before " + IsoDates.format(last) + ", from where the flow runs by itself");
        }
        long length = chunk == 0
                ? timetable.from(range.from()).to() - range.from()
                : Duration.ofMinutes(chunk).toMillis();
        if ((range.to() - range.from()) / length > MAX_CHUNKS) {
            throw new InvalidDefinitionException(
                    "chunk_minutes", "must cut the range into at most " + MAX_CHUNKS + " chunks");
        }
        return new Task.Backfill(range, chunk, pause, clearFirst, clock.millis());
    }
}
