package dev.millrace.connectors.http;

import dev.millrace.connectors.compression.Decoders;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** The values of {@code Content-Encoding} that every HTTP input takes. */
public enum ContentEncoding {
    IDENTITY,
    GZIP,
    DEFLATE,
    ZSTD;

    private static final int BUFFER_BYTES = 16 * 1024;

    /** Some of Loki's clients name their body's snappy block here, which the protocol's decoder inflates. */
    public static ContentEncoding of(RequestHead head) throws Refusal {
        String header = head.header("Content-Encoding");
        boolean isLokis = "snappy".equalsIgnoreCase(header) && head.path().startsWith("/loki/");
        return of(isLokis ? null : header);
    }

    /** @param header null if the request has none */
    public static ContentEncoding of(@Nullable String header) throws Refusal {
        return switch (header == null ? "" : header.strip().toLowerCase(Locale.ROOT)) {
            case "", "identity" -> IDENTITY;
            case "gzip", "x-gzip" -> GZIP;
            case "deflate" -> DEFLATE;
            case "zstd" -> ZSTD;
            default ->
                throw new Refusal(
                        HttpStatus.UNSUPPORTED_MEDIA_TYPE_415,
                        "Content-Encoding must be gzip, deflate, zstd or identity");
        };
    }

    InputStream decode(InputStream body) throws IOException {
        return switch (this) {
            case IDENTITY -> body;
            case GZIP -> Decoders.gzip(new BufferedInputStream(body, BUFFER_BYTES));
            case DEFLATE -> Decoders.deflate(new BufferedInputStream(body, BUFFER_BYTES));
            case ZSTD -> Decoders.zstd(body).setLongMax(Decoders.SMALL_ZSTD_WINDOW_LOG);
        };
    }
}
