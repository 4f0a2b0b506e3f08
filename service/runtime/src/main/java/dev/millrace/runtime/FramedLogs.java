package dev.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.rules.event.RawLog;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Logs that may hold any bytes. Each is stored as its fault and then its bytes, both after their length in four bytes. A
 * log with a fault becomes a reject; the others have an empty one. A negative length begins a note instead, which names
 * the shipper of the logs after it.
 */
public final class FramedLogs extends Lookahead<RawLog> {
    private static final String BETWEEN_NAMES = "\0";
    private static final int NAMES_BEFORE_TAGS = 3;

    private final RawLog whole;
    private final ByteBuffer rest;
    private RawLog.Shipper shipper;

    FramedLogs(RawLog whole) {
        this.whole = whole;
        this.rest = ByteBuffer.wrap(whole.bytes(), whole.offset(), whole.length());
        this.shipper = whole.shipper();
    }

    /** What is written before a log of this length. */
    public static byte[] header(String fault, int length) {
        byte[] text = fault.getBytes(UTF_8);
        return ByteBuffer.allocate(text.length + 2 * Integer.BYTES)
                .putInt(text.length)
                .put(text)
                .putInt(length)
                .array();
    }

    /** What is written before the logs that have this source, service, host and tags. */
    public static byte[] note(RawLog.Shipper shipper) {
        byte[] text = Stream.concat(
                        Stream.of(shipper.source(), shipper.service(), shipper.host()), shipper.tags().stream())
                .map(name -> name == null ? "" : name.replace(BETWEEN_NAMES, " "))
                .collect(Collectors.joining(BETWEEN_NAMES))
                .getBytes(UTF_8);
        return ByteBuffer.allocate(text.length + Integer.BYTES)
                .putInt(-text.length)
                .put(text)
                .array();
    }

    @Override
    @Nullable
    RawLog find() {
        while (rest.hasRemaining()) {
            int textLength = rest.getInt();
            if (textLength < 0) {
                List<String> names = List.of(text(-textLength).split(BETWEEN_NAMES, -1));
                shipper = whole.shipper()
                        .named(names.get(0), names.get(1), names.get(2))
                        .tagged(names.subList(NAMES_BEFORE_TAGS, names.size()));
                continue;
            }
            RawLog.Shipper own = textLength == 0 ? shipper : shipper.withFault(text(textLength));
            int length = rest.getInt();
            int offset = rest.position();
            rest.position(offset + length);
            return new RawLog(whole.bytes(), offset, length, own, whole.receivedAt());
        }
        return null;
    }

    private String text(int length) {
        byte[] bytes = new byte[length];
        rest.get(bytes);
        return new String(bytes, UTF_8);
    }
}
