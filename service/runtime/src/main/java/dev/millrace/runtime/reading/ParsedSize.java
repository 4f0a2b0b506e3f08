package dev.millrace.runtime.reading;

import dev.millrace.runtime.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Estimates from JSON text what its tree will take of the heap, be it ours or Jackson's. That is twice the text's length
 * for a long string, and thirty times for an array of small objects.
 */
public final class ParsedSize {
    private static final int OBJECT = 152;
    private static final int ARRAY = 88;
    private static final int STRING = 44;
    private static final int MEMBER = 12;
    private static final int VALUE = 28;
    private static final int CHARACTER = 2;

    private boolean inString;
    private boolean escaped;

    private ParsedSize() {}

    public static long of(byte[] json) {
        return of(json, 0, json.length);
    }

    public static long of(byte[] json, int offset, int length) {
        return new ParsedSize().next(json, offset, length);
    }

    /** Reserves for each piece of the text before a parser gets it. Closing it leaves the source open. */
    public static InputStream reserving(InputStream json, ReadMemory memory) {
        ParsedSize size = new ParsedSize();
        return new BulkInputStream() {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = json.read(buffer, offset, length);
                if (count > 0) {
                    memory.reserve(size.next(buffer, offset, count));
                }
                return count;
            }
        };
    }

    private long next(byte[] json, int offset, int length) {
        long bytes = (long) CHARACTER * length;
        for (int at = offset; at < offset + length; at++) {
            byte next = json[at];
            if (inString) {
                inString = escaped || next != '"';
                escaped = !escaped && next == '\\';
            } else {
                inString = next == '"';
                bytes += switch (next) {
                    case '{' -> OBJECT;
                    case '[' -> ARRAY;
                    case '"' -> STRING;
                    case ':' -> MEMBER;
                    case ',' -> VALUE;
                    default -> 0;
                };
            }
        }
        return bytes;
    }
}
