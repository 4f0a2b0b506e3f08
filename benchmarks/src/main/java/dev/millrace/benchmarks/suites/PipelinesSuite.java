package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.workloads.GrokCase;
import dev.millrace.benchmarks.workloads.JoniGrok;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Every grok parser in a folder of Datadog's integration pipelines, one after another, so that no rule is busy.
 *
 * @param folder holds each pipeline as {@code NAME.yaml}, beside its {@code NAME_tests.yaml}
 */
public record PipelinesSuite(Path folder) implements Suite {
    private static final YAMLMapper YAML = new YAMLMapper();
    private static final String TESTS = "_tests.yaml";

    @Override
    public void run(Bench bench) throws Exception {
        List<GrokCase> parsers = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path tests : files.filter(file -> file.toString().endsWith(TESTS))
                    .sorted()
                    .toList()) {
                Path pipeline =
                        tests.resolveSibling(tests.getFileName().toString().replace(TESTS, ".yaml"));
                addParsers(YAML.readTree(pipeline.toFile()).path("pipeline"), messages(tests), parsers);
            }
        }
        List<GrokCase> raced = parsers.stream().filter(JoniGrok::canRace).toList();
        Bench.check(!raced.isEmpty(), folder + " holds no grok parser with samples");
        String work = "%s lines on %s of %s parsers, against Joni"
                .formatted(raced.stream().mapToInt(each -> each.lines().size()).sum(), raced.size(), parsers.size());
        Table table = new Table("Per CPU-second", "Millrace", "Peer", "Millrace is", "Target").charting(1, 2);
        GrokSuite.againstJoni(bench, table, work, raced, 6);
    }

    private static List<String> messages(Path tests) throws IOException {
        List<String> messages = new ArrayList<>();
        for (JsonNode test : YAML.readTree(tests.toFile()).path("tests")) {
            String sample = test.path("sample").asText();
            Tree json = JsonReader.readObject(sample);
            if ((json == null ? sample : json.get("message")) instanceof String message) {
                messages.add(message);
            }
        }
        return messages;
    }

    /** A parser gets its own samples and, if it reads the message, those of the pipeline's tests. */
    private static void addParsers(JsonNode pipeline, List<String> messages, List<GrokCase> parsers) {
        for (JsonNode processor : pipeline.path("processors")) {
            addParsers(processor, messages, parsers);
            Set<String> lines = new LinkedHashSet<>();
            processor.path("samples").forEach(sample -> lines.add(sample.asText()));
            if (processor.path("source").asText("message").equals("message")) {
                lines.addAll(messages);
            }
            JsonNode grok = processor.path("grok");
            if (grok.isObject() && !lines.isEmpty()) {
                parsers.add(new GrokCase(
                        grok.path("matchRules").asText(""),
                        grok.path("supportRules").asText(""),
                        List.copyOf(lines)));
            }
        }
    }
}
