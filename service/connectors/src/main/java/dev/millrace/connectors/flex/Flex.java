package dev.millrace.connectors.flex;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.millrace.connectors.flex.files.Databases;
import dev.millrace.connectors.flex.files.FileList;
import dev.millrace.connectors.flex.files.FileStorage;
import dev.millrace.connectors.flex.files.FileWriter;
import dev.millrace.connectors.objects.FolderObjects;
import dev.millrace.connectors.objects.ObjectStore;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.runtime.Trouble;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IORunnable;
import org.jdbi.v3.core.Jdbi;

/** One node's access to the Flex tier. No process starts, and nothing is sent, before the first file is needed. */
public final class Flex implements Closeable {
    final FlexSettings settings;
    final FileList list;
    final FileStorage storage;
    final HeldFiles held;
    final Databases databases;
    final FileWriter writer;
    final Writers writers;
    final Moves moves;
    final Lookups lookups;
    final Rewrites rewrites;
    final FreshLogs fresh;

    private final Trouble trouble = new Trouble("Writing Flex files");

    /** @param objects is closed with this */
    public Flex(Jdbi database, ObjectStore objects, FlexSettings settings, Clock clock) throws IOException {
        Path scratch = settings.scratch().toAbsolutePath();
        if (Files.exists(scratch)) {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        this.settings = settings;
        list = new FileList(database, clock);
        storage = new FileStorage(objects, scratch.resolve("cache"), settings.cacheBytes());
        // A folder's files are read in place.
        held = new HeldFiles(storage, objects instanceof FolderObjects ? Long.MAX_VALUE : settings.cacheBytes());
        databases = new Databases(scratch.resolve("duckdb"), settings.memoryBytes(), settings.concurrency());
        writer = new FileWriter(databases, storage, list, scratch.resolve("drafts"));
        writers = new Writers(list);
        moves = new Moves(list);
        lookups = new Lookups(list, storage, databases);
        rewrites = new Rewrites(lookups, writer, writers);
        fresh = new FreshLogs(writer, writers, trouble);
    }

    /** Why the last new logs could not be written. */
    public Optional<String> problem() {
        return trouble.problem();
    }

    LocalDate today() {
        return StoredDay.dayOf(list.clock().millis());
    }

    /** Whether any index has one of these days sealed for a move. The database is asked only for past days. */
    boolean isMoving(String organization, Set<LocalDate> days) throws IOException {
        return days.stream().anyMatch(today()::isAfter)
                && moves.of(organization).stream()
                        .anyMatch(move -> days.contains(move.day().day()));
    }

    /** Runs a write, whose failure is then the {@link #problem}. */
    void reporting(IORunnable write) throws IOException {
        try {
            write.run();
            trouble.clear();
        } catch (IOException e) {
            trouble.report(e);
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        fresh.close();
        databases.close();
        storage.close();
    }
}
