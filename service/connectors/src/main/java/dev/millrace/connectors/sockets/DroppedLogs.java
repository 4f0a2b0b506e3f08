package dev.millrace.connectors.sockets;

import dev.millrace.runtime.Failures;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what one listener did not take whole. Its senders cannot be told, so each reason is logged once a minute. */
public final class DroppedLogs {
    private static final Logger LOG = LoggerFactory.getLogger(DroppedLogs.class);
    private static final long BETWEEN_WARNINGS = Duration.ofMinutes(1).toNanos();

    public enum Reason {
        /** Only its start is kept, as a reject, or nothing. */
        TOO_LARGE,
        /** The connection ended inside a message. */
        CUT_OFF,
        /** The connection was ended, because a message took too long to arrive. */
        TOO_SLOW,
        /** A connection found no place. */
        TOO_MANY_CONNECTIONS,
        /** It is not of the listener's protocol. */
        MALFORMED,
        /** It has no key, or one that does not belong here. */
        WRONG_KEY,
        /** There was no memory to hold it while Kafka or the rate held up the logs before it. */
        OVERLOADED,
        /** Kafka or the flow will never take it. */
        REFUSED,
        /** The listener stopped before it could be passed on. */
        STOPPED,
        /** The operating system had no room for a datagram. */
        SOCKET_FULL;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final String listener;
    private final Map<Reason, Long> counts = new EnumMap<>(Reason.class);
    private final Map<Reason, Long> warnedAt = new EnumMap<>(Reason.class);
    private LongAdder all = new LongAdder();

    DroppedLogs(String listener) {
        this.listener = listener;
    }

    /** Has every reason added to one more counter. */
    public synchronized void alsoCountIn(LongAdder counter) {
        all = counter;
    }

    public synchronized long count(Reason reason) {
        return counts.getOrDefault(reason, 0L);
    }

    /** Counts the one message that could not be read. */
    void add(Exception failure, String peer) {
        add(
                failure instanceof BadInputException bad ? bad.reason() : Reason.REFUSED,
                1,
                peer,
                Failures.describe(failure));
    }

    synchronized void add(Reason reason, long logs, String peer, String detail) {
        if (logs <= 0) {
            return;
        }
        all.add(logs);
        long total = counts.merge(reason, logs, Long::sum);
        long now = System.nanoTime();
        if (now - warnedAt.getOrDefault(reason, now - BETWEEN_WARNINGS) >= BETWEEN_WARNINGS) {
            warnedAt.put(reason, now);
            LOG.warn("{} did not take logs from {}: {} ({} {} so far)", listener, peer, detail, total, reason.label());
        }
    }
}
