package dev.millrace.rules.processor;

import static dev.millrace.rules.Rules.assertLeaves;
import static dev.millrace.rules.Rules.assertMaps;
import static dev.millrace.rules.Rules.faults;
import static dev.millrace.rules.Rules.process;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArithmeticProcessorTest {
    private static final String OPERANDS =
            "{'a': 7, 'b': {'c': '2'}, 'read-time': 0.1, '5xx': 4, 'word': 'x', 'list': [1]}";

    private static String arithmetic(String expression) {
        return "'type': 'arithmetic-processor', 'target': 't', 'expression': '" + expression + "'";
    }

    @ParameterizedTest
    @CsvSource({
        "a+b.c*3, 13",
        "(a + b.c)*3, 27",
        "a - b.c - 1, 4",
        "a/b.c/2, 1.75",
        "-a * -1, 7",
        "read-time * 3, 0.3",
        "1/3, 0.333333333",
        "5xx*1e3, 4000",
        "0 * -1, 0",
        "10000000 / 3, 3333333.333333334"
    })
    void computesADouble(String expression, double result) {
        assertThat(process(OPERANDS, arithmetic(expression)).attributes().get("t"))
                .isEqualTo(result);
    }

    @ParameterizedTest
    @ValueSource(strings = {"absent + 1", "word * 2", "list * 2", "a / 0", "1 / (a / 0)", "1e308 * 10"})
    void skipsWhatHasNoResult(String expression) {
        assertLeaves(OPERANDS, arithmetic(expression));
    }

    @Test
    void countsMissingOperandsAsZeroOnRequest() {
        assertMaps("{}", arithmetic("absent + 1") + ", 'is_replace_missing': true", "{'t': 1.0}");
    }

    @Test
    void locatesSyntaxErrors() {
        assertThat(faults(arithmetic("a * * 2"), arithmetic("a % 2"), arithmetic("(".repeat(100_000))))
                .containsExactly(
                        "processors[0].expression column 5: expected a number, an attribute or \"(\", but found \"*\"",
                        "processors[1].expression column 3: expected one of + - * / or a matching parenthesis, but found \"%\"",
                        "processors[2].expression: cannot have more than 500 operands and operators");
    }

    @Test
    void anyExpressionIsCompiledOrRefused() {
        Random random = new Random(1);
        String[] parts = {"a", "1", ".", "-", " - ", "+", "*", "/", "(", ")", " ", "^", "e"};
        for (int i = 0; i < 300; i++) {
            String expression = random.ints(1 + i % 7, 0, parts.length)
                    .mapToObj(part -> parts[part])
                    .collect(Collectors.joining());
            if (faults(arithmetic(expression)).isEmpty()) {
                assertThat(process(OPERANDS, arithmetic(expression)).flags())
                        .as(expression)
                        .isEmpty();
            }
        }
    }
}
