package dev.millrace.connectors.kafka;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.kafka.common.Uuid;

/** A log's id: its topic's id, partition, offset and position in the record, in 40 URL-safe characters. */
public final class LogIds {
    private static final int BYTES = 30;
    private static final char COPY = '~';
    private static final int POSITION_AT = 26;
    private static final int PARTITION_CHARACTERS = 24;

    private LogIds() {}

    /** OpenSearch decodes such an id and indexes the bytes, which ascend within a partition: the fastest order. */
    public static String of(Uuid topic, int partition, long offset, int position) {
        ByteBuffer id = ByteBuffer.allocate(BYTES)
                .putLong(topic.getMostSignificantBits())
                .putLong(topic.getLeastSignificantBits())
                .putShort((short) partition)
                .putLong(offset)
                .putInt(POSITION_AT, position);
        return Base64.getUrlEncoder().encodeToString(id.array());
    }

    /** What searches call the copy of a log that a flow has put into a further index. */
    public static String ofCopy(String id, String index) {
        return id + COPY + index;
    }

    /** The id of the log that this may be a copy of. */
    public static String ofOriginal(String id) {
        int copy = id.indexOf(COPY);
        return copy < 0 ? id : id.substring(0, copy);
    }

    /** The rest of the record from the log that has this id, if that is in the span. */
    static Optional<Span> recordIn(Span span, String id) {
        if (!id.matches("[A-Za-z0-9_-]{40}")) {
            return Optional.empty();
        }
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(id));
        Uuid topic = new Uuid(bytes.getLong(), bytes.getLong());
        int partition = Short.toUnsignedInt(bytes.getShort());
        long offset = bytes.getLong();
        boolean inside = topic.toString().equals(span.topicId())
                && partition == span.partition()
                && offset >= span.offset()
                && offset < span.end();
        return inside ? Optional.of(span.from(offset, bytes.getInt(POSITION_AT)).until(offset + 1)) : Optional.empty();
    }

    /** What the ids of one partition have in common. */
    public static String partitionOf(String id) {
        return id.substring(0, PARTITION_CHARACTERS);
    }

    /** A text that sorts as the logs of a partition do. */
    public static String placeOf(String id) {
        return HexFormat.of().formatHex(Base64.getUrlDecoder().decode(id.substring(PARTITION_CHARACTERS)));
    }
}
