package dev.millrace.grok.suggest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.grok.Grok;
import dev.millrace.grok.GrokInput;
import dev.millrace.grok.GrokRule;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RuleSuggesterTest {
    @Test
    void namesTheFieldsOfAnAccessLog() {
        String rules = RuleSuggester.suggest(List.of(
                "10.0.0.1 - - [01/Jan/1970:00:00:09 +0000] \"GET /a HTTP/1.1\" 200 12 \"-\" \"Tool/1 (x)\"",
                "10.0.0.2 - - [02/Jan/1970:00:00:00 +0000] \"PUT /b HTTP/1.1\" 204 - \"-\" \"Other\""));

        assertThat(rules).hasLineCount(1);
        assertThat(parse(rules, "::1 - ann [01/Jan/1970:01:00:01 +0100] \"POST /c?d HTTP/2.0\" 500 7 \"r\" \"A b\""))
                .isEqualTo("{'network':{'client':{'ip':'::1'},'bytes_written':7},'http':{'auth':'ann','method':'POST',"
                        + "'url':'/c?d','version':'2.0','status_code':500,'referer':'r','useragent':'A b'},"
                        + "'timestamp':1000}");
    }

    @Test
    void differentSentencesBecomeTheMessage() {
        assertThat(RuleSuggester.suggest(List.of(
                        "2031-02-03 04:05:06,789 INFO  [main] org.shop.Cart - Opened cart 7 for ann",
                        "2031-02-03 04:05:07,001 ERROR [pool 2] org.shop.Pay - Declined\n\tat Pay.run(Pay.java:1)")))
                .isEqualTo("rule_1 %{date(\"yyyy-MM-dd HH:mm:ss,SSS\"):timestamp}\\s+%{word:level}\\s+"
                        + "\\[%{data:logger.thread_name}\\] %{notSpace:logger.name} - %{data:message}");
    }

    @Test
    void valuesInOneSentenceBecomeFields() {
        String rules = RuleSuggester.suggest(List.of(
                "Jan 12 04:05:06 gate door[71]: Opened the lock for ann from 10.0.0.1 port 4000",
                "Jan 13 04:05:06 hall door[72]: Opened the lock for bo from 10.0.0.2 port 4001"));

        assertThat(parse(rules, "Jan  1 00:00:01 web-1 door[9]: Opened the lock for cy from 10.0.0.3 port 5"))
                .isEqualTo("{'timestamp':1000,'hostname':'web-1','process':{'name':'door','pid':9},'usr':{'name':'cy'},"
                        + "'network':{'client':{'ip':'10.0.0.3','port':5}}}");
    }

    @Test
    void givesEachShapeItsRuleAndParsesTails() {
        List<String> samples =
                List.of("WARN slow call path=/a/b ms=12.5 who=\"a b\"", "1970-01-01T00:00:01.5Z {\"a\":{\"b\":1}}");
        String rules = RuleSuggester.suggest(samples);

        assertThat(samples.stream().map(sample -> parse(rules, sample)))
                .containsExactly(
                        "{'level':'WARN','message':'slow call','path':'/a/b','ms':12.5,'who':'a b'}",
                        "{'timestamp':1500,'a':{'b':1}}");
    }

    @Test
    void oneUnambiguousDateSettlesTheOrderOfDayAndMonth() {
        assertThat(RuleSuggester.suggest(List.of("01/02/2031 7", "25/02/2031 8.5")))
                .isEqualTo("rule_1 %{date(\"dd/MM/yyyy\"):timestamp} %{number:value}");
    }

    @Test
    void alwaysMatchesItsSamples() {
        List<String> fragments = List.of(
                " ",
                " ",
                " ",
                "  ",
                "\n",
                "\t",
                "\0",
                "\u00a0",
                "\ud800",
                "😀",
                "é",
                "word",
                "Other",
                "INFO",
                "k=",
                "a.=",
                "7",
                "-",
                "1.5",
                "ms",
                "10.0.0.1",
                "::1",
                ":",
                "\"",
                "'",
                "[",
                "]",
                "(",
                "{",
                "}",
                "%",
                "%{",
                "\\",
                "/p",
                "#",
                "|",
                "*",
                ".",
                "2031-02-03",
                " 04:05:06",
                "Z",
                "Feb  3 04:05:06",
                "GET /",
                "HTTP/1.1",
                "{\"a\":1}",
                "a=1 b=2",
                "a@b.example");
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            List<String> samples = Stream.generate(() -> random.ints(random.nextInt(9), 0, fragments.size())
                            .mapToObj(fragments::get)
                            .collect(Collectors.joining()))
                    .limit(1 + random.nextInt(14))
                    .toList();
            String rules = RuleSuggester.suggest(samples);

            assertThat(rules.lines().count()).isLessThanOrEqualTo(10);
            samples.forEach(sample -> assertThat(parse(rules, sample))
                    .as("%s on %s", rules, sample)
                    .isNotNull());
        }
    }

    @Test
    void refusesSamplesPastItsLimits() {
        assertThatThrownBy(() -> RuleSuggester.suggest(List.of())).hasMessageContaining("from 1 to 100");
        assertThatThrownBy(() -> RuleSuggester.suggest(Collections.nCopies(101, "a")))
                .hasMessageContaining("not 101");
        assertThatThrownBy(() -> RuleSuggester.suggest(List.of("a", "b".repeat(25_001))))
                .hasMessageContaining("Sample 2");
    }

    private static String parse(String rules, String line) {
        Tree attributes = new Tree();
        GrokInput input = new GrokInput().reset(line);
        boolean matched = Grok.compile(rules, "").rules().stream()
                .anyMatch(rule -> rule.match(input, attributes, DateFinder.ANY_TIME) == GrokRule.Outcome.MATCHED);
        return matched ? JsonWriter.toText(attributes).replace('"', '\'') : null;
    }
}
