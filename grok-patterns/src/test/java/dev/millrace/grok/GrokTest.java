package dev.millrace.grok;

import static dev.millrace.grok.Parsing.NO_MATCH;
import static dev.millrace.grok.Parsing.parse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.regex.Regex;
import dev.millrace.grok.regex.RegexInput;
import dev.millrace.grok.value.Tree;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrokTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " ~ ", quoteCharacter = '`', textBlock = """
                    %{word:a.b} %{word:c} %{word:a.d}                 ~ x y z       ~ {'a':{'b':'x','d':'z'},'c':'y'}
                    %{data:a} %{data:b}                               ~ x y z       ~ {'a':'x','b':'y z'}
                    %{greedyData:a} %{data:b}                         ~ x y z       ~ {'a':'x y','b':'z'}
                    %{data:a}:%{word:b}( %{word:c.d})?                ~ :x          ~ {'b':'x'}
                    %{word:a} %{integer:a} %{word:a}                  ~ x 1 y       ~ {'a':['x',1,'y']}
                    (%{integer:a}|%{word:a})                          ~ x           ~ {'a':'x'}
                    %{word:a["b.c d"].e} %{word:@f-$g}                ~ x y         ~ {'a':{'b.c d':{'e':'x'}},'@f-$g':'y'}
                    %{word:a.b} %{word:a} %{word:a.c}                 ~ x y z       ~ {'a':{'c':'z'}}
                    %{ word : a : uppercase } %{?>word:b} %{word:}    ~ x y z       ~ {'a':'X','b':'y'}
                    (?<a.b>\\d+)(\\w)                                 ~ 12x         ~ {'a':{'b':'12'}}
                    (?<a>\\w+) \\k<a> (\\d)\\2                        ~ ab ab 77    ~ {'a':'ab'}
                    %{regex("\\\\d+\\"}"):a}                          ~ 1"}         ~ {'a':'1\\'}'}
                    %{regex("a|b")}c%{2}                              ~ ac%%        ~ {}
                    %{integer:a:scale(10)} %{word:b:integer}          ~ 4 x         ~ {'a':40.0}
                    %{word:a.b} %{data::json}                         ~ x {"a":{"c":1}} ~ {'a':{'b':'x','c':1}}
                    %{word:a.b} %{data:a:json}                        ~ x {"c":1}   ~ {'a':{'b':'x','c':1}}
                    %{word::lowercase}                                ~ X           ~ {}
                    %{date("yyyy-MM-dd HH:mm", "+01:00"):at}          ~ 1970-01-01 01:01 ~ {'at':60000}
                    %{word:a}                                         ~ x y         ~ no match
                    """)
    void writesCaptures(String pattern, String line, String attributes) {
        assertThat(parse("rule " + pattern, "", line)).isEqualTo(attributes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".*",
                "%{word:a.b} %{integer:c:scale(2)} %{word:a.d:nullIf(\"-\")}( z%{word:e})? %{data::json}",
                "%{word:a.b} %{integer:a} %{word:a.c} %{data:a.c}"
            })
    void aBusyRuleWritesWhatItDidAtFirst(String pattern) {
        Grok grok = Grok.compile("rule " + pattern, "");
        String line = "x 1 y {\"a\":{\"f\":2}}";
        String atFirst = parse(grok, line, new Tree());
        Regex regex = grok.rules().get(0).regex();
        RegexInput input = new RegexInput().reset(line);
        IntStream.range(0, 25_000).forEach(i -> regex.matches(input));

        assertThat(regex.isBusy()).isTrue();
        assertThat(parse(grok, line, new Tree())).isEqualTo(atFirst).isNotEqualTo(NO_MATCH);
    }

    @Test
    void theFirstRuleThatMatchesWinsAndOthersWriteNothing() {
        assertThat(parse("a %{word:a} never\nb %{word:b} %{word}\nc %{data:c}", "", "x y"))
                .isEqualTo("{'b':'x'}");
    }

    @Test
    void trimsTheLineButNotCapturesOrPatterns() {
        assertThat(parse("rule %{word:level}%{data:rest}", "", " WARN retry\n  at Foo.bar\r\n"))
                .isEqualTo("{'level':'WARN','rest':' retry\\n  at Foo.bar'}");
        assertThat(parse("rule %{_word}y", "_word %{word} ", "x y")).isEqualTo("{}");
    }

    @Test
    void readsRulesAsEditorsSaveThem() {
        assertThat(parse("\uFEFF# first\r\n\r\n  rule\t%{_w}\r\n", "_w   %{word:a}\r\n", "x"))
                .isEqualTo("{'a':'x'}");
    }

    @Test
    void pastesABareRuleWithoutAGroup() {
        assertThat(parse("rule <%{_either}>", "_either a|b", "<a")).isEqualTo("{}");
        assertThat(parse("rule <%{_either:}>", "_either a|b", "<a")).isEqualTo(NO_MATCH);
    }

    @Test
    void aCapturedRuleYieldsTextAndKeepsItsOwnCaptures() {
        assertThat(parse("first <%{second:all}>\nsecond %{integer:n}", "", "<7>"))
                .isEqualTo("{'all':'7','n':7}");
    }

    @Test
    void aRuleMayWrapTheMatcherWhoseNameItTakes() {
        assertThat(parse("rule %{port}", "port :%{port:p}", ":80")).isEqualTo("{'p':'80'}");
    }

    @Test
    void mergesIntoExistingAttributes() {
        Tree existing =
                new Tree().put("a", new Tree().put("b", "old").put("c", "kept").freeze());

        assertThat(parse(Grok.compile("rule %{word:a.b}", ""), "new", existing))
                .isEqualTo("{'a':{'b':'new','c':'kept'}}");
    }

    @Test
    void answersANearMissOnManyLazyFields() {
        GrokRule rule = Grok.compile("rule " + "%{data:f} ".repeat(25) + "%{integer:n}", "")
                .rules()
                .get(0);

        assertThat(rule.regex().matches(new RegexInput().reset("x ".repeat(12_500) + "y")))
                .isEqualTo(Regex.Result.NO_MATCH);
    }

    @Test
    void givesTheSpanOfEachCapture() {
        GrokRule rule = Grok.compile("rule %{notSpace:a.b} %{integer:n}(x%{word:absent})?", "")
                .rules()
                .get(0);

        assertThat(rule.spans(new GrokInput().reset(" 😀 12")))
                .contains(List.of(new GrokRule.Span("a.b", 1, 3), new GrokRule.Span("n", 4, 6)));
        assertThat(rule.spans(new GrokInput().reset("other"))).isEmpty();
    }
}
