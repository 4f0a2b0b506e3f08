package dev.millrace.runtime;

import java.io.IOException;
import java.io.InputStream;

/** A stream that does its work on arrays, and reads a single byte as an array of one. */
public abstract class BulkInputStream extends InputStream {
    @Override
    public abstract int read(byte[] into, int offset, int length) throws IOException;

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }
}
