package dev.millrace.rules.limits;

import static dev.millrace.rules.Rules.grok;
import static dev.millrace.rules.Rules.json;
import static dev.millrace.rules.Rules.log;
import static dev.millrace.rules.Rules.pipeline;
import static dev.millrace.rules.Rules.rules;
import static dev.millrace.rules.Rules.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.Rules;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.EventWriter;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.processor.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventLimitsTest {
    private static final long HOUR = 3_600_000;
    private static final EventLimits DEFAULTS = new EventLimits(Limits.DEFAULTS);

    @Test
    void aSharedTreeIsFlaggedAsAnOwnOneIs() {
        Set<List<String>> outcomes = new HashSet<>();
        for (int seed = 0; seed < 300; seed++) {
            Event own = new Event(
                    0, new Tree().put("a", nearLimits(new Random(seed))).put("b", 1L));
            Event shared = new Event(
                    0,
                    new Tree().put("a", nearLimits(new Random(seed)).freeze()).put("b", 1L));

            DEFAULTS.apply(own, 0);
            DEFAULTS.apply(shared, 0);

            assertThat(shared.flags()).isEqualTo(own.flags());
            outcomes.add(own.flags());
        }
        assertThat(outcomes).contains(List.of()).hasSizeGreaterThan(3);
    }

    private static Tree nearLimits(Random random) {
        Tree tree = new Tree().put("k".repeat(48 + random.nextInt(3)), true);
        IntStream.range(0, 251 + random.nextInt(5)).forEach(i -> tree.put("n" + i, "x"));
        Tree outer = tree;
        for (int level = 5 + random.nextInt(5); level > 0; level--) {
            outer = new Tree().put("in", outer);
        }
        return outer;
    }

    private static List<String> searchable(EventLimits limits, Event event) {
        limits.apply(event, 0);
        List<String> flags = event.flags();
        List<String> seen = new ArrayList<>();
        limits.forEachSearchable(event, new SearchableVisitor() {
            @Override
            public void attribute(String path, Object value) {
                seen.add(path + "=" + value);
            }

            @Override
            public void tag(String tag) {
                seen.add(tag);
            }
        });
        assertThat(event.flags()).as("all excess was flagged beforehand").isEqualTo(flags);
        return seen;
    }

    private static int writtenSize(Event event) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = JsonWriter.generator(bytes)) {
            EventWriter.write(event, out);
        }
        return bytes.size();
    }

    @ParameterizedTest
    @CsvSource({
        "-6, false, FITS, -6", "-7, false, TOO_OLD, -7", "2, false, FITS, 2", "3, false, TOO_NEW, 3",
        "-18, true, FITS, 0", "-19, true, TOO_OLD, -19", "16, true, FITS, 0", "17, true, TOO_NEW, 17"
    })
    void dateMustBeNearTheReceiveTimeInSomeZone(int hours, boolean zoneless, Verdict verdict, int indexedHours) {
        Event event = new Event(Rules.NOW, new Tree());
        event.setTimestamp(Rules.NOW + hours * HOUR);
        if (zoneless) {
            event.zoneAssumed(event.timestamp());
        }

        assertThat(DEFAULTS.apply(event, 10)).isEqualTo(verdict);
        assertThat(event.timestamp()).isEqualTo(Rules.NOW + indexedHours * HOUR);
        assertThat(event.flags()).isEqualTo(hours == indexedHours ? List.of() : List.of("date_zone_unknown"));
        assertThat(DEFAULTS.applyWithoutDateWindow(event, 10)).isEqualTo(Verdict.FITS);
    }

    @Test
    void parsingAMessageIntoAttributesDoesNotMakeItOversize() {
        RawLog log = log("x".repeat(25_000));
        String copy = "r %{data:copy}";
        Event parsed = rules(pipeline("*", grok(copy))).process(log, new Context());
        Event multiplied =
                rules(pipeline("*", grok(copy), grok("r (?<a>(?<b>(?<c>.*)))"))).process(log, new Context());

        assertThat(DEFAULTS.apply(parsed, log.length())).isEqualTo(Verdict.FITS);
        assertThat(DEFAULTS.apply(multiplied, log.length())).isEqualTo(Verdict.TRUNCATED);
    }

    @Test
    void logThatTheRulesMadeSmallFits() {
        assertThat(DEFAULTS.apply(new Event(0, tree("{'a': 1}")), 900_000)).isEqualTo(Verdict.FITS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "é", "😀", "\u0001", "\""})
    void truncationCutsTheLongestTextsAndKeepsTheRest(String character) throws IOException {
        Event event =
                new Event(0, new Tree().put("big", character.repeat(40_000)).put("code", 7L));
        event.setMessage("short");

        assertThat(DEFAULTS.apply(event, 40_000)).isEqualTo(Verdict.TRUNCATED);
        assertThat(writtenSize(event)).isBetween(24_000, 25_000);
        assertThat(List.of(event.message(), event.attributes().get("code"), event.flags()))
                .containsExactly("short", 7L, List.of("truncated"));
    }

    @Test
    void truncationDropsTheLastValuesWhenNoTextIsLong() throws IOException {
        Event event = new Event(0, new Tree().put("first", 1L).put("many", Collections.nCopies(100_000, 12345L)));

        assertThat(DEFAULTS.apply(event, 600_000)).isEqualTo(Verdict.TRUNCATED);
        assertThat(writtenSize(event)).isBetween(24_000, 25_000);
        assertThat(event.attributes().get("first")).isEqualTo(1L);
    }

    @Test
    void elementsOfAnArrayShareTheirAttributes() {
        Event event = new Event(0, tree("{'a': {'l': [{'x': 1}, {'x': [2, null], 'y': 3}, {'z': 4}]}, 'b': 5}"));

        assertThat(searchable(new EventLimits(Limits.read(json("{'attributes_per_log': 3}"))), event))
                .containsExactly("a.l.x=1", "a.l.x=2", "a.l.y=3");
        assertThat(event.flags()).containsExactly("over_limit:attributes_per_log");
    }

    @Test
    void excessIsStoredButNotSearchable() {
        String attributes =
                "{'key': 1, 'long': 2, 'a': {'b': 3, 'c': {'d': 4}}, 'f': {'v': ['abc', 'abcd']}, 'g': 'abcd'}";
        Event event = new Event(0, tree(attributes));
        event.setTags(List.of("a:1", "a:long", "b", "c"));
        Limits limits = Limits.read(
                json(
                        "{'attribute_key_length': 4, 'attribute_depth': 3, 'facet_value_length': 4, 'tag_length': 3, 'tags_per_log': 2}"));

        assertThat(searchable(new EventLimits(limits, null, Set.of("f.v")), event))
                .containsExactly("key=1", "a.b=3", "f.v=abc", "g=abcd", "a:1", "b");
        assertThat(event.flags()).hasSize(5);
        assertThat(event.attributes()).isEqualTo(tree(attributes));
    }

    @Test
    void pastTheDistinctTagsOfADayOnlyTheRunawayKeyIsLost() {
        DistinctTags distinct = new DistinctTags();
        EventLimits limits = new EventLimits(Limits.read(json("{'distinct_tags_per_day': 1000}")), distinct, Set.of());
        BiFunction<Long, Integer, List<String>> send = (time, id) -> {
            Event event = new Event(time, new Tree());
            event.setTags(List.of("env:prod", "request:" + id));
            return searchable(limits, event);
        };

        IntStream.range(0, 950).forEach(id -> assertThat(send.apply(0L, id)).hasSize(2));
        IntStream.range(950, 1_100).forEach(id -> send.apply(0L, id));

        assertThat(distinct.estimate()).isBetween(1_070L, 1_130L);
        assertThat(send.apply(0L, -1)).containsExactly("env:prod");
        assertThat(send.apply(24 * HOUR, -1)).hasSize(2);
    }
}
