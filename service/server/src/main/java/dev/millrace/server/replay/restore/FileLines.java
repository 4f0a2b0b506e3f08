package dev.millrace.server.replay.restore;

import dev.millrace.connectors.compression.DamagedInputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads a file line by line into one buffer. Of a line that is too long, only that fact is kept. */
final class FileLines {
    static final int MAX_LINE_BYTES = 4 << 20;

    /** A small file can inflate to one endless line, in which a restore could not be cancelled. */
    private static final long GIVE_UP_BYTES = 1L << 30;

    private static final int CHUNK_BYTES = 64 * 1024;

    /** What an instance can come to take. */
    static final long MEMORY_BYTES = MAX_LINE_BYTES + 4L * CHUNK_BYTES;

    private final InputStream in;
    private final byte[] chunk = new byte[CHUNK_BYTES];
    private int position;
    private int filled;
    private byte[] line = new byte[CHUNK_BYTES];
    private long length;
    private long number;

    FileLines(InputStream in) {
        this.in = in;
    }

    /** Moves to the next line, and says whether there is one. If reading fails within a line, that line is not given. */
    boolean next() throws IOException {
        length = 0;
        while (position < filled || refill()) {
            int end = position;
            while (end < filled && chunk[end] != '\n') {
                end++;
            }
            append(end - position);
            position = end + 1;
            if (end < filled) {
                number++;
                return true;
            }
        }
        number += length > 0 ? 1 : 0;
        return length > 0;
    }

    /** Of the present line, from 1. */
    long number() {
        return number;
    }

    boolean isTooLong() {
        return length > MAX_LINE_BYTES;
    }

    boolean isBlank() {
        for (int i = 0; i < length(); i++) {
            if (line[i] != ' ' && line[i] != '\r' && line[i] != '\t') {
                return false;
            }
        }
        return !isTooLong();
    }

    /** The line is in the first {@link #length} of these, until the next one is read. */
    byte[] bytes() {
        return line;
    }

    int length() {
        return (int) Math.min(length, MAX_LINE_BYTES);
    }

    private boolean refill() throws IOException {
        position = 0;
        filled = 0;
        int count = in.read(chunk);
        filled = Math.max(0, count);
        return count >= 0;
    }

    private void append(int count) throws IOException {
        int kept = Math.min(count, MAX_LINE_BYTES - length());
        if (length() + kept > line.length) {
            line = Arrays.copyOf(line, Math.min(MAX_LINE_BYTES, 2 * line.length));
        }
        System.arraycopy(chunk, position, line, length(), kept);
        length += count;
        if (length > GIVE_UP_BYTES) {
            throw new DamagedInputException("Line " + (number + 1) + " has no end", new EOFException());
        }
    }
}
