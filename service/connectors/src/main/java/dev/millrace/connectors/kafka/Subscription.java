package dev.millrace.connectors.kafka;

import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Framing;
import dev.millrace.runtime.Received;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.Uuid;

/** A topic to read: whose it is, and how its records divide into logs. */
public record Subscription(String lane, RecordFormat format) {
    /** Turns a record that has a value into logs. It gives the same logs every time. */
    @FunctionalInterface
    public interface RecordFormat {
        Iterator<RawLog> logs(ConsumerRecord<byte[], byte[]> record, long receivedAt);
    }

    /** A topic that others write. Its records' headers are not trusted, so the shipper's part is configured. */
    public static Subscription outside(String lane, RawLog.Shipper shipper) {
        return new Subscription(
                lane,
                (record, receivedAt) -> Framing.MESSAGE.split(
                        new RawLog(record.value(), 0, record.value().length, shipper, receivedAt)));
    }

    public static Subscription intake(String lane) {
        return new Subscription(lane, IntakeRecord::logs);
    }

    /**
     * A record's logs with their ids and receive time, for every reader alike.
     *
     * @param fallbackTime asked only if the record has no time of its own
     */
    Iterator<Received> logs(Uuid topicId, ConsumerRecord<byte[], byte[]> record, LongSupplier fallbackTime) {
        if (record.value() == null) {
            return Collections.emptyIterator();
        }
        Iterator<RawLog> logs =
                format.logs(record, record.timestamp() > 0 ? record.timestamp() : fallbackTime.getAsLong());
        return new Iterator<>() {
            private int position;

            @Override
            public boolean hasNext() {
                return logs.hasNext();
            }

            @Override
            public Received next() {
                return new Received(LogIds.of(topicId, record.partition(), record.offset(), position++), logs.next());
            }
        };
    }
}
