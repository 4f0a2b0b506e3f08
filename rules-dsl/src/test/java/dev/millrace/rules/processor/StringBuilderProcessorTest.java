package dev.millrace.rules.processor;

import static dev.millrace.rules.Rules.assertLeaves;
import static dev.millrace.rules.Rules.process;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StringBuilderProcessorTest {
    private static final String VALUES =
            "{'n': 5, 'ids': [1, 'b'], 'items': [{'sku': 'x'}, {}, {'sku': 'y'}], 'o': {'k': true}}";

    private static String template(String template) {
        return "'type': 'string-builder-processor', 'target': 't', 'template': '" + template + "'";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %{n}% of %{o.k} | 5% of true
            [%{ids}]        | [1,b]
            %{items.sku}    | x,y
            %{items.2.sku}  | y
            open %{n        | open %{n
            """)
    void fillsInValues(String template, String result) {
        assertThat(process(VALUES, template(template)).attributes().get("t")).isEqualTo(result);
    }

    @ParameterizedTest
    @ValueSource(strings = {"absent", "o", "items"})
    void missingValuesAndObjectsSkipOrBecomeEmpty(String name) {
        String processor = template("<%{" + name + "}>");

        assertLeaves(VALUES, processor);
        assertThat(process(VALUES, processor + ", 'is_replace_missing': true")
                        .attributes()
                        .get("t"))
                .isEqualTo("<>");
    }

    @Test
    void readsTheLogsMessage() {
        Event event = new Event(0, new Tree());
        event.setMessage("hi");

        assertThat(process(event, template("<%{message}>")).attributes().get("t"))
                .isEqualTo("<hi>");
    }

    @Test
    void cutsTheResultBetweenCharacters() {
        Event event = process("{'s': '" + "😀".repeat(300) + "'}", template("a%{s}%{s}"));

        assertThat(event.attributes().get("t")).isEqualTo("a" + "😀".repeat(127));
    }
}
