package dev.millrace.rules.event;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One log as it arrived, text or JSON, before any rule has seen it.
 *
 * @param bytes a buffer that may hold other logs too; this one is the {@code length} bytes from {@code offset}
 * @param receivedAt epoch milliseconds
 */
@SuppressWarnings("ArrayRecordComponent") // A slice: copying each log out of its buffer would be wasted work.
public record RawLog(byte[] bytes, int offset, int length, Shipper shipper, long receivedAt) {
    /** What the sender said about its logs, apart from their content. */
    public record Shipper(
            @Nullable String source,
            @Nullable String service,
            @Nullable String host,
            List<String> tags) {
        public static final Shipper UNKNOWN = new Shipper(null, null, null, List.of());
    }
}
