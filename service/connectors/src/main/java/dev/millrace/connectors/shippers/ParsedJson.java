package dev.millrace.connectors.shippers;

import dev.millrace.rules.event.RawLog;

/** Estimates the heap that JSON takes as a tree. Many tiny values take far more than their text. */
public final class ParsedJson {
    private static final int CONTAINER_BYTES = 100;
    private static final int VALUE_BYTES = 50;
    private static final int EVENT_BYTES = 200;

    private ParsedJson() {}

    /** The most for JSON of this length, which is when it has only objects with one short member. */
    public static long mostBytesOf(int length) {
        return (long) length * (CONTAINER_BYTES + VALUE_BYTES) / "{\"a\":1},".length();
    }

    public static long bytesOf(RawLog json) {
        return bytesOf(json, 0);
    }

    /** For a text of which each line may become an event too. */
    public static long bytesOfLines(RawLog text) {
        return bytesOf(text, EVENT_BYTES + CONTAINER_BYTES);
    }

    private static long bytesOf(RawLog json, int perLine) {
        long size = json.length();
        for (int at = json.offset(); at < json.offset() + json.length(); at++) {
            byte mark = json.bytes()[at];
            if (mark == ',') {
                size += VALUE_BYTES;
            } else if (mark == '{' || mark == '[') {
                size += CONTAINER_BYTES;
            } else if (mark == '\n' || mark == '\r') {
                size += perLine;
            }
        }
        return size;
    }
}
