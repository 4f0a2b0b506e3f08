package dev.millrace.runtime;

import dev.millrace.rules.event.RawLog;
import java.util.BitSet;
import java.util.Iterator;

/**
 * What {@link Joining} decided for one text: a bit for each line that is not blank, set if it joins the one before.
 * Splitting by it runs no pattern, so it is cheap and gives the same logs whenever it is done.
 */
public final class Joins implements Framing {
    public static final Joins NONE = new Joins(new BitSet());

    /** Keeps the stored form within 128 KB. */
    static final int MAX_LINES = 1 << 20;

    private final BitSet joined;

    Joins(BitSet joined) {
        this.joined = joined;
    }

    public static Joins fromBytes(byte[] stored) {
        return new Joins(BitSet.valueOf(stored));
    }

    public byte[] toBytes() {
        return joined.toByteArray();
    }

    public boolean isEmpty() {
        return joined.isEmpty();
    }

    /** A joined log has a line feed between its lines, whatever the text has. Only then may it be a copy. */
    @Override
    public Iterator<RawLog> split(RawLog whole) {
        return isEmpty() ? new LineLogs(whole) : new JoinedLogs(whole, joined);
    }
}
