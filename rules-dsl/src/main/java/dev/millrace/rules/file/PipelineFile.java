package dev.millrace.rules.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.definition.Problem;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The pipelines in a file: one as the API takes it, the array that the API exports, or one of Datadog's open-source
 * integration files.
 */
public record PipelineFile(String name, List<Entry> entries) {
    /**
     * @param place where the pipeline is in the file; empty if it is the whole file
     * @param definition in the API's spelling, not yet checked, with any {@code id} and {@code is_read_only}
     */
    public record Entry(String place, JsonNode definition) {}

    /** @throws InvalidDefinitionException if the content is neither JSON nor YAML */
    public static PipelineFile parse(String name, byte[] content) {
        return of(name, Documents.parse(name, content));
    }

    public static PipelineFile of(String name, JsonNode document) {
        if (document.isArray()) {
            return new PipelineFile(
                    name,
                    IntStream.range(0, document.size())
                            .mapToObj(i -> new Entry("[" + i + "]", document.get(i)))
                            .toList());
        }
        boolean isIntegration = document.path("pipeline").isObject() && !document.has("processors");
        Entry only = isIntegration
                ? new Entry("pipeline", IntegrationFormat.toApi(document.get("pipeline")))
                : new Entry("", document);
        return new PipelineFile(name, List.of(only));
    }

    /** @throws InvalidDefinitionException with the faults of all the pipelines, each under the file's name */
    public List<Pipeline> compile(Limits limits, Resources resources) {
        List<Pipeline> pipelines = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (Entry entry : entries) {
            try {
                pipelines.add(Pipeline.compile(entry.definition(), limits, resources));
            } catch (InvalidDefinitionException e) {
                e.problems()
                        .forEach(problem ->
                                problems.add(problem.within(entry.place()).inFile(name)));
            }
        }
        if (!problems.isEmpty()) {
            throw new InvalidDefinitionException(problems);
        }
        return pipelines;
    }
}
