package dev.millrace.connectors.flex.query;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.duckdb.Literals;
import dev.millrace.connectors.flex.files.FileScan;
import dev.millrace.logs.store.Aggregation;
import dev.millrace.logs.store.Aggregation.Group;
import dev.millrace.logs.store.Aggregation.Measure;
import dev.millrace.logs.store.Aggregation.Statistic;
import dev.millrace.logs.store.Dimension;
import dev.millrace.logs.store.LogSearch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the logs of an aggregation once, into a table, and writes queries of the parts that its results are added up from.
 * A part has the keys {@code k0}, {@code k1} and so on, a {@code value} if {@link #needsValues}, its {@code time}, the
 * count {@code n} of its logs or values, and their {@code total}, {@code least} and {@code most}.
 */
final class PartialResults {
    private final FileScan scan;
    private final StandardShare standard;
    private final TimeBuckets buckets;
    private final Map<Dimension, DimensionColumns> dimensions = new LinkedHashMap<>();
    private final long logs;

    PartialResults(FileScan scan, LogSearch.Request search, Aggregation aggregation, StandardShare standard)
            throws IOException {
        this.scan = scan;
        this.standard = standard;
        this.buckets = new TimeBuckets(aggregation.zone(), search.from(), search.to());
        Stream.concat(aggregation.groups().stream().map(Group::by), Aggregation.dimensionsOf(aggregation.measures()))
                .distinct()
                .forEach(each -> dimensions.put(each, new DimensionColumns(scan.session(), each, dimensions.size())));
        List<Long> intervals = aggregation.computes().stream()
                .map(Aggregation.Compute::interval)
                .filter(interval -> interval > 0)
                .toList();
        String time = intervals.isEmpty()
                ? "0::BIGINT"
                : TimeBuckets.roundedDown("epoch_ms(timestamp)", buckets.grainFor(intervals));
        String selected = scan.select(
                part -> time + " AS millis"
                        + dimensions.values().stream()
                                .map(each -> ", " + each.from(part))
                                .collect(Collectors.joining()),
                new Selection(scan.session(), search.query(), search.from(), search.to()));
        // Hardly two logs have the same measure, so counting equal rows together would only cost time.
        boolean measured =
                aggregation.measures().anyMatch(measure -> measure.statistic().needsNumbers());
        scan.session()
                .execute("SET preserve_insertion_order = false; CREATE TEMPORARY TABLE logs AS SELECT *, "
                        + (measured ? "1" : "count(*)") + " AS copies FROM (" + selected + ")"
                        + (measured ? "" : " GROUP BY ALL")
                        + "; SET preserve_insertion_order = true");
        JsonNode counts = scan.session()
                .value("SELECT [coalesce(sum(copies), 0)"
                        + dimensions.values().stream()
                                .map(each -> ", " + each.countOfJson())
                                .collect(Collectors.joining())
                        + "] FROM logs");
        logs = counts.path(0).asLong();
        int at = 1;
        for (DimensionColumns each : dimensions.values()) {
            each.setHasJson(counts.path(at++).asLong() > 0);
        }
    }

    /** Whether a measure can be computed only from the distinct values. */
    static boolean needsValues(Measure measure) {
        return measure.isPercentile() || measure.statistic() == Statistic.CARDINALITY;
    }

    /** How many logs the files have for the search. */
    long logs() {
        return logs;
    }

    /** @param interval 0 for the whole range, whose {@code time} is then 0 */
    String select(List<Group> groups, long interval, Measure measure) throws IOException {
        String rows = "logs";
        List<String> columns = new ArrayList<>();
        List<String> fed = new ArrayList<>();
        for (Group group : groups) {
            String key = "k" + columns.size();
            rows = "(SELECT *, " + columnsOf(group.by()).eachKey(value -> keyOf(group, value)) + " AS " + key + " FROM "
                    + rows + ")";
            columns.add(key);
            fed.add(group.edges().isEmpty() ? columnsOf(group.by()).type() : "DOUBLE");
        }
        Dimension of = measure.of();
        String count = "copies";
        if (of != null && measure.statistic() == Statistic.COUNT) {
            count = "if(" + columnsOf(of).isPresent() + ", copies, 0)";
        } else if (of != null) {
            rows = "(SELECT *, " + columnsOf(of).eachValue() + " AS v FROM " + rows + ")";
            count = "if(v IS NULL, 0, copies)";
        }
        fed.add(of != null && needsValues(measure) ? columnsOf(of).type() : "VARCHAR");
        columns.add(needsValues(measure) ? "v AS value" : "NULL::VARCHAR AS value");
        String number = measure.statistic().needsNumbers() && !needsValues(measure) ? "v::DOUBLE" : "NULL::DOUBLE";
        columns.addAll(List.of(
                (interval == 0 ? "0::BIGINT" : buckets.startOf("millis", interval)) + " AS time",
                count + "::BIGINT AS n",
                number + " * copies AS total",
                number + " AS least",
                number + " AS most"));
        fed.addAll(List.of("BIGINT", "BIGINT", "DOUBLE", "DOUBLE", "DOUBLE"));
        String ofFiles = "SELECT " + String.join(", ", columns) + " FROM " + rows;
        if (standard.isEmpty()) {
            return ofFiles;
        }
        List<String> casts = new ArrayList<>();
        fed.forEach(type -> casts.add("c" + casts.size() + "::" + type));
        return ofFiles + " UNION ALL SELECT " + String.join(", ", casts) + " FROM "
                + scan.table(fed.size(), standard.rows(groups, interval, measure));
    }

    private DimensionColumns columnsOf(Dimension dimension) {
        return Objects.requireNonNull(dimensions.get(dimension));
    }

    /** For a histogram, the start of the value's bar. One that is in no bar gets NaN, since NULL means a missing value. */
    private static String keyOf(Group group, String value) {
        List<Double> edges = group.edges();
        if (edges.isEmpty()) {
            return value;
        }
        StringBuilder bars = new StringBuilder("CASE WHEN " + value + " IS NULL THEN NULL WHEN " + value + " > "
                + Literals.number(edges.get(edges.size() - 1)) + " THEN " + Literals.number(Double.NaN));
        for (int bar = edges.size() - 2; bar >= 0; bar--) {
            String start = Literals.number(edges.get(bar));
            bars.append(" WHEN ")
                    .append(value)
                    .append(" >= ")
                    .append(start)
                    .append(" THEN ")
                    .append(start);
        }
        return bars + " ELSE " + Literals.number(Double.NaN) + " END";
    }
}
