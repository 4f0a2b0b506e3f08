package dev.millrace.server.replay.restore;

import dev.millrace.server.platform.database.AsJson;
import dev.millrace.server.platform.jobs.Checkpoint;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.mapper.reflect.ColumnName;

/** A job that reads logs from an archive into an index, as it is stored. */
public record Restore(
        String id,
        @ColumnName("organization_id") String organization,
        Status status,
        @ColumnName("request") @AsJson Order order,
        @AsJson RestoreProgress progress,
        long step,
        long createdAt,
        long updatedAt)
        implements Checkpoint {

    /** The names are stored. */
    enum Status {
        QUEUED,
        RUNNING,
        /** It ends once the batch that it may have begun is stored and counted. */
        CANCELLING,
        CANCELLED,
        DONE,
        FAILED
    }

    /**
     * @param location where the archive's files were at the start
     * @param readers the archive's at the start, which decide who sees the restore once the archive is deleted
     * @param from the earliest date of a log, included, as is {@code to}
     */
    record Order(
            String archive,
            List<String> location,
            Set<String> readers,
            String query,
            long from,
            long to,
            String index,
            String author) {}

    @Override
    public String key() {
        return id;
    }

    boolean isFinished() {
        return status == Status.CANCELLED || status == Status.DONE || status == Status.FAILED;
    }
}
