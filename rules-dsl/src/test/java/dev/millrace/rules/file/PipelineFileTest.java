package dev.millrace.rules.file;

import static dev.millrace.rules.Rules.faultsOf;
import static dev.millrace.rules.Rules.json;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.Rules;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Pipeline;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineFileTest {
    private static final String YAML = """
            name: no
            is_enabled: true
            processors:
              - &lookup {type: lookup-processor, is_enabled: true, source: a, target: b, lookup_table: ['1,x', '2,y']}
              - {<<: *lookup, target: c, default_lookup: 1.10}
            """;

    private static List<Pipeline> read(String name, byte[] content) {
        return PipelineFile.parse(name, content).compile(Limits.DEFAULTS, Rules.RESOURCES);
    }

    private static JsonNode definitionIn(String name, String content) {
        return read(name, content.getBytes(UTF_8)).get(0).definition();
    }

    @Test
    void yamlKeepsTextAsWrittenAndResolvesAliases() {
        JsonNode definition = definitionIn("p.yaml", YAML);

        assertThat(definition.get("name").asText()).isEqualTo("no");
        assertThat(definition.at("/processors/1")).isEqualTo(json("""
                {'type': 'lookup-processor', 'is_enabled': true, 'source': 'a', 'target': 'c', 'lookup_table': ['1,x', '2,y'],
                 'default_lookup': '1.10'}"""));
    }

    @Test
    void everyFormatGivesTheSamePipeline() {
        JsonNode expected = definitionIn("p.yaml", YAML);

        assertThat(definitionIn("export", "\uFEFF[\r\n\t" + expected + "\r\n]")).isEqualTo(expected);
        assertThat(read("p.yml", YAML.replace("\n", "\r\n").getBytes(UTF_16))
                        .get(0)
                        .definition())
                .isEqualTo(expected);
        assertThat(definitionIn("integration.yaml", """
                id: demo
                facets: []
                pipeline:
                  type: pipeline
                  name: "no"
                  enabled: true
                  processors:
                    - {type: lookup-processor, enabled: true, source: a, target: b, lookupTable: "1,x\\n2,y\\n", default_lookup: x}
                    - {type: lookup-processor, enabled: true, source: a, target: c, lookupTable: "1,x\\n2,y", defaultLookup: "1.10"}
                """)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p.json | [{"name": "a"}, {}] | p.json: [1].name: is required
            p.json | {"name": }          | p.json line 1, column 10: not valid JSON
            p.yaml | name: [a            | p.yaml line 1, column 9: not valid YAML
            p.yaml | {name: a, name: b}  | p.yaml line 1, column 11: the key "name" appears twice
            p.yaml | &a [*a]             | p.yaml line 1, column 1: the document expands
            p.yaml | just words          | p.yaml: expected an object
            p.yaml | ''                  | p.yaml: the file is empty
            """)
    void errorsNameTheFileAndThePlace(String name, String content, String start) {
        assertThat(faultsOf(() -> definitionIn(name, content)))
                .singleElement()
                .asString()
                .startsWith(start);
    }
}
