package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FileStorage;
import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.connectors.flex.files.LocalFiles;
import dev.millrace.logs.store.TooCostlyException;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.runtime.reading.ReadRefusedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Bounds the disk that aggregations and SQL queries take. Each needs all of its files at once, and the cache cannot drop a
 * copy that is being read. Safe on any thread.
 */
final class HeldFiles {
    /** So many organizations can each hold their whole share at once. */
    private static final int SHARES = 2;

    private record Hold(String organization, ReadMemory reader, List<FlexFile> files) {}

    private final FileStorage storage;
    private final long shareBytes;
    private final List<Hold> holds = new ArrayList<>();

    /** @param shareBytes what the queries of one organization may hold together */
    HeldFiles(FileStorage storage, long shareBytes) {
        this.storage = storage;
        this.shareBytes = shareBytes;
    }

    /**
     * @param reader the same for all tables of one query
     * @throws TooCostlyException if this query alone needs more than the share
     * @throws ReadRefusedException if other queries hold what it needs
     */
    LocalFiles fetch(String organization, List<FlexFile> files, ReadMemory reader) throws IOException {
        Hold hold = new Hold(organization, reader, files);
        add(hold);
        try {
            LocalFiles local = storage.fetch(files, reader);
            return new LocalFiles(local.byPath(), () -> {
                local.close();
                remove(hold);
            });
        } catch (IOException | RuntimeException e) {
            remove(hold);
            throw e;
        }
    }

    private synchronized void add(Hold hold) {
        long ofQuery = bytesWith(hold, other -> other.reader().equals(hold.reader()));
        if (ofQuery > shareBytes) {
            throw new TooCostlyException("This reads " + (ofQuery >> 20) + " MB of Flex files, over the limit of "
                    + (shareBytes >> 20) + " MB (flex.cache). Shorten the time range, or name one index");
        }
        if (bytesWith(hold, other -> other.organization().equals(hold.organization())) > shareBytes
                || bytesWith(hold, other -> true) / SHARES > shareBytes) {
            throw ReadRefusedException.busy(
                    "Other queries are using the disk for copies of Flex files (flex.cache). Try again shortly");
        }
        holds.add(hold);
    }

    private synchronized void remove(Hold hold) {
        holds.remove(hold);
    }

    /** A file that several queries read has one copy, and counts once. */
    private long bytesWith(Hold hold, Predicate<Hold> others) {
        Set<String> counted = new HashSet<>();
        return Stream.concat(Stream.of(hold), holds.stream().filter(others))
                .flatMap(each -> each.files().stream())
                .filter(file -> counted.add(file.name()))
                .mapToLong(FlexFile::bytes)
                .sum();
    }
}
