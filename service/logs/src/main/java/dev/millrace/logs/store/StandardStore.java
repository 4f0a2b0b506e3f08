package dev.millrace.logs.store;

import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.logs.StoredLog;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The store of the standard tier, with what the Flex tier needs of it. It also has all rejects, traces and metrics. */
public interface StandardStore extends LogStore {
    @FunctionalInterface
    interface Exporter {
        /** @param version as {@link DeliveryVersions} gives it */
        void accept(StoredLog log, long version) throws IOException;
    }

    /** @param elsewhere the documents that another tier takes. Earlier copies of their logs are removed as any other's */
    Sink<Outcome> sink(Consumer<Batch<Settled>> onSettled, Predicate<Outcome.Document> elsewhere);

    @Override
    default Sink<Outcome> sink(Consumer<Batch<Settled>> onSettled) {
        return sink(onSettled, document -> false);
    }

    @Override
    StandardStore forReader(ReadMemory memory);

    /**
     * Refuses all further writes to a day, until it is dropped or unsealed.
     *
     * @return what tells this day from one that is made later under the same name
     */
    String seal(StoredDay day) throws IOException;

    /** Does nothing if the day is gone. */
    void unseal(StoredDay day) throws IOException;

    /** Gives every log of a sealed day, the oldest first, or else throws. */
    void export(StoredDay day, Exporter exporter) throws IOException;

    /** Drops a day unless it is another than the one that was sealed. */
    void dropSealed(StoredDay day, String seal) throws IOException;
}
