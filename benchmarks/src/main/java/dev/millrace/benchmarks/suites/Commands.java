package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.RunningFlow;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each command that ends by itself, from its start to its exit: on one log and one pipeline, and on many. */
final class Commands {
    private static final int MANY = 100;
    private static final int LONGEST_TESTED = 20_000;
    private static final double TARGET_SECONDS = 1.5;
    private static final String LOGSTASH_FILTER =
            "grok { match => { \"message\" => \"%{WORD:word} %{INT:number}\" } }\n";

    private final Map<String, List<Object>> rows = new LinkedHashMap<>();
    private final Map<String, Double> firstWalls = new LinkedHashMap<>();
    private final Bench bench;
    private final RunningService service;

    private Commands(Bench bench, RunningService service) {
        this.bench = bench;
        this.service = service;
    }

    static void measure(Bench bench) throws Exception {
        try (RunningService service = RunningService.dev(bench)) {
            Commands commands = new Commands(bench, service);
            Cpu.secondsWhenIdle(service.process());
            commands.all(List.of(bench.lines().get(0)), 1);
            List<String> mixed = new ArrayList<>(
                    bench.lines().subList(0, Math.min(MANY, bench.lines().size())));
            for (Shape shape : Shape.CARRIED) {
                mixed.addAll(shape.logs(1_000_000).stream().limit(MANY).toList());
            }
            commands.all(mixed, MANY);
            new Table("CPU-seconds of `millrace`", "One log, one rule", mixed.size() + " mixed logs, 100 rules")
                    .worstFirst(List.copyOf(commands.rows.values()));
            Table table = new Table("One call, on the access pipeline", "Seconds", "Target");
            for (String name : List.of("simulate", "test")) {
                double wall = commands.firstWalls.getOrDefault(name, Double.NaN);
                table.row("`" + name + "`", wall, Table.atMost(wall, TARGET_SECONDS, " s"));
            }
        }
    }

    private void all(List<String> logs, int rules) throws Exception {
        Path log = bench.write("sample.log", logs);
        List<ObjectNode> definitions = IntStream.range(0, rules)
                .mapToObj(i -> Format.ACCESS.ours().put("name", "Pipeline " + i))
                .toList();
        Path pipelines = bench.write("pipelines.json", List.of(definitions.toString()));
        offline(logs, log, pipelines);
        flows(log, rules);

        time("send", log);
        // The limit on an organization's pipelines counts the one from the first round.
        time(
                "import",
                bench.write(
                        "import.json",
                        List.of(definitions.subList(0, Math.max(1, rules - 1)).toString())));
        Path folder = bench.scratch("rules");
        time("export", folder);
        time("apply", folder);
        time("search", "job");
        time("sql", "SELECT * FROM logs");
    }

    private void offline(List<String> logs, Path log, Path pipelines) throws Exception {
        ObjectNode request = JsonNodeFactory.instance.objectNode();
        ObjectNode tests = JsonNodeFactory.instance.objectNode().put("pipeline", pipelines.toString());
        for (String line : logs) {
            request.withArray("logs").addObject().put("line", line);
            // A longer log is flagged as truncated, which its test would have to expect.
            if (line.length() < LONGEST_TESTED) {
                ObjectNode test = tests.withArray("tests").addObject();
                test.put("line", line).put("service", "shop");
                test.putObject("expect").put("service", "shop");
            }
        }
        time("--help");
        time("completion");
        time("run", "--pipeline", pipelines, log);
        time("suggest", log);
        time("test", bench.write("sample.test.yaml", List.of(tests.toString())));
        Path requests = bench.write("request.jsonl", List.of(request.toString()));
        record(
                "simulate",
                bench.millrace("simulate", "--pipeline", pipelines.toString()).redirectInput(requests.toFile()));
    }

    private void flows(Path log, int rules) throws Exception {
        String processors =
                String.join(", ", Collections.nCopies(rules, "grok: {match: {message: ['%{COMBINEDAPACHELOG}']}}"));
        String flow = FlowFileSuite.overFile(log, "[" + processors + "]");
        time("flows check", bench.write("flows.yaml", List.of(flow)));
        record("flows run", RunningFlow.command(bench, flow, 0));
        String logstash = "input { http { } }\nfilter {\n" + LOGSTASH_FILTER.repeat(rules) + "}\noutput { stdout { } }";
        time("flows convert", bench.write("logstash.conf", List.of(logstash)));
    }

    private void time(String name, Object... arguments) throws IOException, InterruptedException {
        Stream<String> words =
                Stream.concat(Stream.of(name.split(" ")), Stream.of(arguments).map(Object::toString));
        record(name, bench.millrace(words.toArray(String[]::new)));
    }

    private void record(String name, ProcessBuilder command) throws IOException, InterruptedException {
        command.environment().putAll(service.clientEnvironment());
        Cpu.Spent spent = Cpu.of(command);
        firstWalls.putIfAbsent(name, spent.wallSeconds());
        rows.computeIfAbsent(name, first -> new ArrayList<>(List.of("`" + name + "`")))
                .add(spent.cpuSeconds());
    }
}
