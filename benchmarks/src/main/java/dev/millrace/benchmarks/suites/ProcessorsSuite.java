package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Contender;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.workloads.FlowProcessors;
import dev.millrace.benchmarks.workloads.OurPipelines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Each processor and filter of both dialects, on every {@link Shape} of input. */
public final class ProcessorsSuite implements Suite {
    private static final List<Shape> SHAPES = List.of(Shape.values());
    private static final int PASS_CHARACTERS = 100_000;
    private static final int WARM_MILLIS = 40;

    /** Ten times, with a fifth more for noise and for the processor's caches. */
    private static final int MOST_GROWTH = 12;

    /** Gives a contender an input and some processors. */
    private interface Dialect {
        Contender load(Path input, List<JsonNode> processors) throws IOException;
    }

    @Override
    public void run(Bench bench) throws Exception {
        JsonNode cases = Format.resource("processors.yaml");
        try (Contender ours = new Contender(bench)) {
            Dialect pipelines = (input, processors) -> {
                ObjectNode definition = JsonNodeFactory.instance.objectNode();
                definition.putArray("ours").addAll(processors);
                return ours.load(OurPipelines.class, input, new Format(definition).ourFile(bench));
            };
            List<List<Object>> rows = new ArrayList<>();
            for (JsonNode each : cases.path("processors")) {
                JsonNode processor = each.path("processor");
                String name = "`" + processor.path("type").asText() + "`";
                rows.add(
                        row(bench, pipelines, name, processor, each.path("line").asText()));
            }
            for (Map.Entry<String, JsonNode> filter : cases.path("filters").properties()) {
                ObjectNode parser = JsonNodeFactory.instance.objectNode().put("type", "grok-parser");
                parser.putObject("grok").put("match_rules", "rule text %{data:value:" + filter.getKey() + "}");
                String name = "filter `" + filter.getKey().replaceAll("\\(.*", "") + "`";
                rows.add(row(
                        bench,
                        pipelines,
                        name,
                        parser,
                        "text " + filter.getValue().asText()));
            }
            print("Pipelines, CPU µs per log", rows);

            Dialect flows = (input, processors) -> ours.load(FlowProcessors.class, input, processors);
            rows.clear();
            for (JsonNode each : cases.path("flows")) {
                JsonNode processor = each.path("processor");
                String name = "`" + processor.fieldNames().next() + "`";
                rows.add(row(bench, flows, name, processor, each.path("line").asText()));
            }
            print("Flows, CPU µs per log", rows);
        }
    }

    private static void print(String title, List<List<Object>> rows) {
        new Table(Shape.headings(title, SHAPES, "Growth"))
                .charting(1 + SHAPES.indexOf(Shape.LONG))
                .worstFirst(rows);
    }

    private static List<Object> row(Bench bench, Dialect dialect, String name, JsonNode processor, String line)
            throws IOException {
        Map<Shape, Double> micros = new EnumMap<>(Shape.class);
        for (Shape shape : SHAPES) {
            int count = 1 + PASS_CHARACTERS / shape.lines(line, 1).get(0).length();
            Path input = bench.write("input.log", shape.lines(line, count));
            boolean checked = shape == Shape.SMALL || shape == Shape.TENFOLD;
            Path untouched = checked ? dialect.load(input, List.of()).output() : input;
            Contender contender = dialect.load(input, List.of(processor));
            Bench.check(!checked || Files.mismatch(untouched, contender.output()) >= 0, name + " did nothing");
            if (shape == Shape.SMALL) {
                contender.warm(WARM_MILLIS, bench.amount(10, 3));
            }
            micros.put(shape, 1e6 / contender.best(bench.amount(8, 3)));
        }
        double growth = micros.getOrDefault(Shape.TENFOLD, 0.0) / micros.getOrDefault(Shape.SMALL, 0.0);
        List<Object> row = new ArrayList<>(List.of(name));
        row.addAll(micros.values());
        row.add(Table.times(growth) + (growth <= MOST_GROWTH ? "" : ": **missed**"));
        return row;
    }
}
