package dev.millrace.runtime;

import dev.millrace.rules.event.RawLog;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The logs of a text in which some lines join the one before. Blank lines inside a log are kept. */
final class JoinedLogs extends Lookahead<RawLog> {
    private final LineLogs lines;
    private final BitSet joined;
    private int linesRead;

    JoinedLogs(RawLog whole, BitSet joined) {
        this.lines = new LineLogs(whole);
        this.joined = joined;
    }

    @Override
    @Nullable
    RawLog find() {
        if (!lines.hasNext()) {
            return null;
        }
        RawLog first = lines.next();
        int end = -1;
        while (joined.get(++linesRead) && lines.hasNext()) {
            RawLog line = lines.next();
            end = line.offset() + line.length();
        }
        return end < 0 ? first : withLineFeeds(Bytes.slice(first, first.offset(), end));
    }

    private static RawLog withLineFeeds(RawLog log) {
        byte[] bytes = log.bytes();
        int end = log.offset() + log.length();
        if (Bytes.indexOf(bytes, log.offset(), end, (byte) '\r') == end) {
            return log;
        }
        byte lineEnd = Bytes.lineEnd(bytes, log.offset(), end);
        byte[] copy = new byte[log.length()];
        int length = 0;
        for (int at = log.offset(); at < end; at++) {
            if (bytes[at] == lineEnd) {
                while (length > 0 && copy[length - 1] == '\r') {
                    length--;
                }
                copy[length++] = '\n';
            } else {
                copy[length++] = bytes[at];
            }
        }
        return new RawLog(copy, 0, length, log.shipper(), log.receivedAt());
    }
}
