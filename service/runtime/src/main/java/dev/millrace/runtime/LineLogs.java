package dev.millrace.runtime;

import dev.millrace.rules.event.RawLog;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The lines of a text, without their line ends. */
final class LineLogs extends Lookahead<RawLog> {
    private final RawLog whole;
    private final int end;
    private final byte lineEnd;
    private int position;

    LineLogs(RawLog whole) {
        this.whole = whole;
        this.position = whole.offset();
        this.end = position + whole.length();
        this.lineEnd = Bytes.lineEnd(whole.bytes(), position, end);
    }

    /** The whole text as one log, unless it is blank. */
    static Optional<RawLog> withoutFinalLineEnd(RawLog whole) {
        return Optional.ofNullable(trimmed(whole, whole.offset(), whole.offset() + whole.length()));
    }

    @Override
    @Nullable
    RawLog find() {
        RawLog line = null;
        while (line == null && position < end) {
            int stop = Bytes.indexOf(whole.bytes(), position, end, lineEnd);
            line = trimmed(whole, position, stop);
            position = stop + 1;
        }
        return line;
    }

    private static @Nullable RawLog trimmed(RawLog whole, int from, int to) {
        byte[] bytes = whole.bytes();
        int start = Bytes.afterByteOrderMark(bytes, from, to);
        if (Bytes.afterBlanks(bytes, start, to) == to) {
            return null;
        }
        int stop = to;
        while (bytes[stop - 1] == '\r' || bytes[stop - 1] == '\n') {
            stop--;
        }
        return Bytes.slice(whole, start, stop);
    }
}
