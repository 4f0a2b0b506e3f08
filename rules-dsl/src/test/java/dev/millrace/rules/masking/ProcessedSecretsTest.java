package dev.millrace.rules.masking;

import static dev.millrace.rules.masking.Maskers.BUILT_IN;
import static dev.millrace.rules.masking.Maskers.masker;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rules.Rules;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.processor.Context;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Secrets that pipelines have cut, copied or moved before masking sees them. */
class ProcessedSecretsTest {
    private static final String RULES = BUILT_IN
            + ", {'type': 'attribute', 'attributes': ['password', 'cvv']}, {'type': 'pattern', 'pattern': 'ssn=\\\\d{9}'}";

    @Test
    void anAddressThatGrokTakesApartAndLaterProcessorsCopy() {
        Event event = process(
                "from Jo.Li@Corp.example took 12 ms",
                grok("from %{data:user:lowercase}@%{notSpace:domain} took %{integer:ms} %{word:unit}"),
                "'type': 'string-builder-processor', 'template': 'hello %{user}!', 'target': 'greeting'",
                "'type': 'attribute-remapper', 'sources': ['domain'], 'target': 'domain', 'target_type': 'tag'");

        assertAttributes(event, "{'user': '[masked]', 'ms': 12, 'unit': 'ms', 'greeting': 'hello [masked]!'}");
        assertThat(event.tags()).containsExactly("domain:[masked]");
    }

    @Test
    void aTokenWhosePrefixIsParsedOffAndWhoseLineIsThenReplaced() {
        Event event = process(
                "Bearer abcdefgh12345678 was refused",
                grok("%{word:scheme} %{data:rest}"),
                grok("Bearer %{notSpace:credential} .*"),
                "'type': 'message-remapper', 'sources': ['rest']");

        assertThat(event.message()).isEqualTo("[masked] was refused");
        assertAttributes(event, "{'scheme': 'Bearer', 'credential': '[masked]'}");
    }

    @Test
    void aCardThatIsCutInsideAndBetweenItsGroups() {
        assertAttributes(
                process("card=5500 0000 0000 0004 n=5", grok("%{data::keyvalue}")), "{'card': '[masked]', 'n': 5}");
        assertAttributes(
                process("6011000990139424 200", grok("(?<bin>\\d{6})%{integer:rest} %{integer:code}")),
                "{'bin': '[masked]', 'rest': '[masked]', 'code': 200}");
    }

    @Test
    void whatTheUrlParserTakesFromASecretButNotWhatStandsBesideIt() {
        Event event = process(
                "{\"http\":{\"url\":\"https://corp.example/a?ssn=078051120&to=amy%40corp.example&n=1\"}}",
                "'type': 'url-parser'");

        assertAttributes(event, """
                {'http': {'url': 'https://corp.example/a?[masked]&to=[masked]&n=1',
                 'url_details': {'scheme': 'https', 'host': 'corp.example', 'path': '/a',
                 'queryString': {'ssn': '[masked]', 'to': '[masked]', 'n': '1'}}}}""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<14>Jan  2 10:00:00 n1 password: hunter22",
                "<14>Jan  2 10:00:00 hunter22@corp.example app: up",
                "<14>1 2027-01-02T10:00:00Z n1 app - - [login password=\"hunter22\"] up"
            })
    void aSecretInAHeaderOrCutByItWhetherOrNotAParserPutsTheHeaderBack(String line) {
        assertThat(List.of(process(line), process(line, grok("<14>.*")))).allSatisfy(event -> {
            assertThat(event.message() + event.host() + event.attributes()).doesNotContain("hunter22");
            assertThat(event.lineWithHeader()).isNull();
        });
    }

    @Test
    void aValueThatCameWithTheLogIsNoPiece() {
        Event event = process(
                "{\"team\":\"billing\",\"message\":\"to billing@corp.example\"}",
                grok("to %{data:user}@.*"),
                "'type': 'service-remapper', 'sources': ['team']");

        assertThat(event.service()).isEqualTo("billing");
        assertThat(event.attributes().get("user")).isEqualTo("[masked]");
    }

    @Test
    void aNamedValueInTheLineThatItWasParsedFromAndWhereItWasMovedTo() {
        Event event = process(
                "login amy hunter2 737 1737",
                grok("login %{word:user} %{notSpace:password} %{integer:cvv} %{integer:bytes}"),
                "'type': 'attribute-remapper', 'sources': ['password'], 'target': 'credential'",
                "'type': 'attribute-remapper', 'sources': ['cvv'], 'target': 'code', 'target_type': 'tag'");

        assertThat(event.message()).isEqualTo("login amy [masked] [masked] 1737");
        assertThat(event.tags()).containsExactly("code:[masked]");
        assertAttributes(event, "{'user': 'amy', 'credential': '[masked]', 'bytes': 1737}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "200", "GET", "login"})
    void aShortNamedValueDoesNotTakeWhatElseWasParsed(String password) {
        Event event = process(
                "10.1.2.3 GET /login?password=" + password + "&page=1 200",
                grok("%{notSpace:ip} %{word:method} %{notSpace:http.url} %{integer:code}"),
                "'type': 'url-parser'");

        assertThat(event.message()).isEqualTo("10.1.2.3 GET /login?password=[masked]&page=1 200");
        assertAttributes(event, """
                {'ip': '10.1.2.3', 'method': 'GET', 'http': {'url': '/login?password=[masked]&page=1',
                 'url_details': {'path': '/login', 'queryString': {'password': '[masked]', 'page': '1'}}}, 'code': 200}""");
    }

    @Test
    void aShortNamedValueThatIsParsedUnderAnotherNameOrBuiltIntoAText() {
        assertAttributes(
                process("admin sent password=admin", grok("admin sent password=%{word:pw}")), "{'pw': '[masked]'}");
        assertAttributes(
                process("10.1.2.3 1", grok("%{notSpace:ip} %{word:password}")),
                "{'ip': '10.1.2.3', 'password': '[masked]'}");
        assertAttributes(
                process(
                        "{\"cards\":[{\"cvv\":\"737\"}]}",
                        "'type': 'string-builder-processor', 'template': 'code %{cards.cvv}', 'target': 'note'"),
                "{'cards': [{'cvv': '[masked]'}], 'note': 'code [masked]'}");
    }

    @Test
    void whatAProcessorLooksUpIsNoPiece() {
        Event event = process(
                "other@ok.example curl/8",
                grok("%{notSpace:user} %{notSpace:http.useragent}"),
                "'type': 'user-agent-parser'",
                "'type': 'category-processor', 'target': 'result', 'categories': [{'name': 'OK', 'filter': {'query': '*'}}]",
                "'type': 'lookup-processor', 'source': 'result', 'target': 'kind', 'lookup_table': ['OK,example']");

        assertThat(event.attributes().get("user")).isEqualTo("[masked]");
        event.attributes().remove("user");
        assertThat(event.attributes().toString())
                .contains("Other", "OK", "example")
                .doesNotContain("masked");
    }

    @Test
    void aPieceThatBecomesAKey() {
        Event event = process("alexandra.k_smithson-jones@corp.example", grok("%{data::keyvalue(\"@\")}"));

        assertThat(event.attributes().toString()).doesNotContain("smithson", "corp");
    }

    @Test
    void aNamedValueThatIsMovedWithItsParentOrCutUp() {
        Event event = process(
                "{\"password\":{\"old\":\"abc\",\"new\":\"left:right\"}}",
                "'type': 'grok-parser', 'source': 'password.new', 'grok': {'match_rules': 'r %{word:a}:%{word:b}'}",
                "'type': 'attribute-remapper', 'sources': ['password'], 'target': 'change'");

        assertAttributes(event, "{'a': '[masked]', 'b': '[masked]', 'change': {'old': '[masked]', 'new': '[masked]'}}");
    }

    @Test
    void aSecretThatTheDecoderRevealsIsMaskedInItsSourceToo() {
        Event event = process(
                "{\"in\":\"YW15QGNvcnAuZXhhbXBsZQ==\"}",
                "'type': 'decoder-processor', 'source': 'in', 'target': 'out', 'binary_to_text_encoding': 'base64', 'input_representation': 'utf_8'");

        assertAttributes(event, "{'in': '[masked]', 'out': '[masked]'}");
    }

    @Test
    void aLogWithThousandsOfPiecesLeavesNone() {
        String line = IntStream.range(0, 20_000)
                .mapToObj(i -> "k" + i + "=name" + i + "+x@corp.example")
                .collect(Collectors.joining(" "));

        Event event = process(line, grok("%{data::keyvalue(\"=\", \"\", \"\", \" +\")}"));

        assertThat(event.attributes().size()).isEqualTo(20_000);
        assertThat(event.message() + event.attributes()).doesNotContain("name");
    }

    private static String grok(String rule) {
        return Rules.grok("r " + rule);
    }

    private static Event process(String log, String... processors) {
        Context context = new Context();
        context.setKeepsInputs(true);
        Event event = Rules.rules(Rules.pipeline("*", processors)).process(Rules.log(log), context);
        masker(RULES).mask(event);
        return event;
    }

    private static void assertAttributes(Event event, String expected) {
        assertThat(event.attributes()).isEqualTo(Rules.tree(expected));
    }
}
