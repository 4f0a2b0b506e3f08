package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.DiscardingEndpoint;
import dev.millrace.benchmarks.harness.Http;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How long a client waits for the pipelines API of an organization that is at its limits, and for every other route. */
public final class ApiSuite implements Suite {
    private static final String PIPELINES = "/api/v1/logs/config/pipelines";
    private static final int COUNT = 100;
    private static final int TARGET_MILLIS = 200;
    private static final Duration LONGEST_MEASUREMENT = Duration.ofSeconds(8);

    /** Five processors. A pipeline has them four times, each with its own text, so that nothing compiled is shared. */
    private static final String PROCESSORS = """
            {"type": "grok-parser", "is_enabled": true, "grok": {"match_rules":
              "request KEY %{ipOrHost:client} \\\\[%{date(\\"dd/MMM/yyyy:HH:mm:ss Z\\"):at}\\\\] %{word:verb} %{notSpace:url} %{integer:code}\\nother KEY %{word:level} %{data:rest}"}},
            {"type": "attribute-remapper", "is_enabled": true, "sources": ["client"], "target": "KEY.ip"},
            {"type": "category-processor", "is_enabled": true, "target": "KEY.kind", "categories": [
              {"name": "ok", "filter": {"query": "@code:[200 TO 399]"}}, {"name": "error", "filter": {"query": "@code:>=400"}}]},
            {"type": "url-parser", "is_enabled": true, "sources": ["url"], "target": "KEY.url"},
            {"type": "string-builder-processor", "is_enabled": true, "template": "%{verb} %{url}", "target": "KEY.line"}""";

    private int revision;

    @Override
    public void run(Bench bench) throws Exception {
        try (DiscardingEndpoint endpoint = new DiscardingEndpoint();
                RunningService service = RunningService.dev(bench, "allowedNetworks: [127.0.0.1/32]")) {
            Routes routes = new Routes(bench, service, endpoint.address());
            routes.whileSmall();
            Http api = service.api();
            List<String> ids = new ArrayList<>();
            while (ids.size() < COUNT) {
                ids.add(api.json("POST", PIPELINES, nextPipeline()).path("id").asText());
            }
            Table table = new Table(
                    "100 pipelines of 20 processors", "Requests", "Median, ms", "99th percentile, ms", "Target");
            measure(bench, table, "List all", () -> api.get(PIPELINES).size() == COUNT);
            measure(
                    bench,
                    table,
                    "Save one",
                    () -> api.json("PUT", PIPELINES + "/" + ids.get(revision % COUNT), nextPipeline())
                                    .path("processors")
                                    .size()
                            == 20);
            // The routes need room for pipelines of their own.
            for (String id : ids.subList(0, 5)) {
                api.json("DELETE", PIPELINES + "/" + id, "");
            }
            routes.whileCrowded();
            routes.print();
        }
    }

    private String nextPipeline() {
        int number = ++revision;
        String processors = IntStream.range(0, 4)
                .mapToObj(i -> PROCESSORS.replace("KEY", "k" + number + "_" + i))
                .collect(Collectors.joining(","));
        return "{\"name\": \"App " + number + "\", \"is_enabled\": true, \"filter\": {\"query\": \"source:app" + number
                + "\"}, \"processors\": [" + processors + "]}";
    }

    private static void measure(Bench bench, Table table, String name, Callable<Boolean> request) throws Exception {
        for (int i = 0; i < 10; i++) {
            request.call();
        }
        List<Double> millis = new ArrayList<>();
        long deadline = System.nanoTime() + LONGEST_MEASUREMENT.toNanos();
        while (millis.size() < bench.amount(300, 100) && System.nanoTime() < deadline) {
            long start = System.nanoTime();
            Bench.check(request.call(), name + " gave a wrong reply");
            millis.add((System.nanoTime() - start) / 1e6);
        }
        Collections.sort(millis);
        double slow = millis.get((int) Math.ceil(millis.size() * 0.99) - 1);
        table.row(
                name,
                Integer.toString(millis.size()),
                Bench.median(millis),
                slow,
                Table.atMost(slow, TARGET_MILLIS, " ms"));
    }
}
