package dev.millrace.connectors.http;

import dev.millrace.connectors.codec.Compression;
import dev.millrace.connectors.codec.DamagedInputException;
import dev.millrace.runtime.Bytes;
import dev.millrace.runtime.Failures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.eclipse.jetty.http.HttpStatus;

/** Collects one body. It grows with what has arrived, so a slow sender or a false length holds little. */
final class Body {
    private static final int PIECE_BYTES = 16 * 1024;

    private final int limit;
    private final RequestMemory.Claim claim;
    private byte[] bytes = new byte[0];
    private int length;

    Body(int limit, RequestMemory.Claim claim) {
        this.limit = limit;
        this.claim = claim;
    }

    static Refusal tooLarge(int limit) {
        return new Refusal(
                HttpStatus.PAYLOAD_TOO_LARGE_413,
                "The request is over the limit of " + limit + " bytes, uncompressed (max_request_length)");
    }

    void add(ByteBuffer piece) throws Refusal {
        int more = piece.remaining();
        if (more > limit - length) {
            throw tooLarge(limit);
        } else if (more > bytes.length - length) {
            int size = (int) Math.min(limit, Math.max(length + more, 2L * length));
            claim.add(size - bytes.length);
            bytes = Arrays.copyOf(bytes, size);
        }
        piece.get(bytes, length, more);
        length += more;
    }

    /** The mark of each compression has a byte that is no ASCII among its first two. */
    boolean looksCompressed() {
        return length > 1 && (bytes[0] | bytes[1]) < 0 && Bytes.afterByteOrderMark(bytes, 0, length) == 0;
    }

    /** Hands the content over, and keeps none of it. */
    byte[] take(Compression compression) throws IOException {
        byte[] sent = length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
        bytes = new byte[0];
        length = 0;
        if (compression == Compression.NONE) {
            return sent;
        }
        try (InputStream in = compression.decompress(new ByteArrayInputStream(sent))) {
            byte[] piece = new byte[PIECE_BYTES];
            for (int read; (read = in.read(piece)) >= 0; ) {
                add(ByteBuffer.wrap(piece, 0, read));
            }
        } catch (DamagedInputException e) {
            throw new Refusal(HttpStatus.BAD_REQUEST_400, Failures.describe(e));
        }
        return take(Compression.NONE);
    }
}
