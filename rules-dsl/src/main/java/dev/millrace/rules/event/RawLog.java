package dev.millrace.rules.event;

import dev.millrace.dates.Epochs;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One log as it arrived, text or JSON, before any rule has seen it.
 *
 * @param bytes a buffer that may hold other logs too; this one is the {@code length} bytes from {@code offset}
 * @param receivedAt epoch milliseconds
 */
@SuppressWarnings("ArrayRecordComponent") // A slice: copying each log out of its buffer would be wasted work.
public record RawLog(byte[] bytes, int offset, int length, Shipper shipper, long receivedAt) {
    /** An older stamp is taken for the date of the event, or for a mistake, and not for time spent waiting in Kafka. */
    private static final long LONGEST_WAIT = Duration.ofDays(14).toMillis();

    /**
     * What the sender said about its logs, apart from their content. A blank name is no name.
     *
     * @param stamp the time that a Kafka producer gave the record, in any unit since 1970; 0 if there is none
     * @param fault why the intake could not read the log, which makes it a reject
     */
    public record Shipper(
            @Nullable String source,
            @Nullable String service,
            @Nullable String host,
            List<String> tags,
            long stamp,
            @Nullable String fault,
            Set<SendingOption> options) {
        public static final Shipper UNKNOWN = new Shipper(null, null, null, List.of());

        public Shipper {
            source = unlessBlank(source);
            service = unlessBlank(service);
            host = unlessBlank(host);
        }

        public Shipper(@Nullable String source, @Nullable String service, @Nullable String host, List<String> tags) {
            this(source, service, host, tags, 0, null, Set.of());
        }

        public Shipper named(@Nullable String otherSource, @Nullable String otherService, @Nullable String otherHost) {
            return new Shipper(otherSource, otherService, otherHost, tags, stamp, fault, options);
        }

        public Shipper tagged(List<String> otherTags) {
            return new Shipper(source, service, host, otherTags, stamp, fault, options);
        }

        public Shipper stamped(long time) {
            return new Shipper(source, service, host, tags, time, fault, options);
        }

        public Shipper withFault(String reason) {
            return new Shipper(source, service, host, tags, stamp, reason, options);
        }

        public Shipper asking(Set<SendingOption> other) {
            return new Shipper(source, service, host, tags, stamp, fault, other);
        }

        public boolean asks(SendingOption option) {
            return options.contains(option);
        }

        private static @Nullable String unlessBlank(@Nullable String name) {
            return name == null || name.isBlank() ? null : name;
        }
    }

    /** When the log left its sender: the shipper's stamp if that can be believed, and otherwise the receive time. */
    public long sentAt() {
        Long stamp = shipper.stamp() > 0 ? Epochs.toMillis(shipper.stamp(), receivedAt) : null;
        return stamp != null && stamp <= receivedAt && stamp >= receivedAt - LONGEST_WAIT ? stamp : receivedAt;
    }

    public RawLog withReceivedAt(long time) {
        return new RawLog(bytes, offset, length, shipper, time);
    }
}
