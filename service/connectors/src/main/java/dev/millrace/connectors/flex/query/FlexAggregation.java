package dev.millrace.connectors.flex.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import dev.millrace.connectors.flex.files.FileScan;
import dev.millrace.dates.IsoDates;
import dev.millrace.logs.store.Aggregation;
import dev.millrace.logs.store.Aggregation.Bucket;
import dev.millrace.logs.store.Aggregation.Compute;
import dev.millrace.logs.store.Aggregation.Group;
import dev.millrace.logs.store.Aggregation.Measure;
import dev.millrace.logs.store.LogSearch;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An aggregation over Flex files, and over the standard tier's share of the same search. Every result is exact. */
public final class FlexAggregation {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    /** The memory of a row of results, besides its keys' text. */
    private static final int ROW_BYTES = 400;

    /** The buckets below some groups' keys. */
    private interface Level {
        void addBuckets(List<JsonNode> keys, ObjectNode by, List<Bucket> buckets);
    }

    private final FileScan scan;
    private final Aggregation aggregation;
    private final StandardShare standard;
    private final PartialResults parts;
    private final ReadMemory memory;
    private int tables;

    public FlexAggregation(
            FileScan scan, LogSearch.Request search, Aggregation aggregation, StandardShare standard, ReadMemory memory)
            throws IOException {
        this.scan = scan;
        this.aggregation = aggregation;
        this.standard = standard;
        this.memory = memory;
        this.parts = new PartialResults(scan, search, aggregation, standard);
    }

    /** Whether the files have any log for the search. */
    public boolean hasLogs() {
        return parts.logs() > 0;
    }

    public Aggregation.Result result() throws IOException {
        List<Bucket> buckets = new ArrayList<>();
        level(0, List.of(), "").addBuckets(List.of(), JSON.objectNode(), buckets);
        return new Aggregation.Result(buckets, standard.warnings());
    }

    /**
     * @param outer the groups before this depth that divide the logs. One whose total is being computed does not
     * @param chosen the table of their keys that are in the answer
     */
    private Level level(int depth, List<Group> outer, String chosen) throws IOException {
        if (depth == aggregation.groups().size()) {
            return computes(outer, chosen);
        }
        Group group = aggregation.groups().get(depth);
        List<Group> groups = with(outer, group);
        String table = "chosen" + tables++;
        scan.session().execute("CREATE TEMPORARY TABLE " + table + " AS " + ranking(groups, chosen));
        String key = "k" + outer.size();
        ListMultimap<List<JsonNode>, JsonNode> keysUnder = byKeys(
                "SELECT " + keys(outer.size()) + key + " FROM " + table + " ORDER BY " + key + " IS NULL, place",
                outer.size(),
                key);
        Level inner = level(depth + 1, groups, table);
        Level total = group.total() == null ? null : level(depth + 1, outer, chosen);
        return (keys, by, buckets) -> {
            for (JsonNode own : withEveryBar(
                    group,
                    keysUnder.get(keys).stream().map(row -> row.path(key)).toList())) {
                inner.addBuckets(
                        with(keys, own),
                        by.deepCopy().set(group.label(), own.isNull() ? group.missing() : own),
                        buckets);
            }
            if (total != null) {
                total.addBuckets(keys, by.deepCopy().set(group.label(), group.total()), buckets);
            }
        };
    }

    /** The last group's keys that are in the answer, each with its {@code place}. Those that tie are in alphabetical order. */
    private String ranking(List<Group> groups, String chosen) throws IOException {
        Group group = groups.get(groups.size() - 1);
        String key = "k" + (groups.size() - 1);
        String direction = group.ascending() ? " ASC" : " DESC";
        String order = group.sortedBy() == null ? key + direction : "result" + direction + " NULLS LAST, " + key;
        String wanted = group.edges().isEmpty() ? "place <= " + group.limit() : "NOT isnan(" + key + ")";
        return "SELECT " + keys(groups.size()) + " row_number() OVER (PARTITION BY " + keys(groups.size() - 1) + key
                + " IS NULL ORDER BY "
                + order + ") AS place FROM ("
                + results(
                        groups,
                        groups.size() - 1,
                        chosen,
                        0,
                        Objects.requireNonNullElse(group.sortedBy(), Measure.COUNT))
                + ") QUALIFY if(" + key + " IS NULL, " + (group.missing() != null) + ", " + wanted + ")";
    }

    private Level computes(List<Group> groups, String chosen) throws IOException {
        List<ListMultimap<List<JsonNode>, JsonNode>> results = new ArrayList<>();
        for (Compute compute : aggregation.computes()) {
            String all = results(groups, groups.size(), chosen, compute.interval(), compute.measure());
            // A series leaves out the points that have no number, and a single result says that it has none.
            String finite = compute.interval() > 0
                    ? "FROM (" + all + ") WHERE isfinite(result) ORDER BY time"
                    : "SELECT * REPLACE (if(isfinite(result), result, NULL) AS result) FROM (" + all + ")";
            results.add(byKeys(finite, groups.size(), "time", "result"));
        }
        return (keys, by, buckets) -> buckets.add(new Bucket(
                by,
                IntStream.range(0, results.size())
                        .mapToObj(at -> valueOf(
                                aggregation.computes().get(at), results.get(at).get(keys)))
                        .toList()));
    }

    /** A query of the keys, the {@code time} and the measure's {@code result}, for those whose first keys are chosen. */
    private String results(List<Group> groups, int chosenKeys, String chosen, long interval, Measure measure)
            throws IOException {
        String rows = "(" + parts.select(groups, interval, measure) + ") parts";
        if (chosenKeys > 0) {
            rows += IntStream.range(0, chosenKeys)
                    .mapToObj(at -> "parts.k" + at + " IS NOT DISTINCT FROM " + chosen + ".k" + at)
                    .collect(Collectors.joining(" AND ", " SEMI JOIN " + chosen + " ON ", ""));
        }
        String cell = keys(groups.size()) + "time";
        String result = switch (measure.statistic()) {
            case COUNT -> "sum(n)::BIGINT";
            case CARDINALITY -> "count(DISTINCT value)";
            case SUM -> "coalesce(sum(total), 0)";
            case AVG -> "sum(total) / sum(n)";
            case MIN -> "min(least)";
            case MAX -> "max(most)";
            default -> {
                // Each distinct value takes up a run of places. A percentile between two places lies between their
                // values.
                rows = "(SELECT *, sum(n) OVER (PARTITION BY " + cell
                        + " ORDER BY value) AS passed, (sum(n) OVER (PARTITION BY "
                        + cell + ") - 1) * " + measure.statistic().percent + " / 100 AS place FROM (SELECT " + cell
                        + ", value::DOUBLE AS value, sum(n)::BIGINT AS n FROM " + rows + " GROUP BY ALL))";
                String below = "min(value) FILTER (passed > floor(place))";
                yield below + " + (min(value) FILTER (passed > ceil(place)) - " + below
                        + ") * max(place - floor(place))";
            }
        };
        return "SELECT " + cell + ", " + result + " AS result FROM " + rows + " GROUP BY " + cell;
    }

    /** Runs a query whose first columns are keys. */
    private ListMultimap<List<JsonNode>, JsonNode> byKeys(String sql, int keys, String... others) throws IOException {
        List<String> names = new ArrayList<>(
                IntStream.range(0, keys).mapToObj(at -> "k" + at).toList());
        names.addAll(List.of(others));
        ListMultimap<List<JsonNode>, JsonNode> rows = ArrayListMultimap.create();
        scan.forEachRow(sql, names, row -> {
            memory.reserve(ROW_BYTES
                    + row.valueStream()
                            .mapToLong(value -> 2L * value.asText().length())
                            .sum());
            rows.put(names.subList(0, keys).stream().map(row::path).toList(), row);
        });
        return rows;
    }

    private static JsonNode valueOf(Compute compute, List<JsonNode> rows) {
        if (compute.interval() > 0) {
            ArrayNode points = JSON.arrayNode();
            rows.forEach(row -> points.addObject()
                    .put("time", IsoDates.format(row.path("time").asLong()))
                    .set("value", row.path("result")));
            return points;
        }
        if (!rows.isEmpty()) {
            return rows.get(0).path("result");
        }
        return switch (compute.measure().statistic()) {
            case COUNT, CARDINALITY -> JSON.numberNode(0L);
            case SUM -> JSON.numberNode(0.0);
            default -> JSON.nullNode();
        };
    }

    /** A histogram also lists its bars that have no logs. */
    private static List<JsonNode> withEveryBar(Group group, List<JsonNode> keys) {
        if (group.edges().isEmpty()) {
            return keys;
        }
        List<JsonNode> bars = new ArrayList<>();
        group.edges().subList(0, group.values()).forEach(start -> bars.add(JSON.numberNode(start)));
        keys.stream().filter(JsonNode::isNull).forEach(bars::add);
        return bars;
    }

    /** The first so many keys' columns, each followed by a comma. */
    private static String keys(int count) {
        return IntStream.range(0, count).mapToObj(at -> "k" + at + ", ").collect(Collectors.joining());
    }

    private static <T> List<T> with(List<T> list, T last) {
        return ImmutableList.<T>builder().addAll(list).add(last).build();
    }
}
