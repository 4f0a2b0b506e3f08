package dev.millrace.server.routing.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.forwarding.ForwardedLog;
import dev.millrace.connectors.kafka.DestinationBacklogs.Key;
import dev.millrace.server.platform.database.AsJson;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.platform.database.StoredJson;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** How each destination is doing, over all nodes, and the newest logs that it refused. */
public record DeliveryStore(Jdbi database) {
    static final int REFUSALS_KEPT = 1000;

    private static final int MAX_KEPT_LOG_BYTES = 64 * 1024;
    private static final int MOVED_AT_ONCE = 100;
    private static final String WHERE = " WHERE organization_id = ? AND destination = ?";

    /** Times are epoch milliseconds, and zero for never. */
    public record Status(
            long delivered,
            long refused,
            long deliveredAt,
            long failedAt,
            @AsJson @Nullable String error) {}

    /** @param log its JSON, cut off if it is very long */
    record Refusal(String id, long time, String reason, String log) {
        /** Whether the list can hold all of the log. */
        static boolean fits(ForwardedLog log) {
            return log.json().length < MAX_KEPT_LOG_BYTES;
        }

        static Refusal of(ForwardedLog log, long time, String reason) {
            return new Refusal(
                    log.id(),
                    time,
                    reason,
                    new String(log.json(), 0, Math.min(log.json().length, MAX_KEPT_LOG_BYTES), UTF_8));
        }

        /** Null if it was cut off. */
        byte @Nullable [] whole() {
            byte[] json = log.getBytes(UTF_8);
            return json.length < MAX_KEPT_LOG_BYTES ? json : null;
        }
    }

    public record Listed(long ordinal, @AsJson Refusal refusal) {}

    public void delivered(Key key, long logs, long time) {
        createIfAbsent(key);
        database.useHandle(handle -> update(handle, key, "delivered = delivered + ?, delivered_at = ?", logs, time));
    }

    public void failed(Key key, String error, long time) {
        createIfAbsent(key);
        database.useHandle(handle -> update(handle, key, "error = ?, failed_at = ?", StoredJson.write(error), time));
    }

    /** @param aside takes the logs that leave the list to make room */
    void refused(Key key, List<Refusal> refusals, IOConsumer<List<byte[]>> aside) throws IOException {
        createIfAbsent(key);
        move(key, status(key).refused() + refusals.size() - REFUSALS_KEPT, aside);
        database.useTransaction(handle -> {
            update(handle, key, "refused = refused + ?", refusals.size());
            long number = status(handle, key).refused() - refusals.size();
            for (Refusal refusal : refusals) {
                handle.execute(
                        "INSERT INTO destination_refusals (organization_id, destination, ordinal, format, refusal) VALUES (?, ?, ?, 1, ?)",
                        key.organization(),
                        key.destination(),
                        ++number,
                        StoredJson.write(refusal));
            }
        });
    }

    public Status status(Key key) {
        return database.withHandle(handle -> status(handle, key));
    }

    List<Refusal> refusals(Key key, int offset, int limit) {
        return database.withHandle(handle -> handle.select(
                        "SELECT ordinal, refusal FROM destination_refusals" + WHERE
                                + " ORDER BY ordinal DESC LIMIT ? OFFSET ?",
                        key.organization(),
                        key.destination(),
                        limit,
                        offset)
                .mapTo(Listed.class)
                .map(Listed::refusal)
                .list());
    }

    /** Empties the list, each page only once {@code backlog} has its whole logs. Returns how many those were. */
    int resend(Key key, IOConsumer<List<byte[]>> backlog) throws IOException {
        return move(key, status(key).refused(), backlog);
    }

    public List<Key> keys() {
        return database.withHandle(
                handle -> handle.select("SELECT organization_id AS organization, destination FROM destination_status")
                        .mapTo(Key.class)
                        .list());
    }

    public void forget(Key key) {
        database.useHandle(handle ->
                handle.execute("DELETE FROM destination_status" + WHERE, key.organization(), key.destination()));
    }

    private int move(Key key, long last, IOConsumer<List<byte[]>> taker) throws IOException {
        int moved = 0;
        for (Map<Long, Refusal> page = oldest(key, last); !page.isEmpty(); page = oldest(key, last)) {
            List<byte[]> logs = page.values().stream()
                    .map(Refusal::whole)
                    .filter(Objects::nonNull)
                    .toList();
            taker.accept(logs);
            long through = Collections.max(page.keySet());
            database.useHandle(handle -> handle.execute(
                    "DELETE FROM destination_refusals" + WHERE + " AND ordinal <= ?",
                    key.organization(),
                    key.destination(),
                    through));
            moved += logs.size();
        }
        return moved;
    }

    private Map<Long, Refusal> oldest(Key key, long last) {
        return database.withHandle(handle -> handle.select(
                        "SELECT ordinal, refusal FROM destination_refusals" + WHERE
                                + " AND ordinal <= ? ORDER BY ordinal LIMIT ?",
                        key.organization(),
                        key.destination(),
                        last,
                        MOVED_AT_ONCE)
                .mapTo(Listed.class)
                .collectToMap(Listed::ordinal, Listed::refusal));
    }

    private static Status status(Handle handle, Key key) {
        return handle.select(
                        "SELECT delivered, refused, delivered_at, failed_at, error FROM destination_status" + WHERE,
                        key.organization(),
                        key.destination())
                .mapTo(Status.class)
                .findOne()
                .orElse(new Status(0, 0, 0, 0, null));
    }

    private static void update(Handle handle, Key key, String changes, Object... values) {
        Object[] arguments = Stream.concat(Arrays.stream(values), Stream.of(key.organization(), key.destination()))
                .toArray();
        handle.execute("UPDATE destination_status SET " + changes + WHERE, arguments);
    }

    private void createIfAbsent(Key key) {
        String create = "INSERT INTO destination_status (organization_id, destination)"
                + " SELECT CAST(? AS VARCHAR), CAST(? AS VARCHAR)"
                + " WHERE NOT EXISTS (SELECT 1 FROM destination_status" + WHERE + ")";
        Database.insertUnlessPresent(
                database,
                handle -> handle.execute(
                        create, key.organization(), key.destination(), key.organization(), key.destination()));
    }
}
