package dev.millrace.flowfiles.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Null;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.flow.Options;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * How documents become the bytes of a file or an object. It is immutable, and makes an encoder per stream.
 *
 * @param extension of a file's name, without the dot
 */
public record OutputCodec(String extension, IOFunction<OutputStream, Encoder> encoders) {
    /** A compact JSON object on each line. */
    public static final OutputCodec NDJSON = new OutputCodec("ndjson", OutputCodec::jsonLines);

    /** Writes one stream. Closing it writes the stream's end, and closes the stream. */
    public interface Encoder extends Closeable, Flushable {
        void write(Tree document) throws IOException;
    }

    /** Reads {@code key: {ndjson | json | csv | newline: options}}. Empty if absent or faulty. */
    public static Optional<OutputCodec> read(Options options, String key) {
        return options.plugin(
                key,
                Map.of(
                        "ndjson", OutputCodec::ndjson,
                        "json", OutputCodec::json,
                        "csv", OutputCodec::csv,
                        "newline", OutputCodec::newline,
                        "avro", avro -> InputCodec.unsupported(avro, NDJSON),
                        "parquet", parquet -> InputCodec.unsupported(parquet, NDJSON),
                        "event_json", events -> InputCodec.unsupported(events, NDJSON)));
    }

    public Encoder encoder(OutputStream out) throws IOException {
        return encoders.apply(out);
    }

    private static Encoder jsonLines(OutputStream out) throws IOException {
        JsonGenerator json = JsonWriter.generator(out);
        return new Printer<>(json, document -> {
            JsonWriter.write(document, json);
            json.writeRaw('\n');
        });
    }

    private static OutputCodec ndjson(Options options) {
        return new OutputCodec(options.text("extension", NDJSON.extension), NDJSON.encoders);
    }

    private static OutputCodec json(Options options) {
        String key = options.text("key_name", "events");
        return new OutputCodec("json", out -> {
            // Closing the generator closes the array and the object.
            JsonGenerator json = JsonWriter.generator(out);
            json.writeStartObject();
            json.writeArrayFieldStart(key);
            return new Printer<>(json, document -> JsonWriter.write(document, json));
        });
    }

    private static OutputCodec csv(Options options) {
        options.unsupported("header_file_location", "region", "bucket_name", "fileKey");
        List<String> header = options.texts(options.required("header"));
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(options.parsed("delimiter", OutputCodec::delimiter, ','))
                .setRecordSeparator('\n')
                .get();
        return new OutputCodec("csv", out -> {
            Writer text = utf8(out);
            CSVPrinter rows = new CSVPrinter(text, format);
            rows.printRecord(header);
            return new Printer<>(text, document -> {
                for (String name : header) {
                    rows.print(text(document.get(name)));
                }
                rows.println();
            });
        });
    }

    private static char delimiter(String text) {
        if (text.equals("\"")) {
            throw new IllegalArgumentException("must not be the quote");
        }
        return CsvDecoder.character(text);
    }

    /** A document without a message is written as JSON, where Data Prepper would drop it. */
    private static OutputCodec newline(Options options) {
        boolean keepsEmpty = options.flag("include_empty_objects", false);
        return new OutputCodec("txt", out -> {
            Writer text = utf8(out);
            return new Printer<>(text, document -> {
                Object message = document.get(InputCodec.MESSAGE);
                String line = text(message == null && !document.isEmpty() ? document : message);
                if (keepsEmpty || !line.isEmpty()) {
                    text.append(line).append('\n');
                }
            });
        });
    }

    private static String text(@Nullable Object value) {
        if (value == null || value == Null.VALUE) {
            return "";
        }
        return value instanceof String text ? text : JsonWriter.toText(value);
    }

    private static Writer utf8(OutputStream out) {
        return new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    }

    /** Prints each document to a writer or a generator. */
    private record Printer<T extends Closeable & Flushable>(T out, IOConsumer<Tree> printer) implements Encoder {
        @Override
        public void write(Tree document) throws IOException {
            printer.accept(document);
        }

        @Override
        public void flush() throws IOException {
            out.flush();
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
