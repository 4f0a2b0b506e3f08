package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Http;
import dev.millrace.benchmarks.harness.Load;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How long a quiet organization's logs take from the intake to a search, beside a neighbour with no intake rate. */
public final class FairnessSuite implements Suite {
    private static final int PROBES = 10;
    private static final Duration PROBE_PAUSE = Duration.ofMillis(430);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final int FLOOD_LOGS = 100_000;
    private static final int COSTLY_LOGS = 20_000;
    private static final int COSTLY_PIPELINES = 5;
    private static final int PARSERS = 20;
    private static final int RULES = 10;

    @Override
    public void run(Bench bench) throws Exception {
        Feed feed = new Feed(bench);
        try (RunningService service = RunningService.dev(bench)) {
            Http quiet = organization(service, "Quiet");
            Http noisy = organization(service, "Noisy");
            // The first log of each makes its topic and its index.
            for (Http api : List.of(quiet, noisy)) {
                send(api, "first", 0);
            }
            for (Http api : List.of(quiet, noisy)) {
                Bench.await("the first log", POLL, () -> !found(api, "first").isEmpty());
            }
            Table table = new Table("The neighbour", "Median delay, s", "Longest, s", "The neighbour's own last log");
            measure(table, "is idle", "idle", quiet, noisy, feed, 0);
            measure(table, "floods", "flood", quiet, noisy, feed, FLOOD_LOGS);
            for (int i = 0; i < COSTLY_PIPELINES; i++) {
                noisy.json("POST", "/api/v1/logs/config/pipelines", costlyPipeline(i));
            }
            measure(table, "has costly rules", "costly", quiet, noisy, feed, COSTLY_LOGS);
        }
    }

    private static void measure(Table table, String doing, String phase, Http quiet, Http noisy, Feed feed, int logs)
            throws Exception {
        FutureTask<Boolean> load = new FutureTask<>(() -> {
            feed.post(noisy, logs);
            send(noisy, phase, 0);
            return true;
        });
        new Thread(load, "neighbour").start();
        List<Double> delays = delays(quiet, phase);
        // If the neighbour has not caught up, its load lasted through the whole measurement.
        String neighbour = found(noisy, phase).isEmpty() ? "still waiting" : "searchable";
        load.get();
        table.row(doing, shown(Bench.median(delays)), shown(Collections.max(delays)), neighbour);
    }

    /** Probes go out on a schedule, whether or not the earlier ones have arrived. */
    private static List<Double> delays(Http api, String phase) throws Exception {
        Map<String, Long> waiting = new HashMap<>();
        List<Double> delays = new ArrayList<>();
        long start = System.nanoTime();
        int sent = 0;
        while (delays.size() < PROBES && System.nanoTime() - start < PATIENCE.toNanos()) {
            if (sent < PROBES && System.nanoTime() - start >= (sent + 1) * PROBE_PAUSE.toNanos()) {
                waiting.put(Integer.toString(sent), System.nanoTime());
                send(api, phase, sent++);
            }
            Thread.sleep(POLL.toMillis());
            for (JsonNode log : found(api, phase)) {
                Long since = waiting.remove(log.at("/attributes/message").asText());
                if (since != null) {
                    delays.add((System.nanoTime() - since) / 1e9);
                }
            }
        }
        delays.addAll(Collections.nCopies(PROBES - delays.size(), Double.POSITIVE_INFINITY));
        return delays;
    }

    private static Object shown(double seconds) {
        return Double.isInfinite(seconds) ? "**starved**" : seconds;
    }

    private static void send(Http api, String phase, int number) throws Exception {
        api.json("POST", "/api/v2/logs", Load.message(Integer.toString(number)).put("service", phase));
    }

    private static JsonNode found(Http api, String phase) throws Exception {
        return api.get("/api/v2/logs/events?filter%5Bquery%5D=service:" + phase).path("data");
    }

    private static Http organization(RunningService service, String name) throws Exception {
        JsonNode made = service.api()
                .json(
                        "POST",
                        "/api/v1/org",
                        JsonNodeFactory.instance.objectNode().put("name", name));
        return new Http(
                service.address(),
                Map.of(
                        "DD-API-KEY",
                        made.at("/api_key/key").asText(),
                        "DD-APPLICATION-KEY",
                        made.at("/application_key/hash").asText()));
    }

    /** Within the default limits: rules that search the whole line, match nothing, and stay under the step budget. */
    private static ObjectNode costlyPipeline(int number) {
        ObjectNode pipeline = JsonNodeFactory.instance
                .objectNode()
                .put("name", "Costly " + number)
                .put("is_enabled", true);
        pipeline.putObject("filter").put("query", "*");
        String rules = IntStream.range(0, RULES)
                .mapToObj(rule -> "rule" + rule + " %{data:a} %{data:b} %{data:c} \\d{" + (20 + rule) + "}%{data:d}")
                .collect(Collectors.joining("\n"));
        ArrayNode processors = pipeline.putArray("processors");
        for (int i = 0; i < PARSERS; i++) {
            processors
                    .addObject()
                    .put("type", "grok-parser")
                    .put("is_enabled", true)
                    .put("source", "message")
                    .putObject("grok")
                    .put("match_rules", rules);
        }
        return pipeline;
    }
}
