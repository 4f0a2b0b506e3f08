package dev.millrace.rules.pipeline;

import static dev.millrace.rules.Rules.definition;
import static dev.millrace.rules.Rules.faults;
import static dev.millrace.rules.Rules.faultsOf;
import static dev.millrace.rules.Rules.grok;
import static dev.millrace.rules.Rules.json;
import static dev.millrace.rules.Rules.log;
import static dev.millrace.rules.Rules.pipeline;
import static dev.millrace.rules.Rules.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rules.Rules;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.processor.Context;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PipelineTest {
    private static final String EXCLUDE = "'type': 'exclude-attribute', 'attribute_to_exclude': 'a'";

    private static String nested(String members) {
        return "'type': 'pipeline', 'name': 'inner', 'processors': [{'is_enabled': true, " + members + "}]";
    }

    @Test
    void definitionReadsBackAsWrittenWithDefaults() {
        Pipeline pipeline = Pipeline.compile(json("""
                {'id': 'x', 'is_read_only': false, 'name': ' Web ', 'colour': 'red', 'processors': [
                  {'type': 'grok-parser', 'samples': ['a b \\n'], 'grok': {'match_rules': 'r a \\n'}},
                  {'type': 'attribute-remapper', 'name': 'Move', 'sources': ['a'], 'target': 'b'}]}"""), Limits.DEFAULTS, Rules.RESOURCES);

        assertThat(pipeline.definition()).isEqualTo(json("""
                {'type': 'pipeline', 'name': ' Web ', 'is_enabled': false, 'filter': {'query': ''}, 'tags': [], 'processors': [
                  {'type': 'grok-parser', 'is_enabled': false, 'source': 'message', 'samples': ['a b \\n'],
                   'grok': {'match_rules': 'r a \\n', 'support_rules': ''}},
                  {'type': 'attribute-remapper', 'name': 'Move', 'is_enabled': false, 'sources': ['a'], 'target': 'b',
                   'source_type': 'attribute', 'target_type': 'attribute', 'preserve_source': false, 'override_on_conflict': false}]}"""));
    }

    @Test
    void reportsEveryFaultWithItsPlace() {
        List<String> faults = faults(
                "'type': 'grok-praser'",
                "'type': 'date-remapper', 'source': ['a']",
                "'type': 'attribute-remapper', 'sources': 'a', 'preserveSource': true, 'target_format': 'long'",
                "'type': 'array-processor', 'operation': []",
                grok("a ok\nb x %{wrod:w}"));

        assertThat(faults)
                .hasSize(8)
                .contains(
                        "processors[0].type: unknown value \"grok-praser\"; did you mean \"grok-parser\"?",
                        "processors[1].source: unknown key; did you mean \"sources\"?",
                        "processors[2].sources: must be a list",
                        "processors[2].target: is required",
                        "processors[2].preserveSource: unknown key; did you mean \"preserve_source\"?",
                        "processors[2].target_format: unknown value \"long\"; expected one of auto, double, integer, string",
                        "processors[3].operation: must be an object")
                .anyMatch(fault -> fault.startsWith("processors[4].grok.match_rules line 2, column "));
    }

    @Test
    void refusalsNameTheLimitThePlaceAndTheSetting() {
        String elevenRules =
                IntStream.range(0, 11).mapToObj(i -> "r" + i + " x").collect(Collectors.joining("\n"));

        assertThat(faults(Collections.nCopies(20, EXCLUDE).toArray(String[]::new)))
                .isEmpty();
        assertThat(faults(Collections.nCopies(21, EXCLUDE).toArray(String[]::new)))
                .containsExactly(
                        "processors: 21 processors, over the limit of 20; the setting limits.processors_per_pipeline raises it");
        assertThat(faults(nested(grok(elevenRules)), nested(nested(EXCLUDE))))
                .containsExactly(
                        "processors[0].processors[0].grok.match_rules: 11 rules, over the limit of 10; the setting limits.rules_per_grok_parser raises it",
                        "processors[1].processors[0]: 2 levels of nesting, over the limit of 1; the setting limits.nesting_levels raises it");
    }

    @Test
    void filterMayNotSearchFullText() {
        assertThat(faultsOf(() -> pipeline("*:disk")))
                .containsExactly("filter.query: full-text search (*:term) is not allowed in a pipeline's filter");
    }

    @Test
    void brokenProcessorFlagsTheLogAndTheRestRun() {
        Resources broken = new Resources(Rules.RESOURCES.geo(), name -> {
            throw new IllegalStateException("gone");
        });
        Pipeline pipeline = Pipeline.compile(
                definition(
                        "*",
                        "'type': 'lookup-processor', 'source': 'a', 'target': 't', 'lookup_enrichment_table': 'x'",
                        EXCLUDE),
                Limits.DEFAULTS,
                broken);

        Event event = rules(pipeline).process(log("{\"a\": 1}"), new Context());

        assertThat(event.flags()).containsExactly("processor_failed:p:processors[0]");
        assertThat(event.attributes().isEmpty()).isTrue();
        assertThat(pipeline.statistics().at("processors[0]").orElseThrow().failed())
                .isEqualTo(1);
    }

    @Test
    void statisticsAddUpOverThreadsThatHaveEnded() throws InterruptedException {
        Pipeline pipeline = pipeline("-skip", nested(grok("number %{integer:n}\nword %{word:w}")));
        for (int i = 0; i < 3; i++) {
            Thread worker = new Thread(() -> {
                Context context = new Context();
                for (int n = 0; n < 1_000; n++) {
                    rules(pipeline).process(log(List.of("skip", "1", "a", "a b").get(n % 4)), context);
                }
            });
            worker.start();
            worker.join();
        }

        assertThat(pipeline.statistics()
                        .flattened()
                        .map(node -> node.place() + " " + node.matched() + "/" + node.seen()))
                .containsExactly(
                        " 2250/3000",
                        "processors[0] 2250/2250",
                        "processors[0].processors[0] 1500/2250",
                        "processors[0].processors[0].grok.match_rules[number] 750/2250",
                        "processors[0].processors[0].grok.match_rules[word] 750/1500");
        assertThat(pipeline.statistics().cpuNanos()).isPositive();
    }
}
