package dev.millrace.rules.processor;

import static dev.millrace.rules.Rules.assertLeaves;
import static dev.millrace.rules.Rules.assertMaps;
import static dev.millrace.rules.Rules.definition;
import static dev.millrace.rules.Rules.faults;
import static dev.millrace.rules.Rules.log;
import static dev.millrace.rules.Rules.rules;
import static dev.millrace.rules.Rules.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.Path;
import dev.millrace.rules.Rules;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.rules.pipeline.RuleSet;
import dev.millrace.rules.table.ReferenceTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LookupProcessorTest {
    private static final String LOOKUP = "'type': 'lookup-processor', 'source': 's', 'target': 't'";
    private static final String INLINE = LOOKUP + ", 'lookup_table': ['1, one', 'b,x,y']";

    @Test
    void mapsByTheSourcesText() {
        assertMaps("{'s': 1, 't': 0}", INLINE, "{'s': 1, 't': 'one'}");
        assertMaps("{'s': 'b'}", INLINE, "{'s': 'b', 't': 'x,y'}");
        assertLeaves("{'s': 'B'}", INLINE);
    }

    @Test
    void defaultNeedsASource() {
        assertMaps("{'s': 2}", INLINE + ", 'default_lookup': 'other'", "{'s': 2, 't': 'other'}");
        assertLeaves("{}", INLINE + ", 'default_lookup': 'other'");
    }

    @Test
    void refusesARowWithoutAComma() {
        assertThat(faults(LOOKUP + ", 'lookup_table': ['a,b', 'c']"))
                .containsExactly("processors[0].lookup_table[1]: expected a key, a comma and a value");
    }

    @Test
    void referenceTableAppliesOnceItIsUploaded() {
        Map<String, ReferenceTable> tables = new HashMap<>();
        RuleSet rules = rules(Pipeline.compile(
                definition("*", LOOKUP + ", 'lookup_enrichment_table': 'shops'"),
                Limits.DEFAULTS,
                new Resources(Rules.RESOURCES.geo(), tables::get)));
        assertThat(rules.process(log("{\"s\": 7}"), new Context()).attributes()).isEqualTo(tree("{'s': 7}"));

        ReferenceTable.Builder shops = ReferenceTable.builder(List.of("id", "city"), "id");
        shops.add(List.of("7", "Lyon"));
        tables.put("shops", shops.build());

        assertThat(Path.dotted("t.city")
                        .get(rules.process(log("{\"s\": 7}"), new Context()).attributes()))
                .isEqualTo("Lyon");
    }
}
