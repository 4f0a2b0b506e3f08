package dev.millrace.connectors.flex.files;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.connectors.duckdb.DuckDbException;
import dev.millrace.connectors.duckdb.QuerySlots;
import dev.millrace.connectors.duckdb.Session;
import dev.millrace.connectors.duckdb.Sessions;
import dev.millrace.logs.store.TooCostlyException;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.runtime.reading.ReadRefusedException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;

/** The DuckDB processes of the Flex tier. Readers and writers have separate shares, so neither can keep the other waiting. */
public final class Databases implements AutoCloseable {
    private static final int FOR_WRITERS = 3;

    private static final Duration LONGEST_WRITE = Duration.ofMinutes(5);
    private static final Duration WAIT_FOR_SLOT = Duration.ofSeconds(20);
    private static final long SPILL_BYTES = 2L << 30;

    private final Sessions sessions;
    private final QuerySlots readers;
    private final Semaphore writers = new Semaphore(FOR_WRITERS, true);

    /** For the writers that read files, so that one slot is always left for new logs. */
    private final Semaphore rereaders = new Semaphore(FOR_WRITERS - 1, true);

    /** @param concurrency how many readers run at once */
    public Databases(Path scratch, long memoryBytes, int concurrency) {
        sessions = new Sessions(scratch, memoryBytes, SPILL_BYTES);
        readers = new QuerySlots(
                concurrency,
                WAIT_FOR_SLOT,
                why -> ReadRefusedException.busy(why + " (flex.concurrency). Try again shortly"));
    }

    /** @throws TooCostlyException if it takes too long, or too much memory */
    public <T> T read(String organization, Duration limit, ReadMemory memory, IOFunction<Session, T> work)
            throws IOException {
        QuerySlots.Lane lane = new QuerySlots.Lane(organization, false);
        readers.take(lane);
        long deadline = System.nanoTime() + limit.toNanos();
        try (ReadMemory ofQuery = memory.part()) {
            return sessions.use(deadline, ofQuery, session -> {
                session.useThreads();
                return work.apply(session);
            });
        } catch (DuckDbException e) {
            if (e.isOutOfMemory()) {
                throw overLimit("DuckDB's memory (flex.memory)");
            }
            throw new IOException("DuckDB cannot read the Flex files", e);
        } catch (IOException e) {
            memory.requireWanted();
            if (System.nanoTime() - deadline >= 0) {
                throw overLimit(limit.toSeconds() + " seconds");
            }
            throw e;
        } finally {
            readers.release(lane);
        }
    }

    /**
     * @param fromFiles whether the work reads files, which can take long
     * @param work must leave nothing in the database, which the next write may get
     */
    <T> T write(boolean fromFiles, IOFunction<Session, T> work) throws IOException {
        return asWriter(fromFiles, () -> sessions.reuse(writersDeadline(), work));
    }

    /** For finding the rows that a write replaces. */
    public <T> T lookUp(IOFunction<Session, T> work) throws IOException {
        return asWriter(true, () -> sessions.use(writersDeadline(), ReadMemory.unlimited(), work));
    }

    @Override
    public void close() {
        sessions.close();
    }

    private <T> T asWriter(boolean fromFiles, IOSupplier<T> work) throws IOException {
        try {
            return fromFiles ? holding(rereaders, () -> holding(writers, work)) : holding(writers, work);
        } catch (DuckDbException e) {
            throw new IOException("DuckDB cannot write a Flex file", e);
        }
    }

    private static long writersDeadline() {
        return System.nanoTime() + LONGEST_WRITE.toNanos();
    }

    private static <T> T holding(Semaphore slots, IOSupplier<T> work) throws IOException {
        if (!Uninterruptibles.tryAcquireUninterruptibly(slots, LONGEST_WRITE)) {
            throw new IOException("DuckDB is busy with other Flex files");
        }
        try {
            return work.get();
        } finally {
            slots.release();
        }
    }

    private static TooCostlyException overLimit(String limit) {
        return new TooCostlyException("Reading the Flex tier was stopped at the limit of " + limit
                + ". Shorten the time range, or narrow the query");
    }
}
