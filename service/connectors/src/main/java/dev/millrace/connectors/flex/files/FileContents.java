package dev.millrace.connectors.flex.files;

import java.time.LocalDate;
import java.util.Set;

/**
 * What a Flex file holds.
 *
 * @param firstTime no log is dated earlier, and none later than {@code lastTime}
 * @param firstStoredAt when the earliest of its logs came into the Flex tier
 */
public record FileContents(Group group, long logs, long firstTime, long lastTime, long firstStoredAt) {
    /**
     * What all the logs of a file have in common.
     *
     * @param day of their receipt
     * @param facetColumns the names of the columns of facets that the file has
     */
    public record Group(String organization, String index, LocalDate day, Set<String> facetColumns) {}

    FileContents plus(FileContents more) {
        return new FileContents(
                group,
                logs + more.logs,
                Math.min(firstTime, more.firstTime),
                Math.max(lastTime, more.lastTime),
                Math.min(firstStoredAt, more.firstStoredAt));
    }
}
