package dev.millrace.grok.regex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.Grok;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferentialTest {
    private static final int PATTERNS = Integer.getInteger("patterns", 600);
    private static final int TEXTS = 12;

    @Test
    void randomPatternsMatchAsInJoni() {
        RandomPatterns random = new RandomPatterns(1, false);
        int matched = 0;
        for (int i = 0; i < PATTERNS; i++) {
            Regex regex = Regex.compile(random.pattern(), Regex.Option.DOT_ALL);
            Oracle oracle = new Oracle(regex, Anchoring.values()[i % 3]);
            for (int text = 0; text < TEXTS; text++) {
                matched += oracle.check(random.text()) ? 1 : 0;
            }
        }
        assertThat(matched).isBetween(PATTERNS * TEXTS / 10, PATTERNS * TEXTS * 9 / 10);
    }

    @Test
    void loopsWithEmptyRoundsGiveOneAnswerInEveryMode() {
        RandomPatterns random = new RandomPatterns(2, true);
        RegexInput input = new RegexInput();
        for (int i = 0; i < PATTERNS; i++) {
            Regex regex = Regex.compile(random.pattern(), Regex.Option.DOT_ALL);
            Program program = regex.program(Anchoring.values()[i % 3]);
            CompiledProgram code = ClassCompiler.canCompile(program) ? ClassCompiler.compile(program) : null;
            for (int text = 0; text < TEXTS; text++) {
                input.reset(random.text());
                List<Object> plain = answer(program.run(input, RegexInput.START), regex, input);
                assertThat(answer(program.runMemoized(input, RegexInput.START), regex, input))
                        .as("memoised %s on '%s'", regex, input.text())
                        .isEqualTo(plain);
                if (code != null) {
                    assertThat(answer(program.runCompiled(code, input, RegexInput.START), regex, input))
                            .as("compiled %s on '%s'", regex, input.text())
                            .isIn(plain, List.of(Regex.Result.EXHAUSTED));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ~ ", quoteCharacter = '`', textBlock = """
                    %{ipOrHost:ip} %{notSpace:user} \\[%{date("dd/MMM/yyyy:HH:mm:ss Z"):at}\\] "(?>%{word:verb} |)%{notSpace:url}(?> HTTP/%{numberStr:v}|)" %{integer:code} (?>%{integer:size}|-)( "%{data:agent}")?.* ~ 10.4.0.251 ann [03/Feb/2031:07:08:09 +0100] "PUT /cart?id=7 HTTP/2.0" 204 - "Tool/1 (x; y)"
                    %{ip:from}:%{port:port} -> %{ip:to} %{mac:mac} %{uuid:id} ~ fe80::1:2:10.0.0.1%eth0:8443 -> 1:2:3:4:5:6:7:8 00:1b:44:11:3a:b7 0f8fad5b-d9cb-469f-a165-70867728950e
                    %{data:a},%{data:b},%{greedyData:c},%{numberExt:n}(,%{quotedString:q})* ~ x,é y,😀,z,-1.5e3,"a,b",'c'
                    (%{word:key}=(%{doubleQuotedString:text}|%{number:n}|%{hostname:h})\\s*)+ ~ a=1.5 b="two words" host=db-1.example.org. d=.5
                    """)
    void rulesMatchEditedLinesAsInJoni(String rule, String line) {
        String pattern = Grok.compile("rule " + rule, "").rules().get(0).regex().toString();
        Oracle oracle = new Oracle(Regex.compile(pattern, Regex.Option.DOT_ALL), Anchoring.WHOLE);
        assertThat(oracle.check(line)).isTrue();
        Random random = new Random(3);
        for (int i = 0; i < 400; i++) {
            List<Integer> characters = new ArrayList<>(line.codePoints().boxed().toList());
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                int other = characters.get(random.nextInt(characters.size()));
                int at = random.nextInt(characters.size());
                switch (random.nextInt(3)) {
                    case 0 -> characters.remove(at);
                    case 1 -> characters.add(at, other);
                    default -> characters.set(at, other);
                }
            }
            oracle.check(characters.stream().map(Character::toString).collect(Collectors.joining()));
        }
        assertThat(oracle.compiledAnswers).isGreaterThan(300);
    }

    private static List<Object> answer(Regex.Result result, Regex regex, RegexInput input) {
        List<Object> answer = new ArrayList<>(List.of(result));
        for (int group = 0; result == Regex.Result.MATCHED && group <= regex.groupCount(); group++) {
            answer.add(List.of(input.start(group), input.end(group)));
        }
        return answer;
    }
}
