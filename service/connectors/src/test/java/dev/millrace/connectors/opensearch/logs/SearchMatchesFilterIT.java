package dev.millrace.connectors.opensearch.logs;

import static dev.millrace.connectors.opensearch.logs.IndexedLogs.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.store.RandomLogs;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.query.Words;
import java.io.IOException;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A query selects the same logs as a filter and as a search. */
class SearchMatchesFilterIT {
    private static final int QUERIES = Integer.getInteger("queries", 600);

    private final OpenSearch openSearch = TestNode.connection();

    @Test
    void onRandomLogsAndQueries() throws IOException {
        RandomLogs random = new RandomLogs(Long.getLong("seed", 1));
        List<Event> events = Stream.generate(() -> random.log(NOW)).limit(200).toList();
        IndexedLogs logs = new IndexedLogs(openSearch)
                .add("main", events.subList(0, 100))
                .addInFirstFormat("old-logs-main", events.subList(100, 200));

        int selective = 0;
        for (int round = 0; round < QUERIES; round++) {
            String query = random.query(0);
            int selected = assertSameLogs(query, events, logs);
            if (round % 5 == 0) {
                assertThat(logs.count(query)).as(query).isEqualTo(selected);
            }
            selective += selected > 0 && selected < events.size() ? 1 : 0;
        }
        assertThat(selective).isGreaterThan(QUERIES / 2);
    }

    @Test
    void onColourCodesAndTextWithoutSpacesInEitherFormat() throws IOException {
        List<Event> once = Stream.of(
                        "\u001B[1;31mERROR\u001B[0m disk \u001B[1mfull", "用户user123登录失败。请重试", "terror: full disk")
                .map(text -> {
                    Event event = new Event(NOW, new Tree());
                    event.setMessage(text);
                    return event;
                })
                .toList();
        List<Event> events = Stream.concat(once.stream(), once.stream()).toList();
        IndexedLogs logs = new IndexedLogs(openSearch).add("main", once);
        assertThat(Translation.of(logs.request("error -user* 登录", 1, null), openSearch)
                        .exact())
                .isTrue();
        logs.addInFirstFormat("old", once);

        for (String query : List.of(
                "ERROR",
                "err*",
                "message:\"error disk full\"",
                "31merror",
                "user123",
                "user*",
                "登录",
                "登录*",
                "用户user123",
                "user123登?",
                "*:user123",
                "user123 OR " + alternatives(150, ""))) {
            assertThat(assertSameLogs(query, events, logs)).as(query).isEqualTo(2);
            assertThat(assertSameLogs("-(" + query + ")", events, logs)).isEqualTo(4);
            assertThat(logs.count(query)).as(query).isEqualTo(2);
        }
        assertThat(assertSameLogs("败请 OR user12", events, logs)).isZero();
    }

    @Test
    void onQueriesThatAreTooMuchForLucene() throws IOException {
        String longText = "é".repeat(2_000);
        List<Event> events = Stream.of("ab".repeat(300), longText, longText + "z", "x7", "w".repeat(12_000))
                .map(text -> {
                    Event event = new Event(NOW, new Tree().put("a", text).put(longText, text));
                    event.setMessage(text);
                    return event;
                })
                .toList();
        IndexedLogs logs = new IndexedLogs(openSearch).add("main", events);

        for (String query : List.of(
                "@a:*a" + "?".repeat(41),
                "@a:*a???" + "*a".repeat(200) + "b",
                "@a:*a???" + "b".repeat(90) + " OR @a:x?",
                "@a:" + "😀".repeat(99) + "* OR @a:x?",
                "@a:>" + longText,
                "@" + longText + ":x*",
                "*" + "ab".repeat(250),
                "w".repeat(12_000) + " -" + "w".repeat(11_000),
                "@a:(" + alternatives(3_000, "") + ")",
                "@a:(" + alternatives(2_000, "*") + ")",
                alternatives(290, ""),
                "-(y OR z ".repeat(31) + "x7" + ")".repeat(31) + " @a:x*")) {
            assertThat(assertSameLogs(query, events, logs)).isPositive();
        }
    }

    @Test
    void onTextRangesOverDigits() throws IOException {
        List<Event> events = Stream.<Object>of(
                        0L, 1L, 19L, "19", "190", "019", 2L, 9L, -1L, 1.5, "1a", 999_999_999_999_999L)
                .map(value -> new Event(NOW, new Tree().put("a", value)))
                .toList();
        IndexedLogs logs = new IndexedLogs(openSearch).add("main", events);
        List<String> bounds = List.of("0", "19", "19-", "19a", "9", "9".repeat(15), "9".repeat(40), "+", "a");

        for (String bound : bounds) {
            for (String range : List.of("[%s TO z]", "{%s TO z}", "[\"!\" TO %s]", "{\"!\" TO %s}")) {
                String query = "@a:" + range.formatted('"' + bound + '"');
                assertThat(Translation.of(IndexedLogs.read(query)).exact()).isTrue();
                assertSameLogs(query, events, logs);
            }
        }
    }

    @Test
    void onAbbreviatedPathsAndTheSeparatorOfTerms() throws IOException {
        List<Event> events = Stream.of(
                        new Tree().put("http", new Tree().put("useragent_details.os.family", "Linux")),
                        new Tree().put("http", new Tree().put("family", "Linux")),
                        new Tree().put("http", "Linux").put("Ofamily", "Linux"),
                        new Tree().put("a", "x\u007FOfamily=Linux"),
                        new Tree().put("a", "x\u0080Ofamily=Linux"))
                .map(attributes -> new Event(NOW, attributes))
                .toList();
        IndexedLogs logs = new IndexedLogs(openSearch).add("main", events);

        for (String query : List.of(
                "@http:*",
                "@http.useragent_details:*",
                "@http.useragent_details.os:*",
                "@http.useragent_details.os.family:Linux",
                "@http.family:L*",
                "@a:x?Of*",
                "@a:x\\\u007F*",
                "@a:x\\\u0080*")) {
            assertThat(assertSameLogs(query, events, logs)).isPositive();
        }
    }

    @Test
    void onWhatAWordIs() throws IOException {
        IndexedLogs logs = new IndexedLogs(openSearch).add("main", List.of(new Event(NOW, new Tree())));
        String text = IntStream.range(1, Character.MAX_CODE_POINT)
                .filter(c -> Words.isWordCharacter(c) != Words.isWordCharacter(c - 1)
                        || Words.isWordCharacter(c) != Words.isWordCharacter(c + 1)
                        || Words.fold(c) != c)
                .filter(c -> Character.getType(c) != Character.SURROGATE)
                .mapToObj(c -> "a" + Character.toString(c) + "b")
                .collect(Collectors.joining(" "));
        ObjectNode request =
                JsonNodeFactory.instance.objectNode().put("field", "message").put("text", text);

        assertThat(openSearch
                        .request("POST", "/" + logs.physical("main") + "/_analyze", request)
                        .findValuesAsText("token"))
                .isEqualTo(Words.of(text));
    }

    private static int assertSameLogs(String query, List<Event> events, IndexedLogs logs) throws IOException {
        BiPredicate<String, Event> filter = IndexedLogs.read(query).toRoutedCondition();
        List<Integer> filtered = IntStream.range(0, events.size())
                .filter(i -> filter.test(logs.indexOf(i), events.get(i)))
                .boxed()
                .toList();
        assertThat(logs.find(query)).as("%.300s", query).isEqualTo(filtered);
        return filtered.size();
    }

    private static String alternatives(int count, String suffix) {
        return IntStream.range(0, count).mapToObj(i -> "x" + i + suffix).collect(Collectors.joining(" OR "));
    }
}
