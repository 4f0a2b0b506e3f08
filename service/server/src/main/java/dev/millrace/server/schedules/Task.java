package dev.millrace.server.schedules;

import dev.millrace.runtime.Backoff;
import dev.millrace.server.platform.jobs.Checkpoint;
import dev.millrace.server.rules.timetable.TimeWindow;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import dev.millrace.server.rules.userflows.graph.QueryNode;
import dev.millrace.server.rules.userflows.graph.QuerySource;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How far a scheduled flow, or one of its backfills, has come through its windows. */
record Task(Key key, long step, Status status, Progress progress) implements Checkpoint {
    /** @param backfill its id, or empty */
    record Key(String organization, String flow, String backfill) {}

    /** All but the first are a backfill's. */
    enum Status {
        SCHEDULED,
        RUNNING,
        PAUSED,
        COMPLETED
    }

    /**
     * @param doneUntil where the next window starts
     * @param failures in a row
     * @param restsUntil the end of a backoff, or of the pause between a backfill's chunks
     */
    record Progress(
            long doneUntil,
            long runs,
            int failures,
            long restsUntil,
            @Nullable Failure lastError,
            @Nullable Staged staged,
            @Nullable Backfill backfill) {}

    record Failure(long time, String message) {}

    /**
     * A result that is in the database, and is being written.
     *
     * @param token what the ids of its rows start with
     * @param query a digest of what was asked
     * @param written how many of its parts have reached their ends
     * @param indexes those that the query read, or null if that was not stored
     */
    record Staged(
            TimeWindow window,
            String token,
            String query,
            long rows,
            int written,
            @Nullable Set<String> indexes) {
        String tokenOfNextPart() {
            return token + written + "-";
        }

        Staged withNextPartWritten() {
            return new Staged(window, token, query, rows, written + 1, indexes);
        }
    }

    /** @param chunkMinutes 0 for the flow's own windows */
    record Backfill(TimeWindow range, long chunkMinutes, long pauseSeconds, boolean clearFirst, long createdAt) {}

    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(5), Duration.ofMinutes(2));

    static Task starting(Key key, long from, @Nullable Backfill backfill) {
        return new Task(
                key,
                0,
                backfill == null ? Status.SCHEDULED : Status.RUNNING,
                new Progress(from, 0, 0, 0, null, null, backfill));
    }

    /** The task of a flow that no node has taken up yet. Its step is the time, so it outranks that of a deleted namesake. */
    static Task first(String organization, FlowDefinition flow, long now) {
        long from = QueryNode.queryOf(flow).timetable().around(now).from();
        return new Task(
                new Key(organization, flow.id(), ""),
                now,
                Status.SCHEDULED,
                new Progress(from, 0, 0, 0, null, null, null));
    }

    TimeWindow nextWindow(QuerySource query) {
        Backfill backfill = progress.backfill();
        long from = progress.doneUntil();
        if (progress.staged() != null) {
            return progress.staged().window();
        } else if (backfill == null) {
            long allowedFrom = query.notBefore() <= from
                    ? from
                    : query.timetable().around(query.notBefore()).from();
            return query.timetable().from(Math.max(from, allowedFrom));
        }
        long to = backfill.chunkMinutes() == 0
                ? query.timetable().from(from).to()
                : from + Duration.ofMinutes(backfill.chunkMinutes()).toMillis();
        return new TimeWindow(from, Math.min(to, backfill.range().to()));
    }

    /** Whether both are backfills, of one flow, with some time in common. */
    boolean overlaps(Task other) {
        Backfill own = progress.backfill();
        Backfill theirs = other.progress.backfill();
        return own != null
                && theirs != null
                && !key.equals(other.key)
                && key.flow().equals(other.key.flow())
                && own.range().overlaps(theirs.range());
    }

    /** When a backfill was asked for. The flow's own task is older than any. */
    long createdAt() {
        Backfill backfill = progress.backfill();
        return backfill == null ? Long.MIN_VALUE : backfill.createdAt();
    }

    /** When the next window may be read, backoff aside. */
    long dueAt(QuerySource query) {
        TimeWindow window = nextWindow(query);
        return progress.backfill() == null && progress.staged() == null
                ? query.timetable().dueAt(window)
                : window.to();
    }

    long nextRun(QuerySource query) {
        return Math.max(dueAt(query), progress.restsUntil());
    }

    Task with(Status other) {
        return new Task(key, step + 1, other, progress);
    }

    Task with(@Nullable Staged staged) {
        return at(progress.doneUntil(), staged);
    }

    Task skippedTo(long time) {
        return at(time, null);
    }

    private Task at(long doneUntil, @Nullable Staged staged) {
        Progress old = progress;
        return new Task(
                key,
                step + 1,
                status,
                new Progress(
                        doneUntil,
                        old.runs(),
                        old.failures(),
                        old.restsUntil(),
                        old.lastError(),
                        staged,
                        old.backfill()));
    }

    Task completed(TimeWindow window, long now) {
        Backfill backfill = progress.backfill();
        long rest = backfill == null || backfill.pauseSeconds() == 0
                ? 0
                : now + Duration.ofSeconds(backfill.pauseSeconds()).toMillis();
        return new Task(
                key,
                step + 1,
                backfill != null && window.to() >= backfill.range().to() ? Status.COMPLETED : status,
                new Progress(window.to(), progress.runs() + 1, 0, rest, progress.lastError(), null, backfill));
    }

    Task failed(String message, long now) {
        Progress old = progress;
        long backoff = BACKOFF.after(old.failures() + 1).toMillis();
        return new Task(
                key,
                step + 1,
                status,
                new Progress(
                        old.doneUntil(),
                        old.runs() + 1,
                        old.failures() + 1,
                        now + backoff,
                        new Failure(now, message),
                        old.staged(),
                        old.backfill()));
    }
}
