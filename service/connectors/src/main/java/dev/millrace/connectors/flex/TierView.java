package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Where a reader's logs were at one moment: in these files, and in the standard tier but for the days that had moved.
 *
 * @param takenAt by {@link System#nanoTime}, or 0 if nothing can move
 */
record TierView(List<FlexFile> files, List<String> movedDays, long takenAt) {
    static final TierView NONE = new TierView(List.of(), List.of(), 0);

    /** A day that moves stays in the standard tier for longer than this, for the readers whose view is older. */
    static final Duration LONGEST_USE = Duration.ofSeconds(90);

    private static final int BYTES_PER_FILE = 600;

    static TierView read(Flex flex, String organization, List<String> indexes, long from, long to, ReadMemory memory)
            throws IOException {
        long takenAt = System.nanoTime();
        List<String> moved = flex.moves.moved(organization);
        while (true) {
            List<FlexFile> files = flex.list.between(organization, indexes, from, to);
            List<String> movedAfter = flex.moves.moved(organization);
            if (movedAfter.equals(moved)) {
                memory.reserve((long) BYTES_PER_FILE * files.size());
                return new TierView(files, moved, takenAt);
            }
            moved = movedAfter;
        }
    }

    TierView withFilesOf(Predicate<String> indexes) {
        Map<String, Boolean> wanted = new HashMap<>();
        return new TierView(
                files.stream()
                        .filter(file -> wanted.computeIfAbsent(file.group().index(), indexes::test))
                        .toList(),
                movedDays,
                takenAt);
    }

    /** To be called once the standard tier has been read. */
    void requireCurrent() throws IOException {
        if (takenAt != 0 && System.nanoTime() - takenAt > LONGEST_USE.toNanos()) {
            throw new IOException("Reading took so long that a day may have moved to the Flex tier meanwhile");
        }
    }
}
