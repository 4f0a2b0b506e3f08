package dev.millrace.server.replay.reprocess;

import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.jobs.FencedException;
import dev.millrace.server.platform.jobs.JobTable;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.jetty.http.HttpStatus;
import org.jdbi.v3.core.Jdbi;

/** The jobs and their checkpoints. */
public record ReprocessJobStore(Jdbi database, Clock clock) {
    private static final int FORMAT = 1;
    private static final int MAX_UNFINISHED = 10;
    private static final int LISTED = 100;
    private static final Duration KEPT = Duration.ofDays(30);
    private static final String UNFINISHED = "status IN ('QUEUED', 'RUNNING', 'CANCELLING')";

    JobTable table() {
        return new JobTable(database, "reprocess_jobs");
    }

    void requireRoom(String organization) {
        if (select("organization_id = ? AND " + UNFINISHED, organization).size() >= MAX_UNFINISHED) {
            throw new ApiException(
                    HttpStatus.TOO_MANY_REQUESTS_429,
                    "There can be at most " + MAX_UNFINISHED + " unfinished jobs; wait for one, or cancel it");
        }
    }

    ReprocessJob add(String organization, ReprocessJob.Order order, ReprocessJob.Progress progress) {
        long now = clock.millis();
        ReprocessJob job = new ReprocessJob(
                UUID.randomUUID().toString(), organization, ReprocessJob.Status.QUEUED, order, progress, 0, now, now);
        database.useHandle(handle -> {
            handle.execute(
                    "DELETE FROM reprocess_jobs WHERE organization_id = ? AND updated_at < ? AND NOT " + UNFINISHED,
                    organization,
                    now - KEPT.toMillis());
            handle.execute(
                    "INSERT INTO reprocess_jobs (id, organization_id, status, format, request, progress, step, created_at,"
                            + " updated_at) VALUES (?, ?, 'QUEUED', ?, ?, ?, 0, ?, ?)",
                    job.id(),
                    organization,
                    FORMAT,
                    StoredJson.write(order),
                    StoredJson.write(progress),
                    now,
                    now);
        });
        return job;
    }

    List<ReprocessJob> newestOf(String organization) {
        return select("organization_id = ? ORDER BY created_at DESC, id LIMIT " + LISTED, organization);
    }

    Optional<ReprocessJob> find(String organization, UUID id) {
        return select("organization_id = ? AND id = ?", organization, id.toString()).stream()
                .findFirst();
    }

    /** The oldest unfinished job of each organization. */
    Map<String, ReprocessJob> oldestUnfinished() {
        Map<String, ReprocessJob> first = new LinkedHashMap<>();
        select(UNFINISHED + " ORDER BY created_at, id").forEach(job -> first.putIfAbsent(job.organization(), job));
        return first;
    }

    void cancel(String organization, UUID id) {
        database.useHandle(handle -> handle.execute(
                "UPDATE reprocess_jobs SET status = CASE status WHEN 'QUEUED' THEN 'CANCELLED' ELSE 'CANCELLING' END,"
                        + " updated_at = ? WHERE organization_id = ? AND id = ? AND " + UNFINISHED,
                clock.millis(),
                organization,
                id.toString()));
    }

    /** Like {@link #checkpoint}, it throws {@link FencedException} if the job has ended or another node has moved it on. */
    ReprocessJob begin(ReprocessJob job) {
        return update(job, job.progress(), "CASE status WHEN 'QUEUED' THEN 'RUNNING' ELSE status END");
    }

    /** Saves the place and the counts together, between two batches, where a cancellation takes effect. */
    ReprocessJob checkpoint(ReprocessJob job, ReprocessJob.Progress progress) {
        return update(
                job,
                progress.failing(null),
                progress.left().isEmpty()
                        ? "'DONE'"
                        : "CASE status WHEN 'CANCELLING' THEN 'CANCELLED' ELSE status END");
    }

    /** Notes why the job does not get on, until its next checkpoint. */
    ReprocessJob failed(ReprocessJob job, String why) {
        return update(job, job.progress().failing(why), "status");
    }

    /** @param status SQL for the new one. A user may have asked to cancel meanwhile, which does not raise the step */
    private ReprocessJob update(ReprocessJob job, ReprocessJob.Progress progress, String status) {
        return database.inTransaction(transaction -> {
            table().save(Map.of("id", job.id()), job.step() + 1, progress, handle -> {
                if (handle.execute(
                                "UPDATE reprocess_jobs SET status = " + status + ", updated_at = ? WHERE id = ? AND "
                                        + UNFINISHED,
                                clock.millis(),
                                job.id())
                        == 0) {
                    throw new FencedException();
                }
            });
            return select("id = ?", job.id()).get(0);
        });
    }

    private List<ReprocessJob> select(String condition, Object... values) {
        return database.withHandle(handle -> handle.select(
                        "SELECT * FROM reprocess_jobs WHERE format = " + FORMAT + " AND " + condition, values)
                .mapTo(ReprocessJob.class)
                .list());
    }
}
