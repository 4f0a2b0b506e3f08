package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.logs.store.StoredDay;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Chooses which files to merge. A query opens every file in its range, so there should be few, and each merge writes its
 * logs again, so there should be few of those too. A busy index's logs are written twice in all.
 */
final class MergePolicy {
    private static final long FULL_LOGS = 250_000;
    private static final long FULL_BYTES = 64L << 20;

    /** A merged file below both of these is merged again. */
    static final long SMALL_LOGS = FULL_LOGS / 2;

    static final long SMALL_BYTES = FULL_BYTES / 2;

    private static final int MOST_INPUTS = 500;
    private static final int MANY_FRESH = 60;
    private static final int MANY_MERGED = 16;

    /** After this long without a change, more is not waited for. */
    private static final long QUIET = Duration.ofMinutes(1).toMillis();

    /** Outside engines see only merged files, so their view is at most this late. */
    private static final long LONGEST_FRESH = Duration.ofMinutes(10).toMillis();

    /** @param fresh whether the result is to be merged again soon */
    record Merge(List<FlexFile> files, boolean fresh) {}

    private MergePolicy() {}

    static boolean isFull(long logs, long bytes) {
        return logs >= FULL_LOGS || bytes >= FULL_BYTES;
    }

    /** @param files of one group, in the order in which they were stored */
    static Optional<Merge> next(List<FlexFile> files, long now) {
        List<FlexFile> fresh = files.stream().filter(FlexFile::isFresh).toList();
        if (!fresh.isEmpty()
                && (isFull(fresh)
                        || isQuiet(fresh, now)
                        || now - fresh.get(0).contents().firstStoredAt() >= LONGEST_FRESH)) {
            return Optional.of(new Merge(untilFull(fresh), false));
        }
        if (fresh.size() >= MANY_FRESH) {
            return Optional.of(new Merge(smallest(fresh), true));
        }
        List<FlexFile> merged = files.stream().filter(file -> !file.isFresh()).toList();
        List<FlexFile> small = merged.stream()
                .filter(file -> file.logs() < SMALL_LOGS && file.bytes() < SMALL_BYTES)
                .toList();
        boolean dayIsOver = files.get(0).group().day().isBefore(StoredDay.dayOf(now - 2 * LONGEST_FRESH));
        if (small.size() > 1 && dayIsOver && isQuiet(files, now)) {
            return Optional.of(new Merge(untilFull(small), false));
        }
        if (small.size() >= MANY_MERGED) {
            return Optional.of(new Merge(smallest(small), false));
        }
        return merged.stream()
                .filter(file -> !file.removed().isEmpty() && isQuiet(List.of(file), now))
                .findFirst()
                .map(file -> new Merge(List.of(file), false));
    }

    private static boolean isFull(List<FlexFile> files) {
        return isFull(
                files.stream().mapToLong(FlexFile::logs).sum(),
                files.stream().mapToLong(FlexFile::bytes).sum());
    }

    private static boolean isQuiet(List<FlexFile> files, long now) {
        return files.stream().allMatch(file -> now - file.changedAt() >= QUIET);
    }

    private static List<FlexFile> untilFull(List<FlexFile> files) {
        List<FlexFile> taken = new ArrayList<>();
        for (int at = 0; at < Math.min(files.size(), MOST_INPUTS) && !isFull(taken); at++) {
            taken.add(files.get(at));
        }
        return taken;
    }

    /** The smaller half, and each further one that is at most half as large as those together, so it at least triples. */
    private static List<FlexFile> smallest(List<FlexFile> files) {
        List<FlexFile> taken = new ArrayList<>();
        long logs = 0;
        for (FlexFile file :
                files.stream().sorted(Comparator.comparingLong(FlexFile::logs)).toList()) {
            if (taken.size() < files.size() / 2 || 2 * file.logs() <= logs) {
                taken.add(file);
                logs += file.logs();
            }
        }
        return untilFull(files.stream().filter(taken::contains).toList());
    }
}
