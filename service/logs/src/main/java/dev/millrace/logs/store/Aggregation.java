package dev.millrace.logs.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to compute over the logs of a search, and for which groups of them.
 *
 * @param zone where the intervals of a time series begin
 */
public record Aggregation(List<Compute> computes, List<Group> groups, ZoneId zone) {
    /** The most groups and points of one answer. OpenSearch's own limit is 65,535. */
    public static final int MAX_BUCKETS = 60_000;

    public static final Duration MAX_TIME = Duration.ofSeconds(30);

    /** Datadog's aggregations. */
    public enum Statistic {
        COUNT(0),
        CARDINALITY(0),
        SUM(0),
        MIN(0),
        MAX(0),
        AVG(0),
        MEDIAN(50),
        PC75(75),
        PC90(90),
        PC95(95),
        PC98(98),
        PC99(99);

        public final int percent;

        Statistic(int percent) {
            this.percent = percent;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        public boolean needsNumbers() {
            return this != COUNT && this != CARDINALITY;
        }
    }

    /** @param of null only to count all logs */
    public record Measure(Statistic statistic, @Nullable Dimension of) {
        public static final Measure COUNT = new Measure(Statistic.COUNT, null);

        /** Tags share a field, so the values of one key can only be counted by listing them. */
        public boolean listsTags() {
            return statistic == Statistic.CARDINALITY && of != null && of.isTag();
        }

        public boolean countsIndexes() {
            return statistic == Statistic.CARDINALITY && of != null && of.isIndex();
        }

        public boolean isPercentile() {
            return statistic.percent > 0;
        }
    }

    /** @param interval the milliseconds between the points of a time series; 0 for one value over the whole range */
    public record Compute(Measure measure, long interval) {}

    /**
     * @param label the group's key in a {@link Bucket}
     * @param sortedBy null to sort by the values themselves
     * @param edges of a histogram's bars, in place of single values; the last bar includes its end
     * @param missing the value for one more group, of the logs that have none
     * @param total the value for one more group, of all logs
     */
    public record Group(
            String label,
            Dimension by,
            int limit,
            @Nullable Measure sortedBy,
            boolean ascending,
            List<Double> edges,
            @Nullable JsonNode missing,
            @Nullable JsonNode total) {
        public int values() {
            return edges.isEmpty() ? limit : edges.size() - 1;
        }
    }

    /** @param values for each compute a number, an array of {@code time} and {@code value}, or a JSON null */
    public record Bucket(ObjectNode by, List<JsonNode> values) {}

    /** Why an answer is not the whole truth. */
    public record Warning(String code, String title, String detail) {}

    /** The buckets, in the order of the groups. */
    public record Result(List<Bucket> buckets, List<Warning> warnings) {}

    /** The most groups and points that the answer can have, over a range of so many milliseconds. */
    public double buckets(long range) {
        double cells = 1;
        for (Group group : groups) {
            cells *= group.values() + (group.missing() == null ? 0 : 1) + (group.total() == null ? 0 : 1);
        }
        double points = computes.stream()
                .filter(compute -> compute.interval() > 0)
                .mapToDouble(compute -> Math.ceil((double) range / compute.interval()) + 1)
                .sum();
        return cells * (1 + points);
    }

    /** @throws TooCostlyException if the answer could have too many buckets, over a range of so many milliseconds */
    public void requireFewBuckets(long range) {
        if (buckets(range) > MAX_BUCKETS) {
            throw new TooCostlyException("The groups times the points of the time series make " + (long) buckets(range)
                    + " buckets, over the limit of " + MAX_BUCKETS
                    + ". Lower the groups' limits, or lengthen the interval");
        }
    }

    public boolean usesIndex() {
        return Stream.concat(groups.stream().map(Group::by), dimensionsOf(measures()))
                .anyMatch(Dimension::isIndex);
    }

    public Stream<Measure> measures() {
        return Stream.concat(
                computes.stream().map(Compute::measure),
                groups.stream().flatMap(group -> Stream.ofNullable(group.sortedBy())));
    }

    public static Stream<Dimension> dimensionsOf(Stream<Measure> measures) {
        return measures.flatMap(measure -> Stream.ofNullable(measure.of())).distinct();
    }
}
