package dev.millrace.server.replay.restore;

import dev.millrace.server.platform.counters.CounterStore;
import dev.millrace.server.platform.counters.Tallies;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.jobs.FencedException;
import dev.millrace.server.platform.jobs.JobTable;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.jetty.http.HttpStatus;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** The restores and their checkpoints. */
public record RestoreStore(Jdbi database, CounterStore counters, Clock clock) {
    private static final int FORMAT = 1;
    private static final int MAX_UNFINISHED = 10;
    private static final int LISTED = 100;
    private static final Duration KEPT = Duration.ofDays(30);
    private static final String UNFINISHED = "status IN ('QUEUED', 'RUNNING', 'CANCELLING')";
    private static final String GOING_ON = "CASE status WHEN 'CANCELLING' THEN 'CANCELLED' ELSE 'RUNNING' END";

    JobTable table() {
        return new JobTable(database, "restores");
    }

    Restore add(String organization, Restore.Order order) {
        String id = UUID.randomUUID().toString();
        long now = clock.millis();
        return database.inTransaction(handle -> {
            Database.lockOrganization(handle, organization);
            if (select("organization_id = ? AND " + UNFINISHED, organization).size() >= MAX_UNFINISHED) {
                throw new ApiException(
                        HttpStatus.TOO_MANY_REQUESTS_429,
                        "There can be at most " + MAX_UNFINISHED + " unfinished restores; wait for one, or cancel it");
            }
            handle.execute(
                    "DELETE FROM restores WHERE organization_id = ? AND updated_at < ? AND NOT " + UNFINISHED,
                    organization,
                    now - KEPT.toMillis());
            handle.execute(
                    "INSERT INTO restores (id, organization_id, status, format, request, progress, step, created_at, updated_at)"
                            + " VALUES (?, ?, 'QUEUED', ?, ?, ?, 0, ?, ?)",
                    id,
                    organization,
                    FORMAT,
                    StoredJson.write(order),
                    StoredJson.write(RestoreProgress.START),
                    now,
                    now);
            return select("id = ?", id).get(0);
        });
    }

    List<Restore> newestOf(String organization) {
        return select("organization_id = ? ORDER BY created_at DESC, id LIMIT " + LISTED, organization);
    }

    Optional<Restore> find(String organization, String id) {
        return select("organization_id = ? AND id = ?", organization, id).stream()
                .findFirst();
    }

    /** The one that each organization is at. One that has begun goes first, since two at once could double a log. */
    Map<String, Restore> current() {
        Map<String, Restore> first = new HashMap<>();
        select(UNFINISHED + " ORDER BY CASE status WHEN 'QUEUED' THEN 1 ELSE 0 END, created_at, id")
                .forEach(restore -> first.putIfAbsent(restore.organization(), restore));
        return first;
    }

    void cancel(Restore restore) {
        database.useHandle(handle -> handle.execute(
                "UPDATE restores SET status = CASE status WHEN 'QUEUED' THEN 'CANCELLED' ELSE 'CANCELLING' END, updated_at = ?"
                        + " WHERE id = ? AND " + UNFINISHED,
                clock.millis(),
                restore.id()));
    }

    /** Gives a restore its first stamp. Like the other saves, it throws {@link FencedException} if the restore has moved on. */
    Restore begin(Restore restore, long notYetArchived) {
        return checkpoint(
                restore,
                restore.progress().plus(Map.of(RestoreProgress.Count.NOT_YET_ARCHIVED, notYetArchived)),
                new Tallies());
    }

    /** Saves the place together with the usage of the logs before it. A cancellation takes effect here. */
    Restore checkpoint(Restore restore, RestoreProgress progress, Tallies usage) {
        return update(restore, progress.stamped(clock.millis()).failing(null), GOING_ON, usage);
    }

    /** Notes why it does not get on. The stamp stays, since a batch may have been written under it. */
    Restore retrying(Restore restore, String why) {
        return update(restore, restore.progress().failing(why), GOING_ON, new Tallies());
    }

    /** @param failure null if it has read all there is */
    Restore finish(Restore restore, @Nullable String failure) {
        return update(
                restore, restore.progress().failing(failure), failure == null ? "'DONE'" : "'FAILED'", new Tallies());
    }

    /** @param status SQL for the new one. A user may have asked to cancel meanwhile, which does not raise the step */
    private Restore update(Restore restore, RestoreProgress progress, String status, Tallies usage) {
        return database.inTransaction(transaction -> {
            table().save(Map.of("id", restore.id()), restore.step() + 1, progress, handle -> {
                String sql =
                        "UPDATE restores SET status = " + status + ", updated_at = ? WHERE id = ? AND " + UNFINISHED;
                if (handle.execute(sql, clock.millis(), restore.id()) == 0) {
                    throw new FencedException();
                }
                counters.add(restore.organization(), usage);
            });
            return select("id = ?", restore.id()).get(0);
        });
    }

    private List<Restore> select(String condition, Object... values) {
        return database.withHandle(
                handle -> handle.select("SELECT * FROM restores WHERE format = " + FORMAT + " AND " + condition, values)
                        .mapTo(Restore.class)
                        .list());
    }
}
