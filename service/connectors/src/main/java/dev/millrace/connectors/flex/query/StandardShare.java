package dev.millrace.connectors.flex.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.millrace.logs.store.Aggregation;
import dev.millrace.logs.store.Aggregation.Bucket;
import dev.millrace.logs.store.Aggregation.Compute;
import dev.millrace.logs.store.Aggregation.Group;
import dev.millrace.logs.store.Aggregation.Measure;
import dev.millrace.logs.store.Aggregation.Statistic;
import dev.millrace.logs.store.Dimension;
import dev.millrace.logs.store.TooCostlyException;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * The standard tier's part of an aggregation over both tiers. Its own top groups and percentiles could not be added to
 * the files', so it is asked for all of its groups, and for sums or counts of values.
 */
public final class StandardShare {
    /** OpenSearch refuses so many, unless it is told otherwise. */
    private static final int TOO_MANY_GROUPS = 65_536;

    private final IOFunction<Aggregation, Aggregation.Result> store;
    private final ZoneId zone;
    private final Set<Aggregation.Warning> warnings = new LinkedHashSet<>();
    private final boolean empty;

    /**
     * @param store aggregates the logs of the search in the standard tier
     * @param wanted whether that tier is read at all
     */
    public StandardShare(IOFunction<Aggregation, Aggregation.Result> store, boolean wanted, ZoneId zone)
            throws IOException {
        this.store = store;
        this.zone = zone;
        this.empty = !wanted
                || store.apply(new Aggregation(List.of(new Compute(Measure.COUNT, 0)), List.of(), zone))
                                .buckets()
                                .get(0)
                                .values()
                                .get(0)
                                .asLong()
                        == 0;
    }

    public boolean isEmpty() {
        return empty;
    }

    List<Aggregation.Warning> warnings() {
        return List.copyOf(warnings);
    }

    /** Rows of the groups' keys and then the columns of {@link PartialResults}, as text. */
    List<List<@Nullable String>> rows(List<Group> groups, long interval, Measure measure) throws IOException {
        List<Group> all = new ArrayList<>();
        groups.forEach(group -> all.add(everyValue(all.size(), group.by(), group.edges())));
        List<Measure> measures = new ArrayList<>(List.of(Measure.COUNT));
        if (PartialResults.needsValues(measure)) {
            all.add(everyValue(all.size(), Objects.requireNonNull(measure.of()), List.of()));
        } else if (measure.of() != null) {
            Stream.of(Statistic.COUNT, Statistic.AVG, Statistic.SUM, Statistic.MIN, Statistic.MAX)
                    .filter(statistic ->
                            statistic == Statistic.COUNT || measure.statistic().needsNumbers())
                    .forEach(statistic -> measures.add(new Measure(statistic, measure.of())));
        }
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (Bucket bucket : ask(new Aggregation(
                measures.stream().map(each -> new Compute(each, interval)).toList(), all, zone))) {
            List<@Nullable String> keys = new ArrayList<>();
            all.forEach(group -> keys.add(textOf(bucket.by().path(group.label()))));
            if (!PartialResults.needsValues(measure)) {
                keys.add(null);
            }
            List<Map<Long, JsonNode>> points =
                    bucket.values().stream().map(StandardShare::byTime).toList();
            for (long time : points.get(0).keySet()) {
                List<JsonNode> values = points.stream()
                        .map(each -> each.getOrDefault(time, NullNode.instance))
                        .toList();
                if (values.get(0).asLong() > 0) {
                    boolean lacksValue = PartialResults.needsValues(measure) && keys.get(groups.size()) == null;
                    rows.add(row(keys, time, lacksValue ? List.of(IntNode.valueOf(0)) : values));
                }
            }
        }
        return rows;
    }

    private List<Bucket> ask(Aggregation aggregation) throws IOException {
        String remedy =
                "An aggregation over both tiers needs every group of the standard tier, and every distinct value for a"
                        + " percentile or a cardinality. Narrow it, or name one storage_tier";
        Aggregation.Result result;
        try {
            result = store.apply(aggregation);
        } catch (TooCostlyException e) {
            throw new TooCostlyException(e.getMessage() + ". " + remedy);
        }
        if (result.buckets().size() >= TOO_MANY_GROUPS) {
            throw new TooCostlyException("There are " + TOO_MANY_GROUPS + " groups or more. " + remedy);
        }
        warnings.addAll(result.warnings());
        return result.buckets();
    }

    /** @param values the count of logs, and perhaps that of those with the measure, then its mean, sum, least and most */
    private static List<@Nullable String> row(List<@Nullable String> keys, long time, List<JsonNode> values) {
        List<@Nullable String> row = new ArrayList<>(keys);
        row.add(Long.toString(time));
        boolean measured = values.size() > 2;
        // A log may have several values, and only the mean tells how many there are.
        long count = measured && values.get(2).asDouble() != 0
                ? Math.round(values.get(3).asDouble() / values.get(2).asDouble())
                : values.get(Math.min(1, values.size() - 1)).asLong();
        row.add(Long.toString(count));
        for (int at = 3; at < 6; at++) {
            row.add(measured ? textOf(values.get(at)) : null);
        }
        return row;
    }

    private static Group everyValue(int number, Dimension by, List<Double> edges) {
        return new Group("g" + number, by, TOO_MANY_GROUPS, null, true, edges, NullNode.instance, null);
    }

    private static Map<Long, JsonNode> byTime(JsonNode value) {
        if (!value.isArray()) {
            return Map.of(0L, value);
        }
        Map<Long, JsonNode> points = new HashMap<>();
        value.forEach(
                point -> points.put(Instant.parse(point.path("time").asText()).toEpochMilli(), point.path("value")));
        return points;
    }

    private static @Nullable String textOf(JsonNode value) {
        return value.isNull() ? null : value.asText();
    }
}
