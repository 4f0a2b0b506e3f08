package dev.millrace.cli.offline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.integrations.Integration;
import dev.millrace.integrations.Library;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.rules.statistics.Statistics;
import dev.millrace.server.rules.integrations.LibraryJoining;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every file of the library to what the product assumes of it. */
class IntegrationLibraryTest {
    private static final Path FOLDER =
            Path.of(System.getProperty("millrace.home"), "integration-pipelines", "pipelines");
    private static final Resources RESOURCES = new Resources(address -> null, table -> null);

    static List<Integration> library() {
        return Library.bundled().all();
    }

    @ParameterizedTest
    @MethodSource("library")
    void hasTestsThatPass(Integration integration) {
        Invocation test = Invocation.of(TestCommand::new, FOLDER.resolve(integration.name() + ".test.yaml"));

        assertThat(test.status()).as(test.out()).isZero();
        assertThat(test.err()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("library")
    void isEnabledForItsSourcesAndWithinTheDefaultLimits(Integration integration) {
        Pipeline pipeline = Pipeline.compile(integration.compile(RESOURCES).definition(), Limits.DEFAULTS, RESOURCES);
        List<String> sources = integration.description().sources();

        assertThat(pipeline.statistics().flattened()).allMatch(Statistics::enabled);
        assertThat(sources).startsWith(integration.name()).allMatch(source -> source.matches("[a-z0-9_.-]+"));
        assertThat(pipeline.filter().requiredSources()).contains(Set.copyOf(sources));
        assertThatCode(() -> LibraryJoining.of(integration.name())).doesNotThrowAnyException();
    }

    /** Loose rules would take a header's date or host for the program's own. */
    @ParameterizedTest
    @MethodSource("library")
    void leavesHeadersToPreprocessing(Integration integration) {
        Stream<JsonNode> parsersOfTheMessage = processorsIn(
                        integration.compile(RESOURCES).definition())
                .filter(processor -> processor.path("type").asText().equals("grok-parser"))
                .filter(parser -> parser.path("source").asText().equals("message"));

        assertThat(parsersOfTheMessage)
                .isNotEmpty()
                .allMatch(parser -> parser.path("ignore_header").asBoolean());
    }

    private static Stream<JsonNode> processorsIn(JsonNode pipeline) {
        return pipeline.path("processors")
                .valueStream()
                .flatMap(processor -> Stream.concat(Stream.of(processor), processorsIn(processor)));
    }

    @Test
    void noSourceHasTwoPipelines() {
        assertThat(library())
                .flatMap(integration -> integration.description().sources())
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }
}
