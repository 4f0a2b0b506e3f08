package dev.millrace.server.schedules;

import dev.millrace.server.platform.counters.CounterStore;
import dev.millrace.server.platform.counters.Tallies;
import dev.millrace.server.platform.database.AsJson;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.platform.jobs.JobTable;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.qualifier.QualifiedType;

/** Tasks, their staged results and their history, in the database. */
public record TaskStore(Jdbi database) {
    static final int RUNS_KEPT = 100;

    private static final int FORMAT = 1;
    private static final String OF_FLOW = " WHERE organization_id = ? AND flow_id = ?";
    private static final String AT_KEY = OF_FLOW + " AND backfill_id = ?";

    public record Row(
            String organizationId,
            String flowId,
            String backfillId,
            long step,
            Task.Status status,
            int format,
            String progress) {
        Task task() {
            if (format != FORMAT) {
                throw new IllegalStateException("A scheduled flow was run by a newer Millrace; upgrade this node");
            }
            return new Task(
                    new Task.Key(organizationId, flowId, backfillId),
                    step,
                    status,
                    StoredJson.read(progress, Task.Progress.class));
        }
    }

    JobTable table() {
        return new JobTable(database, "flow_tasks");
    }

    /** Does nothing if there is such a task. */
    void create(Task task) {
        Database.insertUnlessPresent(
                database,
                handle -> handle.execute(
                        "INSERT INTO flow_tasks (organization_id, flow_id, backfill_id, step, status, format, progress) VALUES (?, ?, ?, ?, ?, ?, ?)",
                        at(task.key(), task.step(), task.status().name(), FORMAT, StoredJson.write(task.progress()))));
    }

    /** Creates a task unless the check of its flow's tasks throws. Callers on all nodes take turns. */
    void create(Task task, Consumer<List<Task>> check) {
        Task.Key key = task.key();
        database.useTransaction(handle -> {
            Database.lockOrganization(handle, key.organization());
            check.accept(of(key.organization(), key.flow()));
            create(task);
        });
    }

    List<Task> of(String organization) {
        return select(" WHERE organization_id = ?", organization);
    }

    List<Task> of(String organization, String flow) {
        return select(OF_FLOW, organization, flow);
    }

    List<Task> runningBackfills() {
        return select(" WHERE status = ?", Task.Status.RUNNING.name());
    }

    Task save(Task next) {
        return save(next, handle -> {});
    }

    /** Rows count with the save that passes them, and so once, however often they had to be written. */
    Task save(Task next, Tallies written) {
        return save(next, handle -> new CounterStore(database).add(next.key().organization(), written));
    }

    /** Saves the task together with the result that it has staged, or with none. */
    Task stage(Task next, List<byte[]> parts) {
        return save(next, handle -> {
            handle.execute("DELETE FROM flow_results" + AT_KEY, at(next.key()));
            for (int part = 0; part < parts.size(); part++) {
                handle.execute(
                        "INSERT INTO flow_results (organization_id, flow_id, backfill_id, part, content) VALUES (?, ?, ?, ?, ?)",
                        at(next.key(), part, parts.get(part)));
            }
        });
    }

    List<byte[]> staged(Task.Key key) {
        return database.withHandle(
                handle -> handle.select("SELECT content FROM flow_results" + AT_KEY + " ORDER BY part", at(key))
                        .mapTo(byte[].class)
                        .list());
    }

    /** Saves the task with the run that led to it, and whatever else belongs in that transaction. */
    Task record(Task next, Run run, Consumer<Handle> also) {
        long number = next.progress().runs();
        return save(next, handle -> {
            if (next.progress().staged() == null) {
                handle.execute("DELETE FROM flow_results" + AT_KEY, at(next.key()));
            }
            handle.execute(
                    "DELETE FROM flow_runs" + AT_KEY + " AND run_number <= ?", at(next.key(), number - RUNS_KEPT));
            handle.execute(
                    "INSERT INTO flow_runs (organization_id, flow_id, backfill_id, run_number, started_at, run) VALUES (?, ?, ?, ?, ?, ?)",
                    at(next.key(), number, run.startedAt(), StoredJson.write(run)));
            also.accept(handle);
        });
    }

    /** The latest of a flow and its backfills, newest first. */
    List<Run> runs(String organization, String flow) {
        return database.withHandle(handle -> handle.select(
                        "SELECT run FROM flow_runs" + OF_FLOW + " ORDER BY started_at DESC, run_number DESC LIMIT "
                                + RUNS_KEPT,
                        organization,
                        flow)
                .mapTo(QualifiedType.of(Run.class).with(AsJson.class))
                .list());
    }

    void delete(Task.Key key) {
        database.useHandle(handle -> handle.execute("DELETE FROM flow_tasks" + AT_KEY, at(key)));
    }

    List<Task> all() {
        return select("");
    }

    private Task save(Task next, Consumer<Handle> also) {
        Task.Key key = next.key();
        Map<String, String> row =
                Map.of("organization_id", key.organization(), "flow_id", key.flow(), "backfill_id", key.backfill());
        table().save(row, next.step(), next.progress(), handle -> {
            handle.execute(
                    "UPDATE flow_tasks SET status = ?" + AT_KEY,
                    next.status().name(),
                    key.organization(),
                    key.flow(),
                    key.backfill());
            also.accept(handle);
        });
        return next;
    }

    private List<Task> select(String where, Object... values) {
        return database.withHandle(handle -> handle.select("SELECT * FROM flow_tasks" + where, values)
                .mapTo(Row.class)
                .map(Row::task)
                .list());
    }

    private static Object[] at(Task.Key key, Object... more) {
        return Stream.concat(Stream.of(key.organization(), key.flow(), key.backfill()), Stream.of(more))
                .toArray();
    }
}
