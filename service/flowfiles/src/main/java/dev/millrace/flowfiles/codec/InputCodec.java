package dev.millrace.flowfiles.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Joining;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * How the bytes of a file, an object or a request become events. It is immutable, and makes a reader per stream.
 *
 * @param isJoinable whether its records are lines of text, which {@link #withJoining} can join
 */
public record InputCodec(
        Function<Joining, Decoder> decoders, boolean isJoinable, Joining joining, int limit, Charset charset) {
    public static final String MESSAGE = "message";

    /** A record over this goes to the dead letters, in parts. Parsed, JSON can take thirty times its size. */
    public static final int MAX_RECORD_BYTES = 4 << 20;

    /** The highest that an option may set that limit. */
    public static final int HIGHEST_LIMIT = 256 << 20;

    /** A line under {@code message}. */
    public static final InputCodec NEWLINE = lines(0, null);

    /** An event for each object in a document's arrays. */
    public static final InputCodec JSON = of(() -> new JsonArrayDecoder(null, List.of(), List.of()));

    /** Like {@code ndjson}, but a line that is no JSON object is an event too, under {@code message}. */
    public static final InputCodec JSON_OR_TEXT = of(() -> new JsonLinesDecoder(true, true));

    /** Reads {@code key: {newline | json | ndjson | csv: options}}. Empty if absent or faulty. */
    public static Optional<InputCodec> read(Options options, String key) {
        return options.plugin(
                key,
                Map.of(
                        "newline",
                        InputCodec::newline,
                        "json",
                        InputCodec::json,
                        "ndjson",
                        InputCodec::ndjson,
                        "csv",
                        csv -> of(CsvDecoder.read(csv)),
                        "avro",
                        avro -> unsupported(avro, NEWLINE),
                        "parquet",
                        parquet -> unsupported(parquet, NEWLINE),
                        "event_json",
                        events -> unsupported(events, NEWLINE)));
    }

    public InputCodec withLimit(int recordBytes) {
        return new InputCodec(decoders, isJoinable, joining, recordBytes, charset);
    }

    public InputCodec withCharset(Charset other) {
        return new InputCodec(decoders, isJoinable, joining, limit, other);
    }

    public InputCodec withJoining(Joining other) {
        return new InputCodec(decoders, isJoinable, other, limit, charset);
    }

    /**
     * @param origin names the stream in the reasons of dead letters
     * @param in decompressed, and closed with the reader
     */
    public EventReader reader(String origin, InputStream in, Clock clock) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset actual = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : charset;
        InputStream utf8 = actual.equals(UTF_8)
                ? marked
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(marked, actual))
                        .setCharset(UTF_8)
                        .get();
        return new EventReader(origin, utf8, new ReadAhead(limit, UTF_8), decoders.apply(joining), clock, false);
    }

    /**
     * A reader of a stream that may have more after it has reported its end. Offsets are the stream's own, so the
     * charset must be UTF-8, or ASCII with a byte for each other character.
     */
    public EventReader follower(String origin, InputStream growing, Clock clock) {
        return new EventReader(origin, growing, new ReadAhead(limit, charset), decoders.apply(joining), clock, true);
    }

    /** All that a message in memory holds. */
    public Decoded decode(String origin, byte[] bytes, int length, Clock clock) throws IOException {
        Decoded all = new Decoded(new ArrayList<>(), new ArrayList<>());
        try (EventReader reader = reader(origin, new ByteArrayInputStream(bytes, 0, length), clock)) {
            for (Decoded batch; (batch = reader.next(Integer.MAX_VALUE)) != null; ) {
                all.events().addAll(batch.events());
                all.malformed().addAll(batch.malformed());
            }
        }
        return all;
    }

    static <T> T unsupported(Options codec, T standIn) {
        codec.needless(codec.keys().toArray(String[]::new));
        codec.problem("", "this Data Prepper codec is not supported");
        return standIn;
    }

    private static InputCodec of(Supplier<Decoder> decoders) {
        return new InputCodec(joining -> decoders.get(), false, Joining.NONE, MAX_RECORD_BYTES, UTF_8);
    }

    private static InputCodec lines(int skipped, @Nullable String headerKey) {
        return new InputCodec(
                joining -> new LineDecoder(skipped, headerKey, joining), true, Joining.NONE, MAX_RECORD_BYTES, UTF_8);
    }

    private static InputCodec newline(Options options) {
        return lines(
                options.integer("skip_lines", 0, 0, Integer.MAX_VALUE), options.optionalText("header_destination"));
    }

    private static InputCodec json(Options options) {
        String key = options.optionalText("key_name");
        List<String> included = options.texts("include_keys");
        List<String> asMetadata = options.texts("include_keys_metadata");
        int limit = options.integer("max_event_length", MAX_RECORD_BYTES, 1, Integer.MAX_VALUE);
        return of(() -> new JsonArrayDecoder(key, included, asMetadata)).withLimit(Math.min(limit, HIGHEST_LIMIT));
    }

    private static InputCodec ndjson(Options options) {
        options.needless("extension");
        boolean keepsEmpty = options.flag("include_empty_objects", false);
        return of(() -> new JsonLinesDecoder(keepsEmpty, false));
    }
}
