package dev.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.RawLog;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContainerLogsTest {
    private static final Duration PATIENT = Duration.ofDays(1);
    private static final String OUT = "2027-03-04T05:06:07.123456789Z stdout ";
    private static final String ERR = "2027-03-04T05:06:07.123456789+01:00 stderr ";

    static Stream<String> traces() {
        return Stream.of("""
                ERROR could not ship
                org.depot.NoVanException: none free
                \tat org.depot.Vans.take(Vans.java:9)
                Caused by: java.io.IOException: closed
                \t... 4 more""", """
                Traceback (most recent call last):
                  File "a.py", line 1, in <module>
                    ship()
                KeyError: 'van'

                During handling of the above exception, another exception occurred:

                Traceback (most recent call last):
                  File "a.py", line 3, in <module>
                depot.NoVan""", """
                panic: no van

                goroutine 1 [running]:
                main.(*Depot).ship(0xc000010000, {0x1, 0x2})
                \t/src/main.go:9 +0x1d
                main.main()
                \t/src/main.go:4 +0x2
                exit status 2""", """
                TypeError: van is not a function
                    at Object.<anonymous> (/app/a.js:1:1)
                    at /app/b.js:2:2 {
                  code: 7
                }""", """
                Unhandled exception. System.Exception: no van
                 ---> System.IO.IOException: closed
                   at Depot.Ship(String to) in /src/Depot.cs:line 9
                   --- End of inner exception stack trace ---""", """
                a.rb:2:in 'ship': no van (RuntimeError)
                \tfrom a.rb:5:in '<main>'""");
    }

    @ParameterizedTest
    @MethodSource("traces")
    void theGeneralRuleJoinsATraceAndNothingAroundIt(String trace) {
        String[] lines = ("loading\n" + trace + "\n\nvan 7 is back")
                .lines()
                .map(line -> OUT + "F " + line)
                .toArray(String[]::new);

        assertThat(join(Joining.NONE, lines))
                .containsExactly(OUT + "F loading", OUT + "F " + trace, OUT + "F ", OUT + "F van 7 is back");
    }

    @Test
    void theGeneralRuleLeavesOtherIndentedLinesAlone() {
        String[] lines = {OUT + "F Routes:", OUT + "F   at noon we ship", OUT + "F a.b.LateException: x"};

        assertThat(ContainerLogs.join(logs(lines).iterator(), source -> Joining.NONE, PATIENT))
                .isEmpty();
    }

    @Test
    void theGeneralRuleTakesNoPaddedLogForAFrame() {
        assertThat(join(
                        Joining.NONE,
                        OUT + "F errors=0",
                        OUT + "F a.b.LateException: x",
                        OUT + "F \tat a.B.c(B.java:1)",
                        OUT + "F   INFO next"))
                .hasSize(3);
    }

    @Test
    void logsThatDifferInAFieldOfTheirOwnAreNotJoined() {
        String piece = "{\"pod_uid\":\"%s\",\"offset\":%d,\"message\":\"" + OUT + "%s\"}";

        assertThat(join(Joining.OFF, piece.formatted("a", 1, "P x"), piece.formatted("b", 2, "F y")))
                .hasSize(2);
        assertThat(join(Joining.OFF, piece.formatted("a", 1, "P x"), piece.formatted("a", 2, "F y")))
                .hasSize(1);
        assertThat(join(
                        Joining.of("\\d", null, null),
                        "{\"message\":\"1 a\",\"container_name\":\"c\"}",
                        "{\"message\":\"paid\",\"container_name\":\"c\",\"order\":7}"))
                .hasSize(2);
    }

    @Test
    void theSourcesPatternsSeeTheTextWithoutItsEnvelope() {
        assertThat(join(Joining.of("\\d", null, null), OUT + "F 1 a", ERR + "F b", OUT + "F c", OUT + "F 2 d"))
                .containsExactly(OUT + "F 1 a\nc", ERR + "F b", OUT + "F 2 d");
    }

    @Test
    void withJoiningOffOnlyPiecesAreJoinedAndACutOffOneIsKept() {
        assertThat(join(Joining.OFF, OUT + "P a", OUT + "F b", OUT + "F \tat a.B.c(B.java:1)", OUT + "P d"))
                .containsExactly(OUT + "F ab", OUT + "F \tat a.B.c(B.java:1)", OUT + "P d");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'log':'a ','stream':'stdout','time':'t'}|{'log':'b\\n','stream':'stdout','time':'u'}",
                "{'log':'a ','_p':'P','kubernetes':{'pod_name':'p'}}|{'log':'b','_p':'F','kubernetes':{'pod_name':'p'}}",
                "{'log':'a ','container_id':'c','partial_message':'true','partial_last':'false'}"
                        + "|{'log':'b','container_id':'c','partial_message':'true','partial_last':'true'}",
                "{'message':'" + OUT + "P a '}|{'message':'" + OUT + "F b'}"
            })
    void eachShippersPiecesAreJoined(String records) {
        assertThat(join(Joining.NONE, records.replace('\'', '"').split("\\|", -1)))
                .singleElement()
                .asString()
                .contains("a b\"")
                .doesNotContain("_p\"", "partial", " P ");
    }

    @Test
    void aLogWithALevelOfItsOwnAndALineAfterJsonStayApart() {
        String[] lines = {
            "{\"message\":\"1 a\",\"stream\":\"stdout\"}",
            "{\"message\":\"b\",\"level\":\"warn\",\"stream\":\"stdout\"}",
            OUT + "F {\"a\":1}",
            OUT + "F c"
        };

        assertThat(join(Joining.of("\\d|\\{", null, null), lines)).containsExactly(lines);
    }

    @Test
    void aCharacterThatWasCutInTwoIsWholeAgain() {
        byte[] first = (OUT + "P é").getBytes(UTF_8);
        byte[] second = (OUT + "F ?").getBytes(UTF_8);
        second[second.length - 1] = first[first.length - 1];
        List<RawLog> pieces = List.of(
                new RawLog(first, 0, first.length - 1, RawLog.Shipper.UNKNOWN, 0),
                new RawLog(second, 0, second.length, RawLog.Shipper.UNKNOWN, 0));

        assertThat(ContainerLogs.join(pieces.iterator(), source -> Joining.NONE, PATIENT)
                        .orElseThrow())
                .map(ContainerLogsTest::text)
                .containsExactly(OUT + "F é");
    }

    @Test
    void logsEndAtTheBounds() {
        String[] frames = new String[Joining.MAX_LINES + 3];
        Arrays.fill(frames, OUT + "F \tat a.B.c(B.java:1)");
        String[] pieces = new String[3];
        Arrays.fill(pieces, OUT + "P " + "x".repeat(Joining.MAX_BYTES / 2));

        assertThat(join(Joining.NONE, frames))
                .map(log -> log.lines().count())
                .containsExactly((long) Joining.MAX_LINES, 3L);
        assertThat(join(Joining.NONE, pieces))
                .map(log -> log.length() - OUT.length() - 2)
                .containsExactly(Joining.MAX_BYTES, Joining.MAX_BYTES / 2);
    }

    @Test
    void theAgentsLogsNeedNoParsing() {
        String body =
                "[{\"message\":\"{\\\"stream\\\":\\\"stdout\\\",\\\"container\\\":1}\",\"ddsource\":\"kubernetes\","
                        + "\"service\":\"container\",\"ddtags\":\"container_id:4f,kube_namespace:shop\"}]";

        assertThat(ContainerLogs.mayHold(logs(body).get(0))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Z stderr P ", "\"k8s.pod.name\":", "\"pod\":{\"name\"", "\"container_id\":", "\"kubernetes\" :"
            })
    void theScanFindsAMarkAtEveryPosition(String mark) {
        for (int before = 0; before < 12; before++) {
            assertThat(logs("x".repeat(before) + mark)).allMatch(ContainerLogs::mayHold);
        }
    }

    @Test
    void interleavedContainersGiveBackWhatEachWroteWhereverTheReaderCuts() {
        Random random = new Random(20);
        List<String> traces = traces().toList();
        for (int round = 0; round < 200; round++) {
            List<String> written = new ArrayList<>();
            List<Deque<String>> containers = new ArrayList<>();
            for (int container = 0; container < 3; container++) {
                Deque<String> records = new ArrayDeque<>();
                for (String log : List.of("loading", traces.get(random.nextInt(traces.size())), "van 7 is back")) {
                    written.add(JsonWriter.toText(record(container, log)));
                    for (String line : log.split("\n", -1)) {
                        int cut = random.nextInt(line.length() + 1);
                        records.add(JsonWriter.toText(
                                record(container, line.substring(0, cut)).put("_p", "P")));
                        records.add(JsonWriter.toText(
                                record(container, line.substring(cut)).put("_p", "F")));
                    }
                }
                containers.add(records);
            }
            List<String> mixed = new ArrayList<>();
            while (!containers.isEmpty()) {
                mixed.add(containers.get(random.nextInt(containers.size())).remove());
                containers.removeIf(Deque::isEmpty);
            }
            List<RawLog> read = logs(mixed.toArray(String[]::new)).subList(0, 1 + random.nextInt(mixed.size()));
            int cut = ContainerLogs.firstUnfinished(read.iterator(), source -> Joining.NONE, PATIENT)
                    .map(read::indexOf)
                    .orElse(read.size());
            List<String> joined =
                    new ArrayList<>(join(Joining.NONE, mixed.subList(0, cut).toArray(String[]::new)));
            joined.addAll(join(Joining.NONE, mixed.subList(cut, mixed.size()).toArray(String[]::new)));

            assertThat(joined).containsExactlyInAnyOrderElementsOf(written);
        }
    }

    private static Tree record(int container, String text) {
        return new Tree().put("log", text).put("container_name", "c" + container);
    }

    /** Whatever is joined must also have been announced by the scan. */
    private static List<String> join(Joining joining, String... lines) {
        List<RawLog> logs = logs(lines);
        List<RawLog> joined =
                ContainerLogs.join(logs.iterator(), source -> joining, PATIENT).orElse(logs);
        if (joined.size() < logs.size()) {
            assertThat(logs).anyMatch(ContainerLogs::mayHold);
        }
        return joined.stream().map(ContainerLogsTest::text).toList();
    }

    private static List<RawLog> logs(String... lines) {
        return Stream.of(lines)
                .map(line -> ("--" + line + "--").getBytes(UTF_8))
                .map(bytes -> new RawLog(bytes, 2, bytes.length - 4, RawLog.Shipper.UNKNOWN, 0))
                .toList();
    }

    private static String text(RawLog log) {
        return new String(log.bytes(), log.offset(), log.length(), UTF_8);
    }
}
