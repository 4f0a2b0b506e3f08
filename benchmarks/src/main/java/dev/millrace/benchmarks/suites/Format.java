package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.harness.Agreement;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Contender;
import dev.millrace.benchmarks.workloads.OurPipelines;
import dev.millrace.rules.file.Documents;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The same work written twice: as our processors, and as those of an ingest pipeline. */
public record Format(JsonNode definition) {
    public static final Format ACCESS = new Format(resource("access.yaml"));

    static JsonNode resource(String name) {
        try (InputStream in = Objects.requireNonNull(Format.class.getResourceAsStream(name))) {
            return Documents.parse(name, in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Our pipeline for every log, as the API takes it. */
    public ObjectNode ours() {
        ObjectNode pipeline =
                JsonNodeFactory.instance.objectNode().put("name", "Benchmark").put("is_enabled", true);
        pipeline.putObject("filter").put("query", "*");
        ArrayNode processors = pipeline.putArray("processors");
        definition
                .path("ours")
                .forEach(processor ->
                        processors.add(processor.<ObjectNode>deepCopy().put("is_enabled", true)));
        return pipeline;
    }

    public Path ourFile(Bench bench) throws IOException {
        return bench.write("pipeline.json", List.of(ours().toString()));
    }

    ObjectNode theirs() {
        return JsonNodeFactory.instance
                .objectNode()
                .set("processors", definition.path("theirs").deepCopy());
    }

    /** Gives both sides this work, and checks that they agree on it. */
    void load(Bench bench, Path input, Contender ours, Contender peer) throws IOException {
        ours.load(OurPipelines.class, input, ourFile(bench));
        peer.load(
                "dev.millrace.benchmarks.peer.IngestPipeline",
                input,
                bench.write("ingest.json", List.of(theirs().toString())));
        Agreement.check(ours.output(), peer.output(), fields());
    }

    /** Where each result is in our output, and where in theirs. */
    Map<String, String> fields() {
        Map<String, String> fields = new LinkedHashMap<>();
        definition.path("fields").forEachEntry((ours, theirs) -> fields.put(ours, theirs.asText()));
        return fields;
    }
}
