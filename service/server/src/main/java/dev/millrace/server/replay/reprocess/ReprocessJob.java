package dev.millrace.server.replay.reprocess;

import dev.millrace.connectors.kafka.OffsetRange;
import dev.millrace.server.platform.database.AsJson;
import dev.millrace.server.platform.jobs.Checkpoint;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jdbi.v3.core.mapper.reflect.ColumnName;
import org.jspecify.annotations.Nullable;

/** A reprocessing job, as it is stored. */
public record ReprocessJob(
        String id,
        @ColumnName("organization_id") String organization,
        Status status,
        @ColumnName("request") @AsJson Order order,
        @AsJson Progress progress,
        long step,
        long createdAt,
        long updatedAt)
        implements Checkpoint {
    @Override
    public String key() {
        return id;
    }

    boolean isFinished() {
        return status == Status.CANCELLED || status == Status.DONE;
    }

    /** The names are stored. */
    enum Status {
        QUEUED,
        RUNNING,
        /** It ends once the batch that it may have begun is whole, so that no log is left in two places. */
        CANCELLING,
        CANCELLED,
        DONE
    }

    /**
     * @param from the earliest receive time, included, as is {@code to}
     * @param records how many Kafka records there were to read at the start
     * @param pipelineId the pipeline at whose filters the query is tested too
     */
    record Order(
            String query,
            long from,
            long to,
            boolean ignoreDateWindow,
            String author,
            long records,
            @Nullable String pipelineId) {}

    /**
     * @param left what is still to be read
     * @param failure why the last attempt got no further
     */
    record Progress(
            List<OffsetRange> left,
            Map<String, Long> counts,
            Set<String> warnings,
            @Nullable String failure) {
        Progress(List<OffsetRange> left, Map<String, Long> counts, Set<String> warnings) {
            this(left, counts, warnings, null);
        }

        Progress failing(@Nullable String why) {
            return new Progress(left, counts, warnings, why);
        }

        /** The progress after a batch: {@code rest} is what is left of its partition, and {@code more} are its counts. */
        Progress after(OffsetRange rest, Map<String, Long> more) {
            Map<String, Long> sums = new TreeMap<>(counts);
            more.forEach((name, count) -> sums.merge(name, count, Long::sum));
            List<OffsetRange> spans = left.stream()
                    .map(span -> span.among(List.of(rest)).orElse(span))
                    .filter(span -> span.records() > 0)
                    .toList();
            return new Progress(spans, sums, warnings);
        }

        Progress warning(String warning) {
            Set<String> all = new TreeSet<>(warnings);
            all.add(warning);
            return new Progress(left, counts, all);
        }

        long recordsLeft() {
            return left.stream().mapToLong(OffsetRange::records).sum();
        }
    }
}
