package dev.millrace.rules.pipeline;

import static dev.millrace.rules.Rules.log;
import static dev.millrace.rules.Rules.pipeline;
import static dev.millrace.rules.Rules.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.trace.Tracer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceRemappingTest {
    private static final String REMAPPER = "'type': 'source-remapper', 'sources': ['program']";
    private static final RawLog LOG = log("{\"ddsource\": \"relay\", \"program\": \"Till\", \"machine\": \"n1\"}");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePipelinesOfTheNewSourceRunOnceWhereverTheyAre(boolean traced) {
        RuleSet rules = rules(
                marking("source:till", "earlier"),
                marking("source:(till OR relay)", "both"),
                marking("*", "all"),
                marking("source:ti* OR @no:such", "wild"),
                pipeline("source:relay", REMAPPER),
                marking("source:relay", "old"),
                marking("source:till", "later"));
        Event event = rules.process(LOG, traced ? Context.tracing(new Tracer()) : new Context());

        assertThat(event.attributes().get("way")).isEqualTo(" both all earlier wild later");
        assertThat(event.attributes().get("program")).isEqualTo("Till");
    }

    @Test
    void onlyTheFirstRemapperActsSoNoLogGoesInCircles() {
        RuleSet rules = rules(
                pipeline("source:till", "'type': 'source-remapper', 'sources': ['machine']"), pipeline("*", REMAPPER));

        assertThat(rules.process(LOG, new Context()).source()).isEqualTo("Till");
    }

    @Test
    void aHostRemapperPassesOverABlankName() {
        RuleSet rules = rules(pipeline(
                "*", "'type': 'host-remapper', 'sources': ['a']", "'type': 'host-remapper', 'sources': ['b']"));

        assertThat(rules.process(log("{\"host\": \"h\", \"a\": \" \", \"b\": \"n1\"}"), new Context())
                        .host())
                .isEqualTo("n1");
    }

    private static Pipeline marking(String query, String mark) {
        return pipeline(
                query,
                "'type': 'string-builder-processor', 'target': 'way', 'is_replace_missing': true, 'template': '%{way} "
                        + mark + "'");
    }
}
