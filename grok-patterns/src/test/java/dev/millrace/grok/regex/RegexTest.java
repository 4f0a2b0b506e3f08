package dev.millrace.grok.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
    private static final List<String> TEXTS = List.of(
            "",
            "a",
            "A",
            "ab",
            "aab",
            "abab",
            "b-]^",
            "a.b",
            "a b\t",
            "a\n",
            "a\r\n",
            "a\r\nb\n\nc",
            "É",
            "é",
            "ß",
            "😀",
            "x😀y",
            "\u2028",
            "\u0007\u001b",
            "1{2}",
            "&",
            "aXa",
            "abAB");

    private final RegexInput input = new RegexInput();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "^a$",
                "a$",
                "$",
                "(?m)^.*$",
                "(?m)$",
                "(?m)^\\w",
                "(?md)$",
                "a\\Z",
                "\\Aa\\z",
                "\\Ga",
                ".+",
                "(?s).+",
                "(?d).+",
                "(?s)(?-s:.)+",
                "\\R+",
                "\\h",
                "\\v+",
                "\\H\\V",
                "(?i)a",
                "(?i)[^a]",
                "(?i)é",
                "(?iu)é",
                "(?iu)[à-ÿ]",
                "(a(?i)b)A",
                "(?i:A)b",
                "(?i)x|A",
                "(?x) a  b # comment",
                "(?x)[a b]+",
                "(?x)a+ ?",
                "(?U)\\w",
                "[]a]+",
                "[^]a]+",
                "[a-]+",
                "[\\w-.]+",
                "[a[^b]]+",
                "[^a[b]]",
                "[a-z&&[^a]]",
                "[a&&]",
                "[&]",
                "[\\Q^]\\E]+",
                "[[:alpha:]]",
                "\\Qa.\\Eb",
                "\\Qab\\E+",
                "\\Qa.b",
                "\\x61\\u0062",
                "\\x{1F600}",
                "\\uD83D\\uDE00",
                "\\0141",
                "\\cI",
                "\\a\\e",
                "\\-\\]",
                "\\N{LATIN SMALL LETTER A}",
                "\\p{Alpha}+",
                "\\P{Punct}+",
                "\\pL+",
                "\\p{Lu}",
                "[^\\p{C}]+",
                "x.y",
                "a{2}{3}",
                "a{1,2}+b",
                "(ab){1,2}+",
                "(?<=a{1,2})b",
                "(?<!a.?)b",
                "(a|)*b",
                "(a*)+",
                "(?<n>a)\\k<n>",
                "(ab)\\1",
                "(.).\\1",
                "(?i)(ab)\\1",
                "\\b(\\w)\\1",
                "\\X",
                "]",
                "}",
                "()",
                "a||b",
                "(a)(?:){85}\\1"
            })
    void readsTheDialectOfTheJdk(String pattern) {
        Regex regex = Regex.compile(pattern);
        for (String text : TEXTS) {
            Matcher expected = Pattern.compile(pattern).matcher(text);
            boolean found = expected.find();
            assertThat(regex.find(input.reset(text)) == Regex.Result.MATCHED)
                    .as(text)
                    .isEqualTo(found);
            if (found) {
                assertThat(List.of(input.start(0), input.end(0)))
                        .as(text)
                        .containsExactly(expected.start(), expected.end());
            }
        }
    }

    @Test
    void backReferencesGetTheirTimeOnLongLines() {
        assertThat(Regex.compile("(a)(?:b\\1)*").matches(input.reset("a" + "ba".repeat(300))))
                .isEqualTo(Regex.Result.MATCHED);
    }

    @Test
    void wordCharactersAreAscii() {
        assertThat(Regex.compile("\\w+\\b").matchesPrefix(input.reset("café"))).isEqualTo(Regex.Result.MATCHED);
        assertThat(input.group(0)).isEqualTo("caf");
    }

    @Test
    void offsetsCountFromTheStartOfTheText() {
        Regex regex = Regex.compile("(?<digits>\\d+)(x)?");
        input.reset("1😀 22 333 4", 1, 10);

        assertThat(regex.find(input, 6)).isEqualTo(Regex.Result.MATCHED);
        assertThat(List.of(input.start(1), input.end(1), input.start(2))).containsExactly(7, 10, -1);
        assertThat(regex.groupName(1)).isEqualTo("digits");
        assertThat(regex.matchesAt(input, 3)).isEqualTo(Regex.Result.NO_MATCH);
        assertThat(regex.matchesAt(input, 4)).isEqualTo(Regex.Result.MATCHED);
        assertThat(regex.find(input, 11)).isEqualTo(Regex.Result.NO_MATCH);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "a(b~1~never closed",
                "a)b~1~closes nothing",
                "a[b~1~never closed",
                "a|*~2~nothing to repeat",
                "a{3,2}~1~backwards",
                "[z-a]~1~backwards",
                "a\\y~1~Unknown escape",
                "a\\~1~ends too early",
                "\\p{Nope}~0~Unknown character property",
                "(a)\\2~3~no earlier group",
                "(?#a)~0~Unknown kind of group",
                "a{99999999999}~1~at most 100000",
                "((ab){1000}){1000}~12~more than 100000 parts"
            })
    void locatesFaults(String pattern, int offset, String message) {
        RegexSyntaxException fault = catchThrowableOfType(RegexSyntaxException.class, () -> Regex.compile(pattern));

        assertThat(fault).hasMessageContaining(message);
        assertThat(fault.offset()).isEqualTo(offset);
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "[", "(?="})
    void refusesDeepNesting(String opening) {
        assertThatThrownBy(() -> Regex.compile(opening.repeat(50_000))).hasMessageContaining("more than 100 deep");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(.*,){15}done", "(,+)+done", "(,|,,)*done", "(,*)*done", "(,*?,*?)+done", ".*?\\S+done"})
    void answersPatternsThatExplodeInABacktracker(String pattern) {
        assertThat(Regex.compile(pattern).matches(input.reset(",".repeat(5000))))
                .isEqualTo(Regex.Result.NO_MATCH);
    }

    @Test
    void loopsOverLongTextWithoutTheThreadsStack() {
        assertThat(Regex.compile("(\\w|\\s)*").matches(input.reset("some words ".repeat(20_000))))
                .isEqualTo(Regex.Result.MATCHED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"(?>(,+)+done)", "((,+)+)\\1done"})
    void stopsAtTheBudgetWhereMemoisingCannotHelp(String pattern) {
        assertThat(Regex.compile(pattern).matches(input.reset(",".repeat(80)))).isEqualTo(Regex.Result.EXHAUSTED);
    }

    @Test
    void aBusyPatternBecomesBytecodeAndKeepsItsBounds() {
        Regex regex = Regex.compile("(?:(a+)+,)*end");
        for (int i = 0; i < 25_000; i++) {
            regex.matches(input.reset("a,end"));
        }
        Program program = regex.program(Anchoring.WHOLE);

        assertThat(program.isCompiled()).isTrue();
        assertThat(program.runCompiled(ClassCompiler.compile(program), input, RegexInput.START))
                .isEqualTo(Regex.Result.MATCHED);
        assertThat(regex.matches(input.reset("a,".repeat(20_000) + "end"))).isEqualTo(Regex.Result.MATCHED);
        assertThat(regex.matches(input.reset("a".repeat(500)))).isEqualTo(Regex.Result.NO_MATCH);
    }

    @Test
    void stopsWhenTheChoicesOutgrowTheirMemory() {
        assertThat(Regex.compile("(a|ab)*").matches(input.reset("a".repeat(1_000_000))))
                .isEqualTo(Regex.Result.EXHAUSTED);
    }
}
