package dev.millrace.server.flex;

import static dev.millrace.server.flex.TestFlex.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.FacetField;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.StoredLog;
import dev.millrace.logs.store.LogSearch;
import dev.millrace.logs.store.RandomLogs;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.EventWriter;
import dev.millrace.server.testing.TestDatabase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** A query selects the same logs as a filter and in Flex files, whichever attributes those have columns for. */
class FlexMatchesFilterIT {
    private static final int QUERIES = Integer.getInteger("queries", 150);
    private static final TestFlex TIERS = new TestFlex(TestDatabase.H2);

    private final String organization = TestFlex.newOrganization();
    private final List<Outcome> logs = new ArrayList<>();

    @AfterAll
    static void stop() throws IOException {
        TIERS.close();
    }

    @Test
    void onRandomLogsAndQueries() throws IOException {
        RandomLogs random = new RandomLogs(Long.getLong("seed", 1));
        write("main", FacetFields.NONE, Stream.generate(() -> random.log(NOW)).limit(60));
        for (FacetField.Type type : FacetField.Type.values()) {
            FacetFields facets = new FacetFields(RandomLogs.KEYS.stream()
                    .distinct()
                    .map(key -> new FacetField(key, type))
                    .toList());
            write("cold", facets, Stream.generate(() -> random.log(NOW)).limit(60));
        }

        int selective = 0;
        for (int round = 0; round < QUERIES; round++) {
            int selected = assertSameLogs(random.query(0));
            selective += selected > 0 && selected < logs.size() ? 1 : 0;
        }
        assertThat(selective).isGreaterThan(QUERIES / 2);
        assertThat(TIERS.find(TestFlex.request(organization, "*", true, 1_000)))
                .map(log -> textOf(log.event()))
                .isEqualTo(logs.stream()
                        .map(log -> textOf(log.event()).replaceAll("\\p{Cs}", "\uFFFD"))
                        .toList());
    }

    @Test
    void onTextThatLooksLikeSql() throws IOException {
        List<String> texts = List.of("'); DROP TABLE logs; --", "\" OR true OR \"", "$1 ? \\' /* \0", "İK");
        write("main", FacetFields.NONE, texts.stream().map(text -> {
            Event event = new Event(NOW, new Tree().put("a", text).put(text, 1L));
            event.setMessage(text);
            event.setService(text);
            event.setTraceId(text);
            event.setTags(List.of("env:" + text));
            return event;
        }));

        for (String text : texts) {
            String escaped = text.replaceAll("[^\\w]", "\\\\$0");
            for (String query :
                    List.of("%s", "*:%s", "service:%s", "trace_id:%s", "env:%s", "@a:%s", "@a:%s*", "@%s:1")) {
                assertThat(assertSameLogs(query.formatted(escaped)))
                        .as(query, escaped)
                        .isPositive();
            }
        }
        assertThat(assertSameLogs("ik service:ik trace_id:ik env:ik")).isOne();
    }

    @Test
    void onVeryLargeQueries() throws IOException {
        write("main", FacetFields.NONE, Stream.of("x7", "y").map(text -> {
            Event event = new Event(NOW, new Tree().put("a", text));
            event.setMessage(text);
            return event;
        }));
        String alternatives = IntStream.range(0, 1_500).mapToObj(n -> "x" + n).collect(Collectors.joining(" OR "));

        for (String query :
                List.of("@a:(" + alternatives + ")", alternatives, "-(y OR z ".repeat(31) + "x7" + ")".repeat(31))) {
            assertThat(assertSameLogs(query)).isPositive();
        }
    }

    private void write(String index, FacetFields facets, Stream<Event> events) throws IOException {
        int first = logs.size();
        events.forEach(event -> logs.add(TestFlex.log("id:" + (1_000 + logs.size()), index, 1, event, facets)));
        TIERS.write(organization, logs.subList(first, logs.size()));
    }

    private int assertSameLogs(String query) throws IOException {
        LogSearch.Request request = TestFlex.request(organization, query, true, 1_000);
        BiPredicate<String, Event> filter = request.query().toRoutedCondition();
        List<String> filtered = logs.stream()
                .filter(log -> filter.test(log.index(), log.event()))
                .map(log -> log.received().id())
                .toList();
        assertThat(TIERS.find(request)).as("%.300s", query).map(StoredLog::id).isEqualTo(filtered);
        return filtered.size();
    }

    private static String textOf(Event event) {
        return JsonWriter.toText(EventWriter.toTree(event));
    }
}
