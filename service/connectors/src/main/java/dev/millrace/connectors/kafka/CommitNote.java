package dev.millrace.connectors.kafka;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * The metadata of a committed offset: {@code 1 <topic id> [~<offset>] <offset>@<time>...}.
 *
 * <p>The topic id tells a commit for a deleted topic from one for its successor. The times stand in for records that
 * have none: such a record was received when it was first fetched, and since that is committed before the record is
 * processed, a replay agrees. The offset after a tilde is where the {@linkplain PartitionFeed#contextFrom context} of the
 * uncommitted records begins.
 */
public final class CommitNote {
    private static final String FORMAT = "1";

    /** A broker refuses a note of more than 4,096 characters ({@code offset.metadata.max.bytes}). */
    private static final int MAX_TIMES = 100;

    private final Uuid topicId;
    private final TreeMap<Long, Long> timesBeforeOffset = new TreeMap<>();
    private boolean hasUncommittedTime;
    private long contextFrom = Long.MAX_VALUE;

    CommitNote(Uuid topicId) {
        this.topicId = topicId;
    }

    /** Takes over an earlier commit, and returns the offset to read from. One without a note was set by hand. */
    long resume(@Nullable OffsetAndMetadata commit) {
        if (commit == null) {
            return 0;
        }
        List<String> parts = List.of(commit.metadata().split(" "));
        if (parts.size() < 2 || !parts.get(0).equals(FORMAT)) {
            return commit.offset();
        }
        if (!parts.get(1).equals(topicId.toString())) {
            return 0;
        }
        for (String part : parts.subList(2, parts.size())) {
            int at = part.indexOf('@');
            if (at < 0) {
                contextFrom = Long.parseLong(part.substring(1));
            } else {
                timesBeforeOffset.put(Long.valueOf(part.substring(0, at)), Long.valueOf(part.substring(at + 1)));
            }
        }
        return commit.offset();
    }

    /** Where the commit that was resumed has its context, or a greater offset than any. */
    public long contextFrom() {
        return contextFrom;
    }

    Uuid topicId() {
        return topicId;
    }

    /** The receive time of a record that has none of its own. */
    long receivedAt(ConsumerRecord<?, ?> record, long fetchedUntil, long now) {
        Map.Entry<Long, Long> known = timesBeforeOffset.higherEntry(record.offset());
        if (known != null) {
            return known.getValue();
        }
        // Extending a time that is not yet committed keeps the note short.
        boolean extended = hasUncommittedTime || timesBeforeOffset.size() >= MAX_TIMES;
        long time = extended ? timesBeforeOffset.pollLastEntry().getValue() : now;
        timesBeforeOffset.put(fetchedUntil, time);
        hasUncommittedTime = true;
        return time;
    }

    boolean hasUncommittedTime() {
        return hasUncommittedTime;
    }

    OffsetAndMetadata commitAt(long offset, long context) {
        StringBuilder note = new StringBuilder(FORMAT + " " + topicId + (context < offset ? " ~" + context : ""));
        timesBeforeOffset.tailMap(offset, false).forEach((before, time) -> note.append(" " + before + "@" + time));
        return new OffsetAndMetadata(offset, note.toString());
    }

    void committed(long offset) {
        timesBeforeOffset.headMap(offset, true).clear();
        hasUncommittedTime = false;
    }
}
