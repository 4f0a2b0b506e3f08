package dev.millrace.connectors.compression;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.TaggedInputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyError;
import org.xerial.snappy.SnappyFramedInputStream;
import org.xerial.snappy.SnappyInputStream;
import org.xerial.snappy.SnappyOutputStream;

/** The values of a {@code compression} option. Read one with {@code options.choice("compression", NONE)}. */
public enum Compression {
    NONE(""),
    GZIP(".gz"),
    ZSTD(".zst"),
    SNAPPY(".snappy"),
    /** By the name's extension: see {@link #forName}. */
    AUTOMATIC("");

    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int MAX_SNAPPY_BLOCK = 32 << 20;
    private static final int FRAMED_SNAPPY_MARK = 0xFF;

    private final String extension;

    Compression(String extension) {
        this.extension = extension;
    }

    /** The ending of a file name, with its dot. It is empty for no compression. */
    public String extension() {
        return extension;
    }

    /** What a file or object of this name is read with. */
    public Compression forName(String name) {
        if (this != AUTOMATIC) {
            return this;
        }
        return switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "gz", "gzip" -> GZIP;
            case "zst", "zstd" -> ZSTD;
            case "snappy", "sz" -> SNAPPY;
            default -> NONE;
        };
    }

    /**
     * Reads every member or frame. A failure of {@code raw} is passed on as it is; data that is cut short or corrupt
     * gives a {@link DamagedInputException}. Either comes only after all that precedes it has been given out.
     */
    public InputStream decompress(InputStream raw) throws IOException {
        return decompress(raw, Decoders.USUAL_ZSTD_WINDOW_LOG);
    }

    /** For data from an organization, which must not choose how much memory a node takes to read it. */
    public InputStream decompressUntrusted(InputStream raw) throws IOException {
        return decompress(raw, Decoders.SMALL_ZSTD_WINDOW_LOG);
    }

    private InputStream decompress(InputStream raw, int zstdWindowLog) throws IOException {
        if (extension.isEmpty()) {
            return raw;
        }
        TaggedInputStream wire = new TaggedInputStream(raw);
        return new ProxyInputStream(
                blamingData(wire, () -> open(new BufferedInputStream(wire, BUFFER_BYTES), zstdWindowLog))) {
            private @Nullable IOException failure;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into) throws IOException {
                return read(into, 0, into.length);
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (failure != null) {
                    throw failure;
                }
                long before = inflated(in);
                try {
                    return blamingData(wire, () -> in.read(into, offset, atOnce(in, length)));
                } catch (IOException e) {
                    failure = e;
                    if (inflated(in) == before) {
                        throw e;
                    }
                    return (int) (inflated(in) - before);
                }
            }
        };
    }

    /** Closing the result ends the data, and closes {@code out}. */
    public OutputStream compress(OutputStream out) throws IOException {
        return switch (this) {
            case NONE, AUTOMATIC -> out;
            case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
            case ZSTD -> new ZstdOutputStreamNoFinalizer(out);
            case SNAPPY -> new SnappyOutputStream(out);
        };
    }

    /** A read of gzip that fails has still put bytes into the buffer, and only this count tells how many. */
    private static long inflated(InputStream in) {
        return in instanceof GzipCompressorInputStream gzip ? gzip.getBytesRead() : 0;
    }

    /** Snappy has no such count, so a read of it stays within one block. */
    private int atOnce(InputStream in, int wanted) throws IOException {
        return this == SNAPPY ? Math.min(wanted, Math.max(1, in.available())) : wanted;
    }

    private InputStream open(BufferedInputStream in, int zstdWindowLog) throws IOException {
        in.mark(1);
        int first = in.read();
        in.reset();
        if (first < 0) {
            return in;
        }
        return switch (this) {
            case NONE, AUTOMATIC -> in;
            case GZIP -> Decoders.gzip(in);
            case ZSTD -> Decoders.zstd(in).setLongMax(zstdWindowLog);
            case SNAPPY ->
                first == FRAMED_SNAPPY_MARK
                        ? new SnappyFramedInputStream(in)
                        : new SnappyInputStream(in, MAX_SNAPPY_BLOCK);
        };
    }

    private <T> T blamingData(TaggedInputStream wire, IOSupplier<T> step) throws IOException {
        try {
            return step.get();
        } catch (IOException | SnappyError e) {
            wire.throwIfCauseOf(e);
            throw new DamagedInputException("Not valid " + name().toLowerCase(Locale.ROOT) + ", or cut short", e);
        }
    }
}
