package dev.millrace.benchmarks.suites;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Http;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Table;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The routes of the API description, as {@code routes.yaml} calls them, on a small service and on a crowded one. */
final class Routes {
    private static final int ORGANIZATIONS = 100;
    private static final int SHOWN = 15;
    private static final Set<String> METHODS = Set.of("get", "post", "put", "patch", "delete");

    private final Map<String, String> values = new HashMap<>();
    private final Map<String, List<Double>> medians = new LinkedHashMap<>();
    private final Bench bench;
    private final Http api;
    private final Http browser;
    private int round;

    /** @param endpoint where a destination may lead */
    Routes(Bench bench, RunningService service, URI endpoint) {
        this.bench = bench;
        this.api = service.api();
        this.browser = Http.browser(service.address());
        values.put("{table_name}", "teams");
        values.put("{yesterday}", Instant.now().minus(Duration.ofDays(1)).toString());
        values.put("{today}", Instant.now().toString());
        values.put("{endpoint}", endpoint.toString());
        values.put("{api_key}", service.clientEnvironment().getOrDefault("MILLRACE_API_KEY", ""));
    }

    void whileSmall() throws Exception {
        measure(Shape.SMALL.logs(1), 1);
    }

    void whileCrowded() throws Exception {
        for (int i = 0; i < ORGANIZATIONS; i++) {
            api.json("POST", "/api/v1/org", "{\"name\": \"Neighbour " + i + "\"}");
        }
        List<String> logs = new ArrayList<>();
        for (Shape shape : Shape.CARRIED) {
            logs.addAll(shape.logs(1_000_000).stream().limit(25).toList());
        }
        measure(logs, 10_000);
    }

    void print() throws IOException {
        List<Map.Entry<String, List<Double>>> slowest = medians.entrySet().stream()
                .sorted(Comparator.comparingDouble(route -> -Collections.max(route.getValue())))
                .toList();
        Table table =
                new Table("The slowest of " + slowest.size() + " routes", "Small, median ms", "Crowded, median ms");
        slowest.stream()
                .limit(SHOWN)
                .forEach(route -> table.row(
                        "`" + route.getKey() + "`",
                        route.getValue().get(0),
                        route.getValue().get(1)));
        Set<String> untimed = new TreeSet<>();
        new YAMLMapper()
                .readTree(Bench.HOME.resolve("api-spec/openapi.yaml").toFile())
                .path("paths")
                .forEachEntry((path, item) -> METHODS.stream()
                        .filter(item::has)
                        .forEach(method -> untimed.add(method.toUpperCase(Locale.ROOT) + " " + path)));
        untimed.removeAll(medians.keySet());
        new Table("Not timed").row(untimed.stream().collect(Collectors.joining("`, `", "`", "`")));
    }

    private void measure(List<String> logs, int tableRows) throws Exception {
        values.put("\"{logs}\"", logs.toString());
        values.put(
                "\"{lines}\"",
                logs.stream()
                        .map(log -> "{\"line\":" + new TextNode(log) + "}")
                        .toList()
                        .toString());
        values.put(
                "\"{otlp}\"",
                logs.stream()
                        .map(log -> "{\"body\":{\"stringValue\":" + new TextNode(log) + "}}")
                        .toList()
                        .toString());
        values.put(
                "\"{samples}\"",
                bench.lines().stream()
                        .limit(Math.min(logs.size(), 5))
                        .map(TextNode::new)
                        .toList()
                        .toString());
        values.put("\"{pipeline}\"", Format.ACCESS.ours().toString());
        values.put(
                "{rows}",
                IntStream.range(0, tableRows)
                        .mapToObj(i -> "host-" + i + ",zespół\n")
                        .collect(Collectors.joining()));
        api.json("POST", "/api/v2/logs", logs);
        api.json("POST", "/api/v2/logs", filled("{\"message\": \"late\", \"timestamp\": \"{yesterday}\"}"));
        for (String list : List.of("/api/v2/logs/events", "/api/v2/logs/rejects")) {
            Bench.await(
                    list,
                    Duration.ofMillis(100),
                    () -> !api.get(list).path("data").isEmpty());
        }

        Map<String, List<Double>> millis = new LinkedHashMap<>();
        for (int left = bench.amount(5, 1); left > 0; left--) {
            values.put("{round}", Integer.toString(++round));
            List<String> faults = new ArrayList<>();
            for (JsonNode step : Format.resource("routes.yaml")) {
                String route = step.path(0).asText(step.asText());
                try {
                    double spent = call(route, step.path(1), step.path(2));
                    millis.computeIfAbsent(route.replaceFirst("\\?.*", ""), first -> new ArrayList<>())
                            .add(spent);
                } catch (IOException | IllegalArgumentException e) {
                    faults.add(route + ": " + e.getMessage());
                }
            }
            Bench.check(faults.isEmpty(), String.join("\n", faults));
        }
        millis.forEach((route, times) ->
                medians.computeIfAbsent(route, first -> new ArrayList<>()).add(Bench.median(times)));
    }

    private double call(String route, JsonNode body, JsonNode kept) throws IOException, InterruptedException {
        String[] words = filled(route).split(" ", 2);
        String text = body.isContainerNode() ? body.toString() : body.asText("");
        byte[] bytes = filled(text).getBytes(UTF_8);
        String type = text.contains("{rows}") ? "text/csv" : "application/json";
        long start = System.nanoTime();
        byte[] reply = (words[1].startsWith("/api/v2/session") ? browser : api).bytes(words[0], words[1], type, bytes);
        double millis = (System.nanoTime() - start) / 1e6;
        if (!kept.isMissingNode()) {
            JsonNode tree = new ObjectMapper().readTree(reply);
            kept.forEachEntry((name, pointer) -> {
                JsonNode value = tree.requiredAt(pointer.asText());
                values.put("{" + name + "}", value.isValueNode() ? value.asText() : value.toString());
            });
        }
        return millis;
    }

    private String filled(String template) {
        String text = template;
        for (Map.Entry<String, String> value : values.entrySet()) {
            text = template.contains(value.getKey()) ? text.replace(value.getKey(), value.getValue()) : text;
        }
        return text;
    }
}
