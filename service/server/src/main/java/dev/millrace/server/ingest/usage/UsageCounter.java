package dev.millrace.server.ingest.usage;

import dev.millrace.logs.Fate;
import dev.millrace.logs.Origin;
import dev.millrace.logs.Outcome;
import dev.millrace.server.platform.counters.CounterTable;
import dev.millrace.server.platform.counters.LogCounter;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.reflect.ColumnName;

/** Counts logs by the minute of their receipt, their index and their fate. Each node has rows of its own. */
public record UsageCounter(Jdbi database, String node, Clock clock)
        implements LogCounter<UsageCounter.Key, UsageCounter.Tally> {
    static final String INDEXED = "indexed";
    static final String REJECTED = "rejected";
    /** Not a log's fate: the further copies of logs, and what was written to a stream directly. */
    static final String FROM_FLOWS = "from_flows";
    /** Not a log's fate either: what has come back from an archive. It counts against no quota. */
    static final String RESTORED = "restored";

    /** A negative count, of logs that a job has moved when it cannot be told which rule's count has them. */
    static final String BROUGHT_BACK = "brought_back";

    static final CounterTable<Key, Tally> TABLE = new CounterTable<>("log_counts", Key.class, Tally.class, Tally::plus);

    private static final long MINUTE = Duration.ofMinutes(1).toMillis();

    /** @param indexName empty for logs that matched no index */
    public record Key(long receivedAt, String node, String indexName, String fate) {}

    /** @param longestDelay from receipt until the logs were stored, in milliseconds */
    public record Tally(long logs, long longestDelay) {
        Tally plus(Tally other) {
            return new Tally(logs + other.logs, Math.max(longestDelay, other.longestDelay));
        }
    }

    /** The sum over some nodes, and over a stretch of minutes that begins at {@code time}. */
    public record Row(
            @ColumnName("bucket") long time,
            @ColumnName("index_name") String index,
            String fate,
            long logs,
            long longestDelay) {}

    static long minuteOf(long time) {
        return time - time % MINUTE;
    }

    @Override
    public CounterTable<Key, Tally> table() {
        return TABLE;
    }

    @Override
    public Map<Key, Tally> count(List<Outcome> logs) {
        long now = clock.millis();
        Map<Key, Tally> tallies = new HashMap<>();
        for (Outcome outcome : logs) {
            long receivedAt = outcome.received().log().receivedAt();
            long minute = minuteOf(receivedAt);
            Tally one = new Tally(1, Math.max(0, now - receivedAt));
            if (outcome.origin() instanceof Origin.Kafka) {
                tallies.merge(key(minute, outcome.index(), fateOf(outcome)), one, Tally::plus);
            } else if (outcome.document() != null) {
                tallies.merge(key(minute, outcome.index(), storedAs(outcome.origin())), one, Tally::plus);
            }
            for (Outcome.Document copy : outcome.branches().copies()) {
                tallies.merge(key(minute, copy.stream().label(), FROM_FLOWS), one, Tally::plus);
            }
        }
        return tallies;
    }

    /** The count that a log is in when an index has it. */
    static String storedAs(Origin origin) {
        if (origin instanceof Origin.Kafka) {
            return INDEXED;
        }
        return origin instanceof Origin.Archive ? RESTORED : FROM_FLOWS;
    }

    Key key(long minute, String index, String fate) {
        return new Key(minute, node, index, fate);
    }

    List<Row> ofAllNodes(String organization, long from, Duration step) {
        return sums(organization, from, step, "");
    }

    List<Row> ofOtherNodes(String organization, long from, Duration step) {
        return sums(organization, from, step, node);
    }

    /** The database adds them up, since a week has tens of thousands of rows. */
    private List<Row> sums(String organization, long from, Duration step, String exceptNode) {
        return database.withHandle(handle -> handle.select(
                        "SELECT bucket, index_name, fate, SUM(logs) AS logs, MAX(longest_delay) AS longest_delay FROM ("
                                + " SELECT received_at - MOD(received_at, CAST(? AS BIGINT)) AS bucket, index_name, fate, logs, longest_delay"
                                + " FROM log_counts WHERE organization_id = ? AND received_at >= ? AND node <> ?) counts"
                                + " GROUP BY bucket, index_name, fate HAVING SUM(counts.logs) <> 0 ORDER BY bucket",
                        step.toMillis(),
                        organization,
                        from,
                        exceptNode)
                .mapTo(Row.class)
                .list());
    }

    /** An excluded log counts under the kind of rule that kept it out. */
    private static String fateOf(Outcome outcome) {
        return outcome.fate() instanceof Fate.Excluded excluded
                ? excluded.why().label()
                : outcome.fate().label();
    }
}
