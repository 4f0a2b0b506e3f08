package dev.millrace.benchmarks.suites;

import static dev.millrace.benchmarks.suites.Question.AGGREGATE;
import static dev.millrace.benchmarks.suites.Question.COUNT;
import static dev.millrace.benchmarks.suites.Question.PAGE;
import static dev.millrace.benchmarks.suites.Question.SEARCH;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.suites.FlexService.Index;
import dev.millrace.embedded.EmbeddedKafka;
import dev.millrace.embedded.EmbeddedOpenSearch;
import dev.millrace.embedded.Ports;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Searches, aggregations and SQL through the API, over logs that the service has put into the Flex tier. */
public record FlexSearchSuite(int logs) implements Suite {
    private static final Index ACCESS = new Index("access", Format.ACCESS, true);
    private static final Index APPLICATION = new Index("application", FlexService.JSON, true);
    private static final double QUICK_SECONDS = 1;
    private static final double SCAN_SECONDS = 3;
    private static final int PAGE_SIZE = 50;

    @Override
    public void run(Bench bench) throws Exception {
        try (EmbeddedKafka kafka = new EmbeddedKafka(bench.scratch("kafka"), Ports.pickPair()).start();
                EmbeddedOpenSearch node =
                        new EmbeddedOpenSearch(bench.scratch("opensearch"), Ports.pickPair()).start();
                FlexService flex = new FlexService(bench, kafka, node.address(), List.of(ACCESS, APPLICATION))) {
            Table table = new Table("Query", "Logs", "First, s", "Median, s", "CPU, s", "Load", "Target").charting(3);
            DistinctLogs lines = new DistinctAccessLogs(bench.lines(), true);
            DistinctApplicationLogs objects = new DistinctApplicationLogs();
            Queries access = new Queries(bench, flex, table, "Access", ACCESS, lines);
            Queries application = new Queries(bench, flex, table, "JSON", APPLICATION, objects);
            for (Queries kind : List.of(access, application)) {
                kind.loadUpTo(logs / 5);
                kind.sql();
                kind.loadUpTo(logs);
                kind.searches();
                kind.aggregations();
            }
            application.loadUpTo(4 * logs);
            application.time(
                    new Question("one trace id", SEARCH, "trace_id:" + objects.firstTraceId, PAGE),
                    QUICK_SECONDS,
                    found -> found.size() == objects.withFirstTraceId);
            flex.printMemory();
        }
    }

    private record Queries(Bench bench, FlexService flex, Table table, String title, Index index, DistinctLogs logs) {
        /** The newest logs stay in fresh files, as they do in a busy index. */
        void loadUpTo(int count) throws Exception {
            System.err.println("Loading " + index.name() + " logs up to " + count);
            flex.send(index, logs, (int) (count - logs.made));
            flex.awaitIdle();
        }

        void sql() throws Exception {
            JsonNode request = JsonNodeFactory.instance
                    .objectNode()
                    .put(
                            "sql",
                            "SELECT attributes->>'$." + logs.plainAttribute() + "', count(*) AS n FROM logs."
                                    + index.name() + " GROUP BY ALL")
                    .put("from", from())
                    .put("to", System.currentTimeMillis());
            time(
                    "SQL, count by an attribute",
                    QUICK_SECONDS,
                    () -> flex.api().json("POST", "/api/v2/logs/query", request).path("rows"),
                    rows -> rows.size() > 1 && sum(rows, row -> row.path("n").asLong()) == logs.made);
        }

        void searches() throws Exception {
            long lastSecond = logs.lastDate() / 1_000;
            time(
                    new Question("newest 50", SEARCH, "*", PAGE),
                    QUICK_SECONDS,
                    found -> found.size() == PAGE_SIZE
                            && Instant.parse(found.at("/0/attributes/timestamp").asText())
                                            .getEpochSecond()
                                    == lastSecond);
            time(
                    new Question("a service's errors", SEARCH, "service:billing status:error", PAGE),
                    QUICK_SECONDS,
                    found -> found.size() == PAGE_SIZE && found.valueStream().allMatch(Queries::isBillingError));
            time(
                    new Question("a rare word", SEARCH, DistinctLogs.RARE_WORD, PAGE),
                    SCAN_SECONDS,
                    found -> found.size() == Math.min(PAGE_SIZE, logs.withRareWord));
        }

        void aggregations() throws Exception {
            time(
                    new Question("count of a common word", AGGREGATE, logs.commonWord(), COUNT),
                    SCAN_SECONDS,
                    buckets -> sum(buckets, Queries::count) == logs.withCommonWord);
            time(
                    countBy("count by a facet", "http.status_code"),
                    QUICK_SECONDS,
                    buckets -> buckets.valueStream()
                            .anyMatch(
                                    bucket -> bucket.at("/by/@http.status_code").asInt() == 200
                                            && count(bucket) == logs.withStatus200));
            // It is deleted again, or the logs that are loaded later would get its column.
            String facets = "/api/v2/logs/config/facets";
            flex.api()
                    .json("POST", facets, JsonNodeFactory.instance.objectNode().put("path", logs.plainAttribute()));
            time(
                    countBy("count by a later facet", logs.plainAttribute()),
                    SCAN_SECONDS,
                    buckets -> sum(buckets, Queries::count) == logs.made);
            flex.api().json("DELETE", facets + "/" + logs.plainAttribute(), "");
        }

        void time(Question question, double target, Predicate<JsonNode> isRight) throws Exception {
            time(
                    question.name(),
                    target,
                    () -> question.ask(flex.api(), index.name(), from(), System.currentTimeMillis()),
                    isRight);
        }

        private void time(String name, double target, Callable<JsonNode> request, Predicate<JsonNode> isRight)
                throws Exception {
            List<Double> seconds = new ArrayList<>();
            double before = cpuSeconds();
            while (seconds.size() < bench.amount(3, 2)) {
                long start = System.nanoTime();
                JsonNode answer = request.call();
                seconds.add((System.nanoTime() - start) / 1e9);
                Bench.check(isRight.test(answer), title + ", " + name + ": this answer is wrong: " + answer);
            }
            double median = Bench.median(seconds);
            table.row(
                    title + ": " + name,
                    logs.made,
                    seconds.get(0),
                    median,
                    (cpuSeconds() - before) / seconds.size(),
                    ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
                    Table.atMost(median, target, " s"));
        }

        /** An access log's date has whole seconds. */
        private long from() {
            return logs.start - 1_000;
        }

        private double cpuSeconds() throws Exception {
            return Cpu.seconds(flex.service.process()) + flex.duckDb.cpuSeconds();
        }

        private static Question countBy(String name, String path) {
            return new Question(name, AGGREGATE, "*", "'group_by':[{'facet':'@" + path + "','limit':100}]");
        }

        private static boolean isBillingError(JsonNode log) {
            return log.at("/attributes/service").asText().equals("billing")
                    && log.at("/attributes/status").asText().equals("error");
        }

        private static long count(JsonNode bucket) {
            return bucket.at("/computes/c0").asLong();
        }

        private static long sum(JsonNode rows, ToLongFunction<JsonNode> count) {
            return rows.valueStream().mapToLong(count).sum();
        }
    }
}
