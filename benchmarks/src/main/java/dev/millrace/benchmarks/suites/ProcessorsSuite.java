package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Contender;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.harness.Template;
import dev.millrace.benchmarks.workloads.OurPipelines;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Each processor and filter on a log and on one ten times as large, and the offline commands on a small file. */
public final class ProcessorsSuite implements Suite {
    private static final int REPEATS = 20;
    private static final int LINES = 20;
    private static final int ROUND_MILLIS = 30;

    /** Ten times, with a fifth more for noise and for the processor's caches. */
    private static final int MOST_GROWTH = 12;

    @Override
    public void run(Bench bench) throws Exception {
        JsonNode cases = Format.resource("processors.yaml");
        Table table = new Table("CPU microseconds per log", "Small", "Ten times as large", "Growth", "Target");
        try (Contender ours = new Contender(bench)) {
            for (Map.Entry<String, JsonNode> filter : cases.path("filters").properties()) {
                ObjectNode parser = JsonNodeFactory.instance.objectNode().put("type", "grok-parser");
                parser.putObject("grok").put("match_rules", "rule text %{data:value:" + filter.getKey() + "}");
                String name = "filter `" + filter.getKey().replaceAll("\\(.*", "") + "`";
                measure(
                        bench,
                        ours,
                        table,
                        name,
                        parser,
                        "text " + filter.getValue().asText());
            }
            for (JsonNode each : cases.path("processors")) {
                JsonNode processor = each.path("processor");
                measure(
                        bench,
                        ours,
                        table,
                        "`" + processor.path("type").asText() + "`",
                        processor,
                        each.path("line").asText());
            }
        }
        offlineCalls(bench);
    }

    private static void measure(Bench bench, Contender ours, Table table, String name, JsonNode processor, String line)
            throws Exception {
        ObjectNode definition = JsonNodeFactory.instance.objectNode();
        ArrayNode processors = definition.putArray("ours");
        Path idle = new Format(definition).ourFile(bench);
        processors.add(processor);
        Path pipeline = new Format(definition).ourFile(bench);
        Path small = bench.write("small.log", Template.lines(line, LINES, REPEATS));
        Path large = bench.write("large.log", Template.lines(line, LINES, 10 * REPEATS));
        Path smallUntouched = ours.load(OurPipelines.class, small, idle).output();
        Path largeUntouched = ours.load(OurPipelines.class, large, idle).output();
        Bench.check(
                Files.mismatch(
                                        smallUntouched,
                                        ours.load(OurPipelines.class, small, pipeline)
                                                .output())
                                >= 0
                        && Files.mismatch(
                                        largeUntouched,
                                        ours.load(OurPipelines.class, large, pipeline)
                                                .output())
                                >= 0,
                name + " did nothing to its logs");
        ours.swap().warm(2 * ROUND_MILLIS, bench.amount(20, 1));
        ours.swap().warm(2 * ROUND_MILLIS, bench.amount(20, 1));
        List<Double> ofSmall = new ArrayList<>();
        List<Double> ofLarge = new ArrayList<>();
        while (ofSmall.size() < bench.amount(5, 1)) {
            ofSmall.add(1e6 / ours.swap().round(ROUND_MILLIS));
            ofLarge.add(1e6 / ours.swap().round(ROUND_MILLIS));
        }
        double growth = Bench.median(ofLarge) / Bench.median(ofSmall);
        table.row(
                name,
                Bench.median(ofSmall),
                Bench.median(ofLarge),
                Table.times(growth),
                Table.atMost(growth, MOST_GROWTH, "×"));
    }

    private static void offlineCalls(Bench bench) throws Exception {
        ObjectNode request = JsonNodeFactory.instance.objectNode();
        request.putArray("logs").addObject().put("line", bench.lines().get(0));
        request.putArray("pipelines").add(Format.ACCESS.ours());
        File requests =
                bench.write("request.jsonl", List.of(request.toString())).toFile();

        ObjectNode tests = JsonNodeFactory.instance
                .objectNode()
                .put("pipeline", Format.ACCESS.ourFile(bench).toString());
        tests.putArray("tests")
                .addObject()
                .put("line", bench.lines().get(0))
                .putObject("expect")
                .put("message", bench.lines().get(0));
        String testFile =
                bench.write("access.test.yaml", List.of(tests.toString())).toString();

        Table table = new Table("One call, on the access pipeline", "Seconds", "Target");
        double simulate = Bench.median(
                3,
                () -> Cpu.of(bench.millrace("simulate").redirectInput(requests)).wallSeconds());
        table.row("`./millrace simulate`", simulate, Table.atMost(simulate, 1.5, " s"));
        double test =
                Bench.median(3, () -> Cpu.of(bench.millrace("test", testFile)).wallSeconds());
        table.row("`./millrace test`", test, Table.atMost(test, 1.5, " s"));
    }
}
