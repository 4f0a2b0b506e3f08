package dev.millrace.server.replay.restore;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.millrace.dates.IsoDates;
import dev.millrace.server.replay.restore.RestoreProgress.Count;
import dev.millrace.server.routing.archives.ArchiveLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A restore as the API shows it. */
record RestoreView(String id, String type, Attributes attributes) {

    /** @param progress the share of the files' bytes that is done, from 0 to 1 */
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record Attributes(
            String status,
            String archiveId,
            String index,
            String query,
            String from,
            String to,
            String author,
            String createdAt,
            String updatedAt,
            double progress,
            long files,
            long filesRead,
            long bytes,
            long scanned,
            long restored,
            long alreadyPresent,
            long rejected,
            List<RestoreProgress.Fault> unreadable,
            List<String> warnings) {}

    static RestoreView of(Restore restore) {
        Restore.Order order = restore.order();
        RestoreProgress progress = restore.progress();
        double share = (double) progress.count(Count.BYTES_READ) / Math.max(1, progress.count(Count.BYTES));
        return new RestoreView(
                restore.id(),
                "restore",
                new Attributes(
                        statusOf(restore),
                        order.archive(),
                        order.index(),
                        order.query(),
                        IsoDates.format(order.from()),
                        IsoDates.format(order.to()),
                        order.author(),
                        IsoDates.format(restore.createdAt()),
                        IsoDates.format(restore.updatedAt()),
                        restore.status() == Restore.Status.DONE ? 1 : Math.min(1, share),
                        Math.max(progress.count(Count.FILES), progress.count(Count.FILES_READ)),
                        progress.count(Count.FILES_READ),
                        progress.count(Count.BYTES),
                        progress.count(Count.SCANNED),
                        progress.count(Count.RESTORED),
                        progress.count(Count.ALREADY_PRESENT),
                        progress.count(Count.REJECTED),
                        progress.faults(),
                        warningsOf(restore)));
    }

    private static String statusOf(Restore restore) {
        if (restore.status() == Restore.Status.DONE
                && !restore.progress().faults().isEmpty()) {
            return "incomplete";
        }
        return restore.status() == Restore.Status.RUNNING && restore.progress().failure() != null
                ? "retrying"
                : restore.status().name().toLowerCase(Locale.ROOT);
    }

    private static List<String> warningsOf(Restore restore) {
        RestoreProgress progress = restore.progress();
        List<String> warnings = new ArrayList<>();
        if (progress.failure() != null) {
            warnings.add(
                    restore.isFinished()
                            ? progress.failure()
                            : "The last attempt failed, and is being repeated: " + progress.failure());
        }
        if (restore.status() == Restore.Status.DONE && progress.count(Count.FILES_READ) == 0) {
            warnings.add("The archive has no files for this range. They are looked for in folders such as "
                    + ArchiveLayout.hourFolder(restore.order().from()) + ", directly under its path");
        }
        if (progress.count(Count.NOT_YET_ARCHIVED) > 0) {
            warnings.add("Logs that may be of this range, and were not yet in the bucket when the restore began: "
                    + progress.count(Count.NOT_YET_ARCHIVED) + ". Restore the range again once they are");
        }
        if (progress.count(Count.OTHER_FILES) > 0) {
            warnings.add("Objects that were not read, since their names do not end in .json.gz, .json.zst or .json: "
                    + progress.count(Count.OTHER_FILES));
        }
        return warnings;
    }
}
