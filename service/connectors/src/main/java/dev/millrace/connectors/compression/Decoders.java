package dev.millrace.connectors.compression;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Readers that fail on input which they cannot use to its end, where the usual ones would drop the rest in silence. */
public final class Decoders {
    /** zstd allocates its window outside the heap. HTTP's zstd may use at most 8 MB (RFC 9659), as do levels 1 to 19. */
    public static final int SMALL_ZSTD_WINDOW_LOG = 23;

    /** The library's own limit, 128 MB. */
    static final int USUAL_ZSTD_WINDOW_LOG = 27;

    private static final int BUFFER_BYTES = 16 * 1024;
    // Character.isWhitespace would also take 0x1F, with which a gzip member starts.
    private static final String PADDING = "\0 \t\r\n";
    private static final int ZLIB_METHOD_MASK = 0x8F;
    private static final int ZLIB_DEFLATE = 8;
    private static final int ZLIB_CHECK = 31;

    private Decoders() {}

    /** Reads every member. The JDK's reader takes a failure between two members for the end of the data. */
    public static InputStream gzip(BufferedInputStream packed) throws IOException {
        return GzipCompressorInputStream.builder()
                .setInputStream(packed)
                .setDecompressConcatenated(true)
                .setOnMemberEnd(member -> skipPadding(packed))
                .get();
    }

    /** Reads one stream, with or without zlib's header, since clients disagree on that. */
    public static InputStream deflate(BufferedInputStream packed) throws IOException {
        packed.mark(2);
        int method = packed.read();
        boolean zlib =
                (method & ZLIB_METHOD_MASK) == ZLIB_DEFLATE && (method << Byte.SIZE | packed.read()) % ZLIB_CHECK == 0;
        packed.reset();
        return new InflaterInputStream(packed, new Inflater(!zlib), BUFFER_BYTES) {
            private boolean checkedEnd;

            @Override
            protected void fill() throws IOException {
                packed.mark(BUFFER_BYTES);
                super.fill();
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                if (count < 0 && !checkedEnd) {
                    checkedEnd = true;
                    // Goes back to the first byte that the inflater was given and did not use.
                    packed.reset();
                    packed.skipNBytes((long) len - inf.getRemaining());
                    if (!inf.finished() || skipPadding(packed)) {
                        throw new ZipException("there is more data after the end of the stream");
                    }
                }
                return count;
            }

            @Override
            public void close() {
                inf.end();
            }
        };
    }

    /**
     * Reads every frame. The library misses that the last frame is cut short if it arrives in the same read as the end
     * of the frame before it, so the last byte of each read is handed over on its own.
     */
    public static ZstdInputStreamNoFinalizer zstd(InputStream packed) throws IOException {
        return new ZstdInputStreamNoFinalizer(new PushbackInputStream(packed) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                boolean holdsByte = pos < buf.length;
                int count = super.read(into, offset, holdsByte ? Math.min(length, 1) : length);
                if (count > 1) {
                    count--;
                    unread(into[offset + count]);
                }
                return count;
            }
        });
    }

    /** Some senders end their data with zeros or a line end. Returns whether anything else follows. */
    private static boolean skipPadding(InputStream packed) throws IOException {
        int next;
        do {
            packed.mark(1);
            next = packed.read();
        } while (PADDING.indexOf(next) >= 0);
        packed.reset();
        return next >= 0;
    }
}
