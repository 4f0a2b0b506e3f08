package dev.millrace.logs.store;

import dev.millrace.logs.StreamId;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/** The rows that an organization's scheduled flows have stored, which a backfill looks for and replaces. Only refreshed ones are seen. */
public interface ScheduledRows {
    /** Which rows. */
    sealed interface Selection {}

    /** @param regex for the whole id, with only literals, classes, groups, alternatives and repeats */
    record WithId(String regex) implements Selection {}

    /** From {@code from} until just before {@code to}. A reject is dated when it was received. */
    record Dated(long from, long to) implements Selection {}

    record AllOf(List<Selection> parts) implements Selection {}

    record AnyOf(List<Selection> parts) implements Selection {}

    record Not(Selection negated) implements Selection {}

    record Row(String id, long timestamp, long receivedAt) {}

    /** The selected row with the latest date, in any stream. */
    Optional<Row> latest(Selection selection) throws IOException;

    /** Gives the stream and the receive time of each selected row. */
    void forEach(Selection selection, ObjLongConsumer<StreamId> receiver) throws IOException;

    /** Removes the selected rows from every stream, and from the rejects. */
    void delete(Selection selection) throws IOException;
}
