package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FileList;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.store.StoredDay;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The database's record of the days that are leaving the standard tier. */
record Moves(FileList list) {
    /**
     * @param attempt only the latest can complete the move, so a node that was held up cannot add the day's logs again
     * @param seal null until the day's files are live
     */
    record Move(StoredDay day, String attempt, @Nullable String seal, long movedAt) {}

    List<Move> of(String organization) throws IOException {
        return list.call(handle -> handle.select(
                        "SELECT * FROM flex_moves WHERE organization_id = ? ORDER BY name", organization)
                .map((row, context) -> new Move(
                        new StoredDay(
                                organization,
                                StreamId.index(row.getString("index_name")),
                                LocalDate.ofEpochDay(row.getLong("received_day")),
                                row.getString("name")),
                        row.getString("attempt"),
                        row.getString("seal"),
                        row.getLong("moved_at")))
                .list());
    }

    /** The days whose logs must now be read from files. */
    List<StoredDay> movedDays(String organization) throws IOException {
        return of(organization).stream()
                .filter(move -> move.seal() != null)
                .map(Move::day)
                .toList();
    }

    /** The names of the {@link #movedDays}. */
    List<String> moved(String organization) throws IOException {
        return movedDays(organization).stream().map(StoredDay::name).toList();
    }

    /** Notes a day before it is sealed, so that none stays sealed after a crash. It fails if the day has moved already. */
    Move begin(StoredDay day) throws IOException {
        Move move = new Move(day, UUID.randomUUID().toString(), null, 0);
        list.call(handle -> handle.inTransaction(transaction -> {
            transaction.execute("DELETE FROM flex_moves WHERE name = ? AND seal IS NULL", day.name());
            return transaction.execute(
                    "INSERT INTO flex_moves (name, organization_id, index_name, received_day, attempt) VALUES (?, ?, ?, ?, ?)",
                    day.name(),
                    day.organization(),
                    Objects.requireNonNull(day.stream()).name(),
                    day.day().toEpochDay(),
                    move.attempt());
        }));
        return move;
    }

    /** Part of the {@link FileList#change} that publishes the day's files. Returns false if there is a later attempt. */
    boolean complete(Move move, String seal) throws IOException {
        return list.call(handle -> handle.execute(
                        "UPDATE flex_moves SET seal = ?, moved_at = ? WHERE name = ? AND attempt = ?",
                        seal,
                        list.clock().millis(),
                        move.day().name(),
                        move.attempt()))
                == 1;
    }

    /** Gives a move that has not completed a new attempt, which no copy is making. */
    Move supersede(Move move) throws IOException {
        Move next = new Move(move.day(), UUID.randomUUID().toString(), null, 0);
        list.call(handle -> handle.execute(
                "UPDATE flex_moves SET attempt = ? WHERE name = ? AND attempt = ? AND seal IS NULL",
                next.attempt(),
                move.day().name(),
                move.attempt()));
        return next;
    }

    /** Returns false if there is a later attempt. */
    boolean forget(Move move) throws IOException {
        return list.call(handle -> handle.execute(
                        "DELETE FROM flex_moves WHERE name = ? AND attempt = ?",
                        move.day().name(),
                        move.attempt()))
                == 1;
    }
}
