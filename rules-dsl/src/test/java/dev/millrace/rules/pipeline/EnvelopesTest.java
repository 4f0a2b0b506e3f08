package dev.millrace.rules.pipeline;

import static dev.millrace.rules.Rules.NOW;
import static dev.millrace.rules.Rules.grok;
import static dev.millrace.rules.Rules.json;
import static dev.millrace.rules.Rules.log;
import static dev.millrace.rules.Rules.pipeline;
import static dev.millrace.rules.Rules.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.event.Status;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.processor.Context;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvelopesTest {
    private static final long MINUTE = 60_000;
    private static final String CRI = "2027-01-02T09:58:00.000000001Z stderr F ";
    private static final String HEADER = "<131>Jan  2 09:59:00 till-4 drawer[7]: ";

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER,
                "44 " + HEADER,
                CRI + HEADER,
                "Jan  2 09:59:00 till-4 drawer[7]: ",
                "2027-01-02T10:59:00.000000+01:00 till-4 drawer[7]: ",
                "2027-01-02T09:59:00+0000 till-4 drawer[7]: ",
                "<131>1 2027-01-02T09:59:00Z till-4 drawer 7 - [a b=\"c\"] \uFEFF"
            })
    void aHeaderComesOffALineAndOffAShippersMessage(String header) {
        String shipped = JsonWriter.toText(new Tree()
                .put("message", header + "stuck")
                .put("timestamp", NOW)
                .put("hostname", "relay"));

        assertThat(List.of(preprocess(header + "stuck"), preprocess(shipped))).allSatisfy(event -> {
            assertThat(event.message()).isEqualTo("stuck");
            assertThat(event.host()).isEqualTo("till-4");
            assertThat(event.service()).isEqualTo("drawer");
            assertThat(event.timestamp()).isEqualTo(NOW - MINUTE);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-01-02T10:00:00Z opening drawer: number 4",
                "2027-01-02T10:00:00+01:00 till-4 opened: drawer 4",
                "2027-01-02T10:00:00Z opening drawer[4]: slowly",
                "2027-01-02T10:00:00.123456789Z INFO drawer opened",
                "2027-01-02T10:00:00Z stdout Full",
                "Jan  2 10:00:00 opening drawer: number 4",
                "Jan  2 10:00:00 WARN drawer[4]: stuck",
                "Jan 02 10:00:00 worker-3 Opening: drawer 4",
                "2027-01-02T10:00:00.123456+00:00 pool-1-exec-1 shop.Till: opened",
                "2027-01-02T10:00:00Z 200 answer: {\"status\":\"critical\"}",
                "5 <10> drawers are open",
                "info  | drawer opened",
                "thread-1 | drawer opened",
                "<192>drawer opened",
                "<0.41.0> drawer opened"
            })
    void aProgramsOwnLineStaysWhole(String line) {
        Event event = preprocess(line);

        assertThat(event.message()).isEqualTo(line);
        assertThat(event.attributes()).isEqualTo(new Tree());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                CRI + "stuck",
                "2027-01-02T09:58:00.000000001Z stuck",
                "till-1  | 2027-01-02T09:58:00.000000001Z stuck",
                "2027-01-02_09:58:00.00000 stuck",
                "{\"log\":\"stuck\\r\\n\",\"stream\":\"stderr\",\"time\":\"2027-01-02T09:58:00Z\"}"
            })
    void aContainersEnvelopeGivesTheDate(String line) {
        Event event = preprocess(line);

        assertThat(event.message()).isEqualTo("stuck");
        assertThat(event.timestamp()).isEqualTo(NOW - 2 * MINUTE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'message': '<3> drawers are open'}",
                "{'level': 'info', 'message': 'Jan  2 09:00:00 db-1 sshd[12]: quoted'}"
            })
    void anApplicationsJsonHasNoHeader(String json) {
        Event event = preprocess(json.replace('\'', '"'));

        assertThat(json).endsWith("'" + event.message() + "'}");
        assertThat(event.status().label()).isEqualTo("info");
        assertThat(event.host()).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'timestamp': '2027-01-02T09:59:00Z', 'message': '<131>Jan  2 10:59:00 till-4 drawer[7]: stuck'}",
                "{'timestamp': '2027-01-02T09:59:00Z', 'message': 'stuck', 'host': 'till-4', 'PRIORITY': '3', 'SYSLOG_IDENTIFIER': 'drawer'}",
                "{'@timestamp': '2027-01-02T09:59:00Z', 'message': 'stuck', 'host.name': 'relay', 'log.syslog': {'hostname': 'till-4', 'appname': 'drawer', 'severity.code': 3}}"
            })
    void whatAShipperKnowsOfAHeaderGivesTheSameFields(String json) {
        Event event = preprocess(json.replace('\'', '"'));

        assertThat(List.of(
                        event.message(),
                        event.host(),
                        event.service(),
                        event.status().label(),
                        event.timestamp()))
                .containsExactly("stuck", "till-4", "drawer", "error", NOW - MINUTE);
    }

    @Test
    void aDeviceMayPutTheYearFirst() {
        Event event = preprocess("<189>: 2027 Jan  2 09:59:00 UTC: %PORT-5-IF_UP: up");

        assertThat(List.of(event.message(), event.timestamp())).containsExactly("up", NOW - MINUTE);
    }

    @Test
    void innerFieldsBeatTheHeadersAndAShippersServiceBeatsItsTag() {
        Event event = rules().preprocess(
                        log(
                                CRI + HEADER + "@cee: {\"msg\":\"stuck\",\"level\":\"warn\",\"date\":" + NOW + "}",
                                new RawLog.Shipper(null, "till", "192.0.2.1", List.of())),
                        new Context());

        assertThat(List.of(event.message(), event.status(), event.timestamp(), event.service(), event.host()))
                .containsExactly("stuck", Status.WARN, NOW, "till", "till-4");
    }

    @Test
    void rsyslogsEscapesAreUndoneButNumbersAreNot() {
        assertThat(preprocess(HEADER + "stuck#012#011at order #01234#015").message())
                .isEqualTo("stuck\n\tat order #01234");
    }

    @Test
    void aJournalEntryMayHaveItsMessageAsBytes() {
        Event event = preprocess("{\"MESSAGE\":[104,195,169],\"PRIORITY\":\"2\",\"SYSLOG_IDENTIFIER\":\"drawer\"}");

        assertThat(List.of(event.message(), event.status(), event.service()))
                .containsExactly("hé", Status.CRITICAL, "drawer");
    }

    @Test
    void aDateWithoutAZoneIsReadInTheSourcesAndIsNotRejectedForIt() {
        RawLog log =
                log("<14>Jan  2 19:00:00 till-4 drawer: open", new RawLog.Shipper("syslog", null, null, List.of()));
        RuleSet tokyo = new RuleSet(
                Preprocessing.DEFAULTS,
                new TimeZones("UTC", Map.of("syslog", "Asia/Tokyo")),
                List.of(),
                Limits.DEFAULTS);

        assertThat(tokyo.process(log, new Context()).timestamp()).isEqualTo(NOW);
        assertThat(new EventLimits(Limits.DEFAULTS)
                        .apply(rules().process(log, new Context()), log.length())
                        .isRejected())
                .isFalse();
    }

    @Test
    void theListsDecideWhatAHeaderGivesAndWhetherItComesOff() {
        Event partly = withLists("{'host': [], 'status': []}").preprocess(log(HEADER + "stuck"), new Context());
        Event off = withLists("{'host': [], 'status': [], 'date': ['date'], 'service': []}")
                .preprocess(log(CRI + HEADER + "stuck"), new Context());

        assertThat(partly.host()).isNull();
        assertThat(List.of(partly.message(), partly.status())).containsExactly("stuck", Status.INFO);
        assertThat(off.message()).isEqualTo(HEADER + "stuck");
    }

    @Test
    void aRuleForTheWholeLineStillMatchesAndGetsItsMessageBack() {
        RuleSet rules = rules(pipeline("*", grok("whole <\\d+>%{data}: %{word:state}\nother %{data:rest}")));
        Event event = rules.process(log(HEADER + "stuck"), new Context());

        assertThat(event.attributes().get("state")).isEqualTo("stuck");
        assertThat(event.message()).isEqualTo(HEADER + "stuck");
        assertThat(event.lineWithHeader()).isNull();
    }

    @Test
    void aParserThatIgnoresHeadersGetsNoneEvenAfterAnotherHasPutItBack() {
        String ignoring = grok("all %{data:bare}") + ", 'ignore_header': true";
        Event event = rules(pipeline("*", grok("all %{data:whole}"), ignoring, grok("word %{word:state}")))
                .process(log(HEADER + "stuck"), new Context());

        assertThat(Stream.of("whole", "bare", "state").map(event.attributes()::get))
                .containsExactly(HEADER + "stuck", "stuck", "stuck");
    }

    @Test
    void aChangedMessageHasNoHeader() {
        String remapper = "'type': 'message-remapper', 'sources': ['state']";
        Event event = rules(pipeline("*", grok("r is %{word:state}"), remapper, grok("all %{data:rest}")))
                .process(log(HEADER + "is stuck"), new Context());

        assertThat(event.attributes().get("rest")).isEqualTo("stuck");
    }

    @Test
    void aDamagedHeaderNeverCostsTheEndOfTheLine() {
        Random random = new Random(20);
        List<String> headers = List.of(
                HEADER, CRI, "till-1  | " + CRI, "<14>1 2027-01-02T09:59:00Z a b - - [c d=\"e\\\"\" d=\"f\"][g] ");
        String marks = " <>[]:=\"\\|-.0T\té";
        for (int round = 0; round < 5_000; round++) {
            StringBuilder line = new StringBuilder(headers.get(random.nextInt(headers.size())));
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(line.length());
                line.replace(at, at + random.nextInt(3), String.valueOf(marks.charAt(random.nextInt(marks.length()))));
            }
            RawLog.Shipper shipper = new RawLog.Shipper(random.nextBoolean() ? "syslog" : null, null, null, List.of());
            String cutOff = line.substring(0, random.nextInt(line.length()));

            assertThat(rules().preprocess(log(line + " one, two, three", shipper), new Context())
                            .message())
                    .as(line.toString())
                    .endsWith("two, three");
            assertThat(cutOff)
                    .contains(rules().preprocess(log(cutOff, shipper), new Context())
                            .message());
        }
    }

    private static RuleSet withLists(String lists) {
        return new RuleSet(Preprocessing.read(json(lists)), TimeZones.UTC, List.of(), Limits.DEFAULTS);
    }

    private static Event preprocess(String line) {
        return rules().preprocess(log(line), new Context());
    }
}
