package dev.millrace.grok;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrokFaultsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " ~ ", quoteCharacter = '`', textBlock = """
                    rule %{intger:a}             ~ 8  ~ Unknown matcher or rule 'intger'. Did you mean 'integer'?
                    rule %{word:a:lowrcase}      ~ 15 ~ lowercase
                    rule %{word:a:json:json}     ~ 19 ~ one filter at most
                    rule %{word:a %{word:b}      ~ 15 ~ close the token
                    rule %{regex("a):b}          ~ 14 ~ never closed
                    rule %{regex:a}              ~ 8  ~ 'regex' takes one quoted pattern
                    rule %{word("x")}            ~ 8  ~ 'word' takes no arguments
                    rule a %{regex("[a"):b}      ~ 8  ~ never closed
                    rule %{ip:a} (b              ~ 14 ~ never closed
                    rule a{1000000}              ~ 7  ~ at most 100000
                    rule %{date("yyyy", "Mars")} ~ 8  ~ Mars
                    %{word:a}                    ~ 1  ~ starts with a name
                    rule                         ~ 5  ~ has no pattern
                    `# nothing`                  ~ 1  ~ no match rule
                    """)
    void locatesAFault(String rule, int column, String message) {
        assertThat(faults(rule, "")).singleElement().satisfies(fault -> {
            assertThat(fault.message()).contains(message);
            assertThat(fault.column()).isEqualTo(column);
        });
    }

    @Test
    void listsEveryFaultOnceWhereItIsWritten() {
        assertThat(faults("a %{_open}\nb %{_open}\n\nc %{no1} %{no2}\na x", "_fine x\n_open x("))
                .extracting(GrokFault::inSupportRules, GrokFault::line, GrokFault::column)
                .containsExactly(tuple(false, 4, 5), tuple(false, 4, 12), tuple(false, 5, 1), tuple(true, 2, 8));
    }

    @Test
    void printsACycle() {
        assertThat(faults("rule %{_a}", "_a x%{_b}\n_b y%{_a}"))
                .containsExactly(new GrokFault(true, 2, 5, "Rules use each other in a cycle: _a -> _b -> _a"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "%{word}"})
    void refusesRulesThatGrowExponentially(String seed) {
        String doubling = chain(40, "_%d %%{_%d}%%{_%<d}") + "_40 " + seed;

        assertThat(faults("rule a %{_0}", doubling)).singleElement().satisfies(fault -> {
            assertThat(fault.message()).contains("longer than 200000 characters");
            assertThat(fault.column()).isEqualTo(8);
        });
    }

    @Test
    void refusesVeryDeepRulesAndFilters() {
        assertThat(faults("rule %{_0}", chain(10_000, "_%d %%{_%d}") + "_10000 x")
                        .get(0)
                        .message())
                .contains("more than 50 levels deep");
        assertThat(faults("rule %{data::" + "array(".repeat(10_000), "").get(0).message())
                .contains("nested more than");
    }

    private static String chain(int length, String format) {
        return IntStream.range(0, length)
                .mapToObj(i -> String.format(Locale.ROOT, format, i, i + 1) + "\n")
                .collect(Collectors.joining());
    }

    private static List<GrokFault> faults(String matchRules, String supportRules) {
        return catchThrowableOfType(GrokException.class, () -> Grok.compile(matchRules, supportRules))
                .faults();
    }
}
