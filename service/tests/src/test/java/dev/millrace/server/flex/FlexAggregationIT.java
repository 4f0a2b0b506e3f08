package dev.millrace.server.flex;

import static dev.millrace.server.flex.TestFlex.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.connectors.flex.Tiers;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.FacetField;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.store.Aggregation;
import dev.millrace.logs.store.Aggregation.Compute;
import dev.millrace.logs.store.Aggregation.Group;
import dev.millrace.logs.store.Aggregation.Measure;
import dev.millrace.logs.store.Aggregation.Statistic;
import dev.millrace.logs.store.Dimension;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.Status;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.query.Field;
import dev.millrace.server.testing.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The same logs give the same aggregations in OpenSearch, in Flex files, and spread over both. */
class FlexAggregationIT {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    /** Six hours before the clocks go back in Paris. */
    private static final long START = Instant.parse("2026-10-24T19:00:00Z").toEpochMilli();

    private static final FacetField USER = new FacetField("usr.id", FacetField.Type.STRING);
    private static final FacetField CODE = new FacetField("code", FacetField.Type.INTEGER);
    private static final FacetField TIME = new FacetField("time", FacetField.Type.DOUBLE);
    private static final FacetFields FACETS = new FacetFields(List.of(USER, CODE, TIME));
    private static final List<Dimension> NUMBERS = List.of(Dimension.of(CODE), Dimension.of(TIME));
    private static final List<Dimension> DIMENSIONS = List.of(
            Dimension.of(USER),
            Dimension.of(CODE),
            Dimension.of(TIME),
            Dimension.INDEX,
            Dimension.ofTag("ENV"),
            Dimension.of(Field.Reserved.TAGS),
            Dimension.of(Field.Reserved.STATUS),
            Dimension.of(Field.Reserved.SERVICE));

    private static final TestFlex TIERS = new TestFlex(TestDatabase.H2);
    private static final String STANDARD = TestFlex.newOrganization();
    private static final String FLEX = TestFlex.newOrganization();
    private static final String BOTH = TestFlex.newOrganization();

    private final Random random = new Random(Long.getLong("seed", 1));

    @BeforeAll
    static void write() throws IOException {
        Random random = new Random(1);
        List<Event> events =
                IntStream.range(0, 300).mapToObj(n -> event(random)).toList();
        Tiers flexOnly = TIERS.tiers;
        TIERS.tiers = new Tiers(true, Map.of(), FACETS);
        TIERS.write(STANDARD, logs(events, 0, 300, FACETS));
        TIERS.write(BOTH, logs(events, 0, 150, FACETS));
        TIERS.tiers = flexOnly;
        TIERS.write(FLEX, logs(events, 0, 150, FACETS));
        // These predate the facets.
        TIERS.write(FLEX, logs(events, 150, 300, FacetFields.NONE));
        TIERS.write(BOTH, logs(events, 150, 300, FACETS));
    }

    @AfterAll
    static void stop() throws IOException {
        TIERS.close();
    }

    @Test
    void onRandomAggregations() throws IOException {
        for (int round = 0; round < Integer.getInteger("queries", 40); round++) {
            List<Group> groups = new ArrayList<>();
            IntStream.range(0, random.nextInt(3)).forEach(n -> groups.add(group("g" + n)));
            Aggregation aggregation = new Aggregation(
                    Stream.generate(() -> new Compute(measure(), pick(List.of(0L, 0L, HOUR / 2, 6 * HOUR, 24 * HOUR))))
                            .limit(2)
                            .toList(),
                    groups,
                    pick(List.of(ZoneOffset.UTC, ZoneId.of("Asia/Kathmandu"))));
            String query = pick(List.of("*", "status:error", "-@code:200", "nothing"));

            String expected = answer(STANDARD, query, aggregation);
            assertThat(answer(FLEX, query, aggregation))
                    .as("%s %s", query, aggregation)
                    .isEqualTo(expected);
            assertThat(answer(BOTH, query, aggregation))
                    .as("%s %s", query, aggregation)
                    .isEqualTo(expected);
        }
    }

    @Test
    void onADayOnWhichTheClocksChange() throws IOException {
        for (long interval : List.of(HOUR / 2, HOUR, 24 * HOUR)) {
            Aggregation series = new Aggregation(
                    List.of(new Compute(Measure.COUNT, interval)), List.of(), ZoneId.of("Europe/Paris"));

            assertThat(List.of(answer(FLEX, "*", series), answer(BOTH, "*", series)))
                    .containsOnly(answer(STANDARD, "*", series));
        }
    }

    @Test
    void aPercentileLiesBetweenItsTwoNearestValues() throws IOException {
        String organization = TestFlex.newOrganization();
        TIERS.write(
                organization,
                logs(
                        Stream.of(1L, 1L, 2L, 4L, 10L, 20L)
                                .map(code -> new Event(NOW, new Tree().put("code", code)))
                                .toList(),
                        0,
                        6,
                        FACETS));
        Aggregation percentiles = new Aggregation(
                Stream.of(Statistic.MEDIAN, Statistic.PC90)
                        .map(each -> new Compute(new Measure(each, Dimension.of(CODE)), 0))
                        .toList(),
                List.of(),
                ZoneOffset.UTC);

        assertThat(answer(organization, "*", percentiles)).isEqualTo("{} [3.0, 15.0]");
        assertThat(answer(BOTH, "*", percentiles)).isEqualTo(answer(FLEX, "*", percentiles));
    }

    private static String answer(String organization, String query, Aggregation aggregation) throws IOException {
        Aggregation.Result result = TIERS.store.aggregate(
                TestFlex.request(organization, query, true, 1).between(START, NOW), aggregation, FACETS, Limits.NONE);
        assertThat(result.warnings()).map(Aggregation.Warning::code).doesNotContain("logs_left_out");
        return String.join(
                "\n",
                result.buckets().stream()
                        .map(bucket -> bucket.by() + " " + bucket.values())
                        .toList());
    }

    private Group group(String label) {
        boolean bars = random.nextInt(5) == 0;
        Measure sortedBy = measure();
        // OpenSearch has no fixed place for the groups that lack the measure.
        boolean sortable = !sortedBy.listsTags()
                && !sortedBy.countsIndexes()
                && !List.of(Statistic.MIN, Statistic.MAX, Statistic.AVG).contains(sortedBy.statistic());
        return new Group(
                label,
                pick(bars ? NUMBERS : DIMENSIONS),
                1 + random.nextInt(4),
                bars || !sortable ? null : sortedBy,
                !bars && !sortable && random.nextBoolean() || bars,
                bars ? List.of(1.0, 2.5, 3.0, 300.0, 404.0) : List.of(),
                random.nextBoolean() ? TextNode.valueOf("none") : null,
                random.nextInt(4) == 0 ? TextNode.valueOf("all") : null);
    }

    private Measure measure() {
        Statistic statistic = pick(List.of(
                Statistic.COUNT,
                Statistic.COUNT,
                Statistic.CARDINALITY,
                Statistic.SUM,
                Statistic.MIN,
                Statistic.MAX,
                Statistic.AVG));
        return statistic == Statistic.COUNT && random.nextBoolean()
                ? Measure.COUNT
                : new Measure(statistic, pick(statistic.needsNumbers() ? NUMBERS : DIMENSIONS));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<Outcome> logs(List<Event> events, int from, int to, FacetFields facets) {
        return IntStream.range(from, to)
                .mapToObj(n -> TestFlex.log("id:" + n, n % 3 == 0 ? "cold" : "main", 1, events.get(n), facets))
                .toList();
    }

    private static Event event(Random random) {
        Tree attributes = new Tree();
        List<Object> users = List.of("ann", "Bob", "it's", 7L, List.of("ann", "cy"), new Tree());
        List<Object> codes = List.of(200L, 200L, 404L, "500", 1.9, "none", List.of(200L, 2L));
        if (random.nextInt(5) > 0) {
            Object user = users.get(random.nextInt(users.size()));
            attributes
                    .put(random.nextBoolean() ? "usr.id" : "other", user)
                    .put("usr", new Tree().put(attributes.get("other") == null ? "name" : "id", user));
        }
        if (random.nextInt(5) > 0) {
            attributes.put("code", codes.get(random.nextInt(codes.size()))).put("time", random.nextInt(16) / 4.0);
        }
        Event event = new Event(NOW, attributes);
        event.setTimestamp(START + random.nextInt(40 * (int) HOUR));
        event.setStatus(random.nextBoolean() ? Status.ERROR : Status.INFO);
        event.setService(random.nextInt(4) == 0 ? null : "s" + random.nextInt(5));
        event.setTags(List.of("env:Prod", "env:test", "team:a", "Env:dev", "canary")
                .subList(random.nextInt(3), 2 + random.nextInt(4)));
        return event;
    }
}
