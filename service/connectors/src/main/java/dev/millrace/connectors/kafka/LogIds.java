package dev.millrace.connectors.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Optional;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/**
 * A log's id: its offset, 80 bits of its topic's id, its partition and its position in the record, in 32 URL-safe
 * characters. Within a partition, ids ascend both as text, which orders the logs of one millisecond, and as the Base64
 * that OpenSearch decodes them from. The offset is first, because OpenSearch looks for each id in every segment, and
 * gives up at the first byte that is new there.
 */
public final class LogIds {

    private static final int PARTITION_BYTES = 12;
    private static final int PARTITION_AT = 10;
    private static final int POSITION_AT = 26;
    private static final int LENGTH = 32;

    /** Ids use only letters as digits, because those sort alike as text and when OpenSearch reads the id as Base64. */
    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";

    private static final int DIGIT_BITS = 5;

    private LogIds() {}

    /** @param offset below 2^50, which a million records a second reach in 35 years */
    public static String of(Uuid topic, int partition, long offset, int position) {
        byte[] id = new byte[LENGTH];
        put(offset, id, 0, PARTITION_AT);
        System.arraycopy(partitionOf(topic, partition), 0, id, PARTITION_AT, POSITION_AT - PARTITION_AT);
        put(position, id, POSITION_AT, LENGTH);
        return new String(id, ISO_8859_1);
    }

    /** Without an id, the logs of two topics, or of a topic and its successor, would overwrite each other. */
    static void requireTopicId(String topic, @Nullable Uuid id) {
        if (id == null || id.equals(Uuid.ZERO_UUID)) {
            throw new UnsupportedVersionException("The brokers give no id for the topic " + topic
                    + ". Millrace needs Kafka 2.8 or newer, with an inter.broker.protocol.version of at least 2.8");
        }
    }

    /** The rest of the record from the log that has this id, if that is in the span. */
    static Optional<OffsetRange> recordIn(OffsetRange span, String id) {
        String partition = new String(partitionOf(Uuid.fromString(span.topicId()), span.partition()), ISO_8859_1);
        if (id.length() != LENGTH
                || !partitionOf(id).equals(partition)
                || !placeOf(id).matches("[A-Za-f]+")) {
            return Optional.empty();
        }
        long offset = number(id, 0, PARTITION_AT);
        int position = (int) number(id, POSITION_AT, LENGTH);
        boolean inside = offset >= span.offset() && offset < span.end();
        return inside ? Optional.of(span.from(offset, position).until(offset + 1)) : Optional.empty();
    }

    /** Ids that are not from Kafka have a colon. */
    public static boolean isOne(String id) {
        return id.length() == LENGTH && id.indexOf(':') < 0;
    }

    /** What the ids of one partition have in common. */
    public static String partitionOf(String id) {
        return id.substring(PARTITION_AT, POSITION_AT);
    }

    /** The offset and the position. */
    private static String placeOf(String id) {
        return id.substring(0, PARTITION_AT) + id.substring(POSITION_AT);
    }

    private static byte[] partitionOf(Uuid topic, int partition) {
        ByteBuffer bytes = ByteBuffer.allocate(PARTITION_BYTES)
                .putShort((short) (topic.getMostSignificantBits() >>> Long.SIZE - Short.SIZE))
                .putLong(topic.getLeastSignificantBits())
                .putShort((short) partition);
        return Base64.getUrlEncoder().encode(bytes.array());
    }

    private static void put(long number, byte[] id, int from, int to) {
        long rest = number;
        for (int at = to - 1; at >= from; at--) {
            id[at] = (byte) DIGITS.charAt((int) rest & DIGITS.length() - 1);
            rest >>>= DIGIT_BITS;
        }
    }

    private static long number(String id, int from, int to) {
        long number = 0;
        for (int at = from; at < to; at++) {
            number = number << DIGIT_BITS | DIGITS.indexOf(id.charAt(at));
        }
        return number;
    }
}
