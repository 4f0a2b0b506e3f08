package dev.millrace.grok;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " ~ ", quoteCharacter = '`', textBlock = """
                    %{word:a} %{integer:b} done              ~ job x done   ~ 4 ~ %{integer:b}
                    %{word:a} took %{number}ms               ~ job tuck 1ms ~ 5 ~ ook
                    %{word:a} \\[%{word:b}\\]                ~ a [b)        ~ 4 ~ \\]
                    %{word:a} [a-c]+!                        ~ a x!         ~ 2 ~ [a-c]+
                    %{greedyData:a} id=%{uuid:id}            ~ a b id=7 c   ~ 7 ~ %{uuid:id}
                    (GET %{integer:n}|POST)                  ~ GET x        ~ 4 ~ %{integer:n}
                    a( \\[%{integer:n}\\])? x                ~ a [b] x      ~ 3 ~ %{integer:n}
                    a(?!%{word}).*                           ~ a            ~ -1 ~ ``
                    a (?!%{word}).*                          ~ a b          ~ 2 ~ (?!%{word})
                    %{word:a}                                ~ ab cd        ~ 2 ~ ``
                    """)
    void namesThePartThatFailed(String pattern, String line, int position, String part) {
        Optional<GrokMismatch> mismatch = Grok.compile("rule " + pattern, "").explain(line);

        assertThat(mismatch.map(GrokMismatch::position).orElse(-1)).isEqualTo(position);
        assertThat(mismatch.map(found -> found.part().strip()).orElse("")).isEqualTo(part);
    }

    @Test
    void saysWhenARuleRanOutOfBudget() {
        Grok grok = Grok.compile("far ,+x\nheavy (?>(,+)+done)", "");

        assertThat(grok.explain(",".repeat(80)).map(GrokMismatch::message))
                .contains("Rule 'heavy' ran out of its budget on this line");
    }

    @Test
    void blamesAHugeCountedGroupAsAWhole() {
        assertThat(Grok.compile("rule x(a|b){90000}", "").explain("xab").map(GrokMismatch::part))
                .contains("(a|b){90000}");
    }

    @Test
    void picksTheRuleThatGotFurthestAndPointsIntoSupportRules() {
        Grok grok = Grok.compile("short %{integer}\nlong %{word} %{_peer}", "# peers\n_peer from %{ipv4:ip}");

        GrokMismatch mismatch = grok.explain("  login from 10.0.0").orElseThrow();

        assertThat(mismatch).isEqualTo(new GrokMismatch("long", 13, "%{ipv4:ip}", true, 2, 12, false));
        assertThat(mismatch.message()).isEqualTo("Rule 'long' expected '%{ipv4:ip}' at character 14");
    }
}
