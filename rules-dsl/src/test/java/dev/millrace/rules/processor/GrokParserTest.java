package dev.millrace.rules.processor;

import static dev.millrace.rules.Rules.grok;
import static dev.millrace.rules.Rules.log;
import static dev.millrace.rules.Rules.pipeline;
import static dev.millrace.rules.Rules.process;
import static dev.millrace.rules.Rules.rules;
import static dev.millrace.rules.Rules.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.statistics.Statistics;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrokParserTest {
    private static Event parse(String rules, String line) {
        return rules(pipeline("*", grok(rules))).process(log(line), new Context());
    }

    @Test
    void firstMatchingRuleEndsTheProcessor() {
        Event event = parse("a %{integer:a}\nb %{word:b}\nc %{data:c}", "hello ");

        assertThat(event.attributes()).isEqualTo(tree("{'b': 'hello'}"));
        assertThat(event.message()).isEqualTo("hello ");
    }

    @Test
    void parsesTheTextOfAnyScalar() {
        assertThat(process("{'s': 404}", grok("r (?<class>\\d)\\d+") + ", 'source': 's'")
                        .attributes())
                .isEqualTo(tree("{'s': 404, 'class': '4'}"));
    }

    @Test
    void dataSpansLines() {
        assertThat(parse("r %{word:level} %{data:rest}", "WARN retry\n  at Foo.bar")
                        .attributes()
                        .get("rest"))
                .isEqualTo("retry\n  at Foo.bar");
    }

    @Test
    void oneOddPairIsSkipped() {
        assertThat(parse("r %{data::keyvalue}", "op=sync dir=/srv/in n=4").attributes())
                .isEqualTo(tree("{'op': 'sync', 'n': 4}"));
    }

    @Test
    void catastrophicRuleEndsAndLeavesTheLogUnparsed() {
        Event event = parse("r (?<all>(.*,){15}done)", ",".repeat(80));

        assertThat(event.attributes().isEmpty()).isTrue();
        assertThat(event.message()).hasSize(80);
    }

    @Test
    void longRepetitionNeedsNoStack() {
        String words = "lorem ipsum ".repeat(17_000) + "end";

        assertThat(parse("r (?<all>(\\w|\\s)*)", words).attributes().get("all")).isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource({
        "MMM d HH:mm:ss, Dec 31 23:59:41, 2031-01-01T00:00:10Z, 2030-12-31T23:59:41Z",
        "MMM d HH:mm:ss, Feb 29 08:00:00, 2032-02-29T09:00:00Z, 2032-02-29T08:00:00Z",
        "dd/MMM/yyyy, 09/Oct/2025, 2025-10-09T12:00:00Z, 2025-10-09T00:00:00Z",
        "'yyyy-MM-dd HH:mm:ss\",\"Europe/Paris', 2025-03-30 02:30:00, 2025-03-30T12:00:00Z, 2025-03-30T01:30:00Z"
    })
    void datesDependOnlyOnTheRuleAndTheReceiveTime(String pattern, String line, Instant received, Instant date) {
        Event event = new Event(received.toEpochMilli(), new Tree());
        event.setMessage(line);

        process(event, grok("r %{date(\"" + pattern + "\"):at}"), "'type': 'date-remapper', 'sources': ['at']");

        assertThat(Instant.ofEpochMilli(event.timestamp())).isEqualTo(date);
    }

    @Test
    void ruleThatKeepsExhaustingItsBudgetIsReportedAndCanBeLeftOut() {
        Pipeline pipeline = pipeline("*", grok("slow (?>(,+)+done)\nrest %{data:rest}"));
        RawLog hostile = log(",".repeat(80));
        Context context = new Context();
        for (int i = 0; i < 99; i++) {
            assertThat(rules(pipeline).process(hostile, context).flags()).containsExactly("grok_budget_exhausted:slow");
        }
        rules(pipeline).process(hostile, Context.uncounted());
        assertThat(pipeline.rulesToDisable()).isEmpty();

        rules(pipeline).process(hostile, context);
        String place = "processors[0].grok.match_rules[slow]";
        assertThat(pipeline.rulesToDisable()).containsExactly(place);

        Pipeline disabled = pipeline.withDisabledRules(pipeline.rulesToDisable());
        assertThat(rules(disabled).process(hostile, context).flags()).isEmpty();
        Statistics rule = disabled.statistics().at(place).orElseThrow();
        assertThat(List.of(rule.enabled(), rule.failed())).containsExactly(false, 100L);
        assertThat(disabled.withDisabledRules(Set.of()).rulesToDisable()).isEmpty();
        assertThat(pipeline.rulesToDisable()).isEmpty();
    }
}
