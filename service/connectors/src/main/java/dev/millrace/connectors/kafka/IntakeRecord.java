package dev.millrace.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.event.SendingOption;
import dev.millrace.runtime.Framing;
import dev.millrace.runtime.Joins;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * One intake request as a Kafka record: the inflated body as the value, the receive time as the timestamp, and the rest
 * in headers. A request that fits one record is so kept whole or not at all.
 *
 * @param joins which lines make one log; stored, so that ids stay the same when the patterns change
 */
public record IntakeRecord(RawLog body, Kind kind, Joins joins) {
    private static final String TOPIC_PREFIX = "millrace.intake.";
    private static final String FORMAT_WITH_OPTIONS = "3";
    private static final Set<String> READABLE_FORMATS = Set.of("1", "2", FORMAT_WITH_OPTIONS, "4");
    private static final String FORMAT_HEADER = "millrace.format";
    private static final String KIND_HEADER = "millrace.kind";
    private static final String SOURCE_HEADER = "millrace.source";
    private static final String SERVICE_HEADER = "millrace.service";
    private static final String HOST_HEADER = "millrace.host";
    private static final String TAGS_HEADER = "millrace.tags";
    private static final String JOINS_HEADER = "millrace.joins";
    private static final String OPTIONS_HEADER = "millrace.options";

    /** What a body holds. The names are stored. */
    public enum Kind {
        LINES(Framing.LINES, "1"),
        JSON(Framing.JSON, "1"),
        FAULTY(Framing.FRAMES, "2"),
        FRAMES(Framing.FRAMES, "4");

        private final Framing framing;
        private final String format;

        /** @param format the first that had this kind, so that nodes of an older release read all that they can */
        Kind(Framing framing, String format) {
            this.framing = framing;
            this.format = format;
        }
    }

    public IntakeRecord(RawLog body, Kind kind) {
        this(body, kind, Joins.NONE);
    }

    public static String topicOf(String organization) {
        return TOPIC_PREFIX + organization;
    }

    static boolean isIntakeTopic(String topic) {
        return topic.startsWith(TOPIC_PREFIX);
    }

    public Iterator<RawLog> logs() {
        return (joins.isEmpty() ? kind.framing : joins).split(body);
    }

    ProducerRecord<byte[], ByteBuffer> toKafka(String organization) {
        ByteBuffer value = ByteBuffer.wrap(body.bytes(), body.offset(), body.length());
        ProducerRecord<byte[], ByteBuffer> record =
                new ProducerRecord<>(topicOf(organization), null, body.receivedAt(), null, value);
        RawLog.Shipper shipper = body.shipper();
        boolean plain = shipper.options().isEmpty();
        put(record.headers(), FORMAT_HEADER, plain || kind == Kind.FRAMES ? kind.format : FORMAT_WITH_OPTIONS);
        put(record.headers(), OPTIONS_HEADER, plain ? null : SendingOption.join(shipper.options()));
        put(record.headers(), KIND_HEADER, kind.name());
        put(record.headers(), SOURCE_HEADER, shipper.source());
        put(record.headers(), SERVICE_HEADER, shipper.service());
        put(record.headers(), HOST_HEADER, shipper.host());
        put(record.headers(), TAGS_HEADER, shipper.tags().isEmpty() ? null : String.join(",", shipper.tags()));
        if (!joins.isEmpty()) {
            record.headers().add(JOINS_HEADER, joins.toBytes());
        }
        return record;
    }

    static Iterator<RawLog> logs(ConsumerRecord<byte[], byte[]> record, long receivedAt) {
        Headers headers = record.headers();
        String tags = get(headers, TAGS_HEADER);
        RawLog.Shipper shipper = new RawLog.Shipper(
                        get(headers, SOURCE_HEADER),
                        get(headers, SERVICE_HEADER),
                        get(headers, HOST_HEADER),
                        tags == null ? List.of() : List.of(tags.split(",")))
                .asking(SendingOption.split(get(headers, OPTIONS_HEADER)));
        RawLog body = new RawLog(record.value(), 0, record.value().length, shipper, receivedAt);
        String format = get(headers, FORMAT_HEADER);
        if (format == null) {
            // Not written by the intake, so it is read as on an outside topic.
            return Framing.MESSAGE.split(body);
        }
        if (!READABLE_FORMATS.contains(format)) {
            throw new IllegalStateException(record.topic() + " holds a record of format " + format
                    + ", written by a newer Millrace; upgrade this node");
        }
        Header stored = headers.lastHeader(JOINS_HEADER);
        Joins joins = stored == null || stored.value() == null ? Joins.NONE : Joins.fromBytes(stored.value());
        return new IntakeRecord(body, Kind.valueOf(Objects.requireNonNull(get(headers, KIND_HEADER))), joins).logs();
    }

    private static void put(Headers headers, String name, @Nullable String value) {
        if (value != null) {
            headers.add(name, value.getBytes(UTF_8));
        }
    }

    private static @Nullable String get(Headers headers, String name) {
        Header header = headers.lastHeader(name);
        return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
    }
}
