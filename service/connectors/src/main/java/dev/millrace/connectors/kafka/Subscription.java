package dev.millrace.connectors.kafka;

import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Framing;
import java.util.Iterator;
import org.apache.kafka.clients.consumer.ConsumerRecord;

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
}
