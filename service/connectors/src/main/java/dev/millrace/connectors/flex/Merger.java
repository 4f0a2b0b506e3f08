package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.runtime.Each;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** Merges small files, and deletes those that are no longer needed. Two nodes that do so at once only waste work. */
public record Merger(Flex flex) {
    /** A file that is staged for longer has been abandoned. */
    private static final Duration LONGEST_STAGED = Duration.ofMinutes(15);

    private static final Duration WRITERS_KEPT = Duration.ofDays(30);

    public boolean hasMerges(String organization) throws IOException {
        return !nextMerges(organization).isEmpty();
    }

    /** Makes the next merge of each of an organization's indexes and days. A damaged file holds up only its own. */
    public void merge(String organization) throws IOException {
        Each.run(
                nextMerges(organization),
                merge -> merge.files().get(0).group().index(),
                merge -> merge(organization, merge));
    }

    /** Deletes the files that were replaced, dropped or abandoned, once no query can still be reading them. */
    public void deleteUnused() throws IOException {
        long now = flex.list.clock().millis();
        long unread =
                now - flex.settings.longestRead().plus(TierView.LONGEST_USE).toMillis();
        for (List<String> names = flex.list.unused(now - LONGEST_STAGED.toMillis(), unread);
                !names.isEmpty();
                names = flex.list.unused(0, unread)) {
            Each.run(names, name -> {
                flex.storage.delete(name);
                flex.list.forget(name);
            });
        }
        flex.writers.forgetBefore(now - WRITERS_KEPT.toMillis());
    }

    private List<MergePolicy.Merge> nextMerges(String organization) throws IOException {
        return flex.list.unfinished(organization, MergePolicy.SMALL_LOGS, MergePolicy.SMALL_BYTES).stream()
                .collect(Collectors.groupingBy(FlexFile::group))
                .values()
                .stream()
                .flatMap(files -> MergePolicy.next(files, flex.list.clock().millis()).stream())
                .toList();
    }

    private void merge(String organization, MergePolicy.Merge merge) throws IOException {
        List<FlexFile> merged = List.of(flex.writer.merge(merge.files(), merge.fresh()));
        flex.list.change(organization, () -> {
            if (!flex.list.isUnchanged(merge.files())) {
                flex.list.discard(merged);
                return false;
            }
            flex.list.publish(merged);
            flex.list.retire(merge.files());
            return true;
        });
    }
}
