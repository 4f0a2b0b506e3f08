package dev.millrace.rules.limits;

import com.dynatrace.hash4j.distinctcount.HyperLogLog;
import com.dynatrace.hash4j.distinctcount.MartingaleEstimator;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.millrace.rules.event.Event;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how many distinct tags an organization has sent on the current UTC day. Keep one for as long as the
 * process runs, across rule sets. Safe on any thread.
 *
 * <p>A sketch cannot tell a new tag from a known one. So past the limit the excess is the tags whose key alone has over
 * a hundredth of the limit in values: a request id stops being searchable, and {@code env:prod} does not.
 */
public final class DistinctTags {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final int TOTAL_PRECISION = 14;
    private static final int KEY_PRECISION = 8;
    private static final int MAX_KEYS = 1_000;
    private static final int RUNAWAY_KEY_SHARE = 100;
    private static final int RECENT_LISTS = 256;

    private final Map<String, Sketch> byKey = new HashMap<>();

    /** Lists found harmless today. Logs from one shipper share theirs, so most logs need no hashing and no lock. */
    private final @Nullable Object[] recent = new Object[RECENT_LISTS];

    private @Nullable Sketch total;
    private @Nullable Sketch otherKeys;
    private volatile long day = Long.MIN_VALUE;

    public synchronized long estimate() {
        return total == null ? 0 : total.estimate();
    }

    /** Counts the log's tags, and flags it with each key that is in excess. */
    void count(Event event, int limit) {
        List<String> tags = event.tags();
        if (tags.isEmpty()) {
            return;
        }
        int slot = System.identityHashCode(tags) & (RECENT_LISTS - 1);
        long today = Math.floorDiv(event.receivedAt(), MILLIS_PER_DAY);
        if (recent[slot] != tags || today > day) {
            add(event, limit, today, slot);
        }
    }

    /** The text before the colon. Tags without one all share the empty key. */
    static String keyOf(String tag) {
        return tag.substring(0, Math.max(0, tag.indexOf(':')));
    }

    private synchronized void add(Event event, int limit, long today, int slot) {
        if (today > day || total == null || otherKeys == null) {
            day = today;
            total = new Sketch(TOTAL_PRECISION);
            otherKeys = new Sketch(KEY_PRECISION);
            byKey.clear();
            Arrays.fill(recent, null);
        }
        boolean harmless = true;
        for (String tag : event.tags()) {
            long hash = Hashing.komihash5_0().hashCharsToLong(tag);
            String key = keyOf(tag);
            Sketch ofKey = byKey.size() < MAX_KEYS
                    ? byKey.computeIfAbsent(key, unseen -> new Sketch(KEY_PRECISION))
                    : byKey.getOrDefault(key, otherKeys);
            total.add(hash);
            ofKey.add(hash);
            if (total.estimate() > limit && ofKey.estimate() > Math.max(1, limit / RUNAWAY_KEY_SHARE)) {
                event.flag(SearchableWalk.distinctTagsFlag(key));
                harmless = false;
            }
        }
        recent[slot] = harmless ? event.tags() : null;
    }

    private static final class Sketch {
        private final HyperLogLog registers;
        private final MartingaleEstimator estimator = new MartingaleEstimator();

        Sketch(int precision) {
            registers = HyperLogLog.create(precision);
        }

        void add(long hash) {
            registers.add(hash, estimator);
        }

        long estimate() {
            return Math.round(estimator.getDistinctCountEstimate());
        }
    }
}
