package dev.millrace.rules.flow.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Pointer;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.processor.Growth;
import dev.millrace.rules.processor.Processor;
import java.util.Collections;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProcessorBoundsTest {
    private static final String ENDLESS = "'(a*)*\\1b'";

    @Test
    void copyingAnObjectIntoItselfStops() {
        String entries = IntStream.range(0, 60)
                .mapToObj(i -> "{from_key: a, to_key: a/c" + i + "}")
                .collect(Collectors.joining(","));
        Tree document = new Tree().put("a", Flows.message("x".repeat(100)));

        assertThatThrownBy(() -> Flows.run(Flows.processor("copy_values", "entries: [" + entries + "]"), document))
                .isInstanceOf(Growth.TooLargeException.class);
        assertThat(document.toString().length()).isLessThan(2 << 20);
    }

    @Test
    void elementsShareOneAllowance() {
        Processor add = Flows.processor(
                "add_entries", "entries: [{iterate_on: rows, key: k, value: " + "x".repeat(1000) + "}]");
        Tree document = new Tree().put("rows", Collections.nCopies(5000, new Tree().freeze()));

        assertThatThrownBy(() -> Flows.run(add, document)).isInstanceOf(Growth.TooLargeException.class);
        assertThat(document.toString()).doesNotContain("x");
    }

    @Test
    void renamingCannotNestWithoutEnd() {
        Processor rename = Flows.processor(
                "rename_keys", "entries: [{from_key: a, to_key: a/a/a/a, overwrite_if_to_key_exists: true}]");
        Tree document = new Tree().put("a", 1L);

        assertThatThrownBy(() -> IntStream.range(0, 200).forEach(i -> Flows.run(rename, document)))
                .isInstanceOf(Growth.TooLargeException.class);
        assertThat(document.toString()).contains("1");
    }

    @Test
    void longKeysAreNotRepeatedWithoutEnd() {
        Processor flatten = Flows.processor("flatten", "{source: '', target: '', tags_on_failure: [big]}");
        Event event = new Event(0, new Tree().put("k".repeat(20_000), Collections.nCopies(20_000, 1L)));

        assertThatThrownBy(() -> flatten.process(event, new Context())).isInstanceOf(Growth.TooLargeException.class);
        assertThat(event.tags()).containsExactly("big");
        assertThat(event.attributes().size()).isOne();
    }

    @Test
    void deepNestingIsTagged() {
        Processor json = Flows.processor("parse_json", "tags_on_failure: deep");
        Processor pairs = Flows.processor("key_value", "{recursive: true, tags_on_failure: deep}");

        assertThat(Flows.run(json, Flows.message("{\"a\":".repeat(9000) + 1 + "}".repeat(9000)))
                        .tags())
                .containsExactly("deep");
        assertThat(Flows.run(pairs, Flows.message("a=(".repeat(9000) + ")".repeat(9000)))
                        .tags())
                .containsExactly("deep");
    }

    @Test
    void aRegexThatRunsOutIsNamedAndCostsOnlyItsEntry() {
        Processor substitute = Flows.processor(
                "substitute_string",
                "entries: [{source: message, from: " + ENDLESS + ", to: x}, {source: message, from: a+, to: done}]");
        Tree document = Flows.message("a".repeat(80));

        assertThatThrownBy(() -> Flows.run(substitute, document)).hasMessageContaining("(a*)*");
        assertThat(document).isEqualTo(Flows.message("done"));
    }

    @Test
    void whatCannotBeSearchedIsConcealedWhole() {
        Processor obfuscate = Flows.processor("obfuscate", "{source: message, patterns: [" + ENDLESS + "]}");

        assertThat(Flows.run(obfuscate, Flows.message("a".repeat(80) + " secret"))
                        .attributes())
                .isEqualTo(Flows.message("***"));
    }

    @Test
    void longTextsAreSubstitutedToTheirEnd() {
        Processor spaces = Flows.processor("substitute_string", "entries: [{source: message, from: '\\s', to: _}]");
        Processor words =
                Flows.processor("substitute_string", "entries: [{source: message, from: '^(\\w|\\s)*$', to: all}]");
        String text = "word ".repeat(40_000);

        assertThat(Flows.run(spaces, Flows.message(text)).attributes().get("message"))
                .isEqualTo(text.replace(' ', '_'));
        assertThat(Flows.run(words, Flows.message(text)).attributes().get("message"))
                .isEqualTo("all");
    }

    @Test
    void aLongUserAgentIsKeptWhole() {
        String agent = "curl/8.1.2 " + "x".repeat(3000);
        Event event = Flows.run(Flows.processor("user_agent", "source: message"), Flows.message(agent));

        assertThat(Pointer.parse("user_agent/original").get(event.attributes())).isEqualTo(agent);
        assertThat(Pointer.parse("user_agent/version").get(event.attributes())).isEqualTo("8.1.2");
    }

    @Test
    void letterCaseIgnoresTheLocale() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            assertThat(Flows.run(Flows.processor("string_converter", "{}"), Flows.message("info"))
                            .attributes())
                    .isEqualTo(Flows.message("INFO"));
        } finally {
            Locale.setDefault(before);
        }
    }
}
