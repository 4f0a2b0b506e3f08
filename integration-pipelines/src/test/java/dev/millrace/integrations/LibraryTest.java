package dev.millrace.integrations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.file.Documents;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.Preprocessing;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.rules.pipeline.RuleSet;
import dev.millrace.rules.pipeline.TimeZones;
import dev.millrace.rules.processor.Context;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryTest {
    private Library library;

    @BeforeEach
    void writeFiles(@TempDir Path folder) throws IOException {
        for (String sources : List.of("shop, store", "shop-gateway", "queue")) {
            Files.writeString(folder.resolve(sources.split(",")[0] + ".yaml"), """
                    name: Example
                    is_enabled: true
                    integration:
                      group: Web
                    # A comment may stand anywhere.

                      sources: [%s]
                      formats: [Any]
                    processors:
                      - {type: service-remapper, is_enabled: true, sources: [app]}
                    """.formatted(sources));
        }
        Files.writeString(folder.resolve("shop.test.yaml"), "tests: []");
        library = new Library(folder);
    }

    @Test
    void findsAPipelineByAnyOfItsSourcesInAnyCase() {
        assertThat(library.all()).map(Integration::name).containsExactly("queue", "shop", "shop-gateway");
        assertThat(library.forSource("STORE"))
                .isSameAs(library.forSource("Shop"))
                .isNotNull();
        assertThat(library.forSource("sho")).isNull();
    }

    @Test
    void suggestsSourcesBySpellingAndByPart() {
        assertThat(library.nearest("qeueu")).containsExactly("queue");
        assertThat(library.nearest("sho")).containsExactly("shop", "shop-gateway");
        assertThat(library.nearest("gateway")).containsExactly("shop-gateway");
        assertThat(library.nearest("printer")).isEmpty();
    }

    @Test
    void anIdFollowsFromTheNameAlone() {
        assertThat(library.forSource("shop").id()).isEqualTo("dbjswpiUPUmPLegjtI_BmQ");
        assertThat(library.withId("dbjswpiUPUmPLegjtI_BmQ")).contains(library.forSource("shop"));
    }

    @Test
    void aRemappedSourceGetsItsPipelineInAProcessAndInASimulation() {
        Resources resources = new Resources(address -> null, table -> null);
        Pipeline remapping =
                Pipeline.compile(Documents.parse("own.yaml", """
                        name: Own
                        is_enabled: true
                        processors: [{type: source-remapper, is_enabled: true, sources: [program]}]
                        """.getBytes(UTF_8)), Limits.DEFAULTS, resources);
        RulesWithLibrary rules = new RulesWithLibrary(
                new RuleSet(Preprocessing.DEFAULTS, TimeZones.UTC, List.of(remapping), Limits.DEFAULTS),
                library,
                integration -> Optional.of(integration.compile(resources)));
        byte[] json = "{\"program\": \"shop\", \"app\": \"till\"}".getBytes(UTF_8);
        RawLog log = new RawLog(json, 0, json.length, RawLog.Shipper.UNKNOWN, 0);

        assertThat(rules.process(log, new Context()).service()).isEqualTo("till");
        assertThat(rules.covering(List.of(log)).process(log, new Context()).service())
                .isEqualTo("till");
    }

    @Test
    void onlyThePipelineOfALogsSourceIsFetchedAndOnlyOnce() {
        List<String> fetched = new ArrayList<>();
        RulesWithLibrary rules = new RulesWithLibrary(
                new RuleSet(Preprocessing.DEFAULTS, TimeZones.UTC, List.of(), Limits.DEFAULTS),
                library,
                integration -> {
                    fetched.add(integration.name());
                    return Optional.of(integration.compile(new Resources(address -> null, table -> null)));
                });
        byte[] json = "{\"ddsource\": \"Store\", \"app\": \"till\"}".getBytes(UTF_8);
        RawLog log = new RawLog(json, 0, json.length, RawLog.Shipper.UNKNOWN, 0);

        assertThat(rules.process(log, new Context()).service()).isEqualTo("till");
        assertThat(rules.process(log, new Context()).service()).isEqualTo("till");
        assertThat(fetched).containsExactly("shop");
    }
}
