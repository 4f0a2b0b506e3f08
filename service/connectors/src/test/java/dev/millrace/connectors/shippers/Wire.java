package dev.millrace.connectors.shippers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.Uncheck;
import org.xerial.snappy.Snappy;

/** Writes what shippers send. */
public final class Wire {
    private Wire() {}

    /** Single quotes stand for double ones. */
    public static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(UTF_8);
    }

    public static byte[] gzip(byte[] bytes) {
        return packed(bytes, GZIPOutputStream::new);
    }

    public static byte[] snappy(byte[] bytes) {
        return Uncheck.get(() -> Snappy.compress(bytes));
    }

    /** A protobuf field that has a length. */
    public static byte[] field(int number, byte[]... parts) {
        return UnknownFieldSet.newBuilder()
                .mergeLengthDelimitedField(number, ByteString.copyFrom(Bytes.concat(parts)))
                .build()
                .toByteArray();
    }

    public static byte[] field(int number, String text) {
        return field(number, text.getBytes(UTF_8));
    }

    public static byte[] lokiEntry(int seconds, int nanos, String line, byte[]... metadata) {
        byte[] time = UnknownFieldSet.newBuilder()
                .mergeVarintField(1, seconds)
                .mergeVarintField(2, nanos)
                .build()
                .toByteArray();
        return field(2, field(1, time), field(2, line), Bytes.concat(metadata));
    }

    public static byte[] firehose(byte[]... records) {
        return json(Stream.of(records)
                .map(record -> "{'data':'" + Base64.getEncoder().encodeToString(record) + "'}")
                .collect(Collectors.joining(",", "{'requestId':'r-1','timestamp':1,'records':[", "]}")));
    }

    public static String counted(String message) {
        return message.getBytes(UTF_8).length + " " + message;
    }

    public static byte[] beatsFrame(char type, int number, byte[]... content) {
        return Bytes.concat(
                ByteBuffer.allocate(6)
                        .put((byte) '2')
                        .put((byte) type)
                        .putInt(number)
                        .array(),
                Bytes.concat(content));
    }

    public static byte[] beatsEvents(String... events) {
        byte[][] frames = new byte[events.length][];
        for (int i = 0; i < events.length; i++) {
            byte[] event = json(events[i]);
            frames[i] = beatsFrame(
                    'J', i + 1, ByteBuffer.allocate(4).putInt(event.length).array(), event);
        }
        return Bytes.concat(frames);
    }

    public static byte[] beatsCompressed(byte[] frames) {
        byte[] packed = packed(frames, DeflaterOutputStream::new);
        return beatsFrame('C', packed.length, packed);
    }

    private static byte[] packed(byte[] bytes, IOFunction<OutputStream, OutputStream> packer) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Uncheck.run(() -> {
            try (OutputStream out = packer.apply(packed)) {
                out.write(bytes);
            }
        });
        return packed.toByteArray();
    }
}
