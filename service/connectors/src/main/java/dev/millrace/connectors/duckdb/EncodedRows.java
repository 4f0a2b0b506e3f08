package dev.millrace.connectors.duckdb;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A page of a {@link TableFeed} as it goes to DuckDB, which takes a fraction of the memory of its values. */
public final class EncodedRows extends OutputStream {
    private ByteBuffer bytes;
    private int textAt;

    public EncodedRows(int expectedBytes) {
        bytes = ByteBuffer.allocate(expectedBytes);
    }

    /** Its values follow, in the order of the columns. */
    public void startRow(long copies) {
        number(copies);
    }

    public void number(long value) {
        room(Long.BYTES).putLong(value);
    }

    /** Half a surrogate pair becomes U+FFFD, as it does in OpenSearch. */
    public void text(@Nullable String value) {
        if (value == null) {
            room(Integer.BYTES).putInt(Wire.NULL);
        } else {
            byte[] utf8 = Wire.utf8(value);
            room(Integer.BYTES + utf8.length).putInt(utf8.length).put(utf8);
        }
    }

    /** What is written to this stream until {@link #endText} is the next value, in UTF-8. */
    public void startText() {
        textAt = size();
        room(Integer.BYTES).putInt(0);
    }

    public void endText() {
        bytes.putInt(textAt, size() - textAt - Integer.BYTES);
    }

    public int size() {
        return bytes.position();
    }

    /** The buffer, of which the first {@link #size} bytes are used. */
    public byte[] array() {
        return bytes.array();
    }

    /** Takes back all that was written since the size was this. */
    public void truncate(int size) {
        bytes.position(size);
    }

    @Override
    public void write(int value) {
        room(1).put((byte) value);
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        room(length).put(source, offset, length);
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(bytes.array(), 0, size());
    }

    private ByteBuffer room(int needed) {
        if (bytes.remaining() < needed) {
            int capacity = Math.max(size() + needed, bytes.capacity() + bytes.capacity() / 2);
            bytes = ByteBuffer.wrap(Arrays.copyOf(bytes.array(), capacity)).position(size());
        }
        return bytes;
    }
}
