package dev.millrace.benchmarks.suites;

import static dev.millrace.benchmarks.suites.Question.AGGREGATE;
import static dev.millrace.benchmarks.suites.Question.COUNT;
import static dev.millrace.benchmarks.suites.Question.PAGE;
import static dev.millrace.benchmarks.suites.Question.SEARCH;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.Http;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchSettings;
import dev.millrace.embedded.EmbeddedKafka;
import dev.millrace.embedded.EmbeddedOpenSearch;
import dev.millrace.embedded.Ports;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The usual searches and aggregations, through the API, over a day of access logs. */
public final class SearchSuite implements Suite {
    private static final double TARGET_MILLIS = 300;

    private static final List<Question> QUESTIONS = List.of(
            new Question("Newest 50 logs", SEARCH, "*", PAGE),
            new Question("A service's errors", SEARCH, "service:api status:error", PAGE),
            new Question("A phrase", SEARCH, "\"POST /checkout\"", PAGE),
            new Question("A range of numbers", SEARCH, "@http.status_code:[500 TO 599]", PAGE),
            new Question("A prefix", SEARCH, "@http.url:/api/*", PAGE),
            new Question("A block of addresses", SEARCH, "CIDR(@network.client.ip, 10.0.7.0/24)", PAGE),
            new Question("Count", AGGREGATE, "env:prod", COUNT),
            new Question("Count by status code", AGGREGATE, "*", "'group_by':[{'facet':'@http.status_code'}]"),
            new Question("Count by a tag", AGGREGATE, "*", "'group_by':[{'facet':'env'}]"),
            new Question("Top 10 paths", AGGREGATE, "*", "'group_by':[{'facet':'@http.url_details.path'}]"),
            new Question("Top 10 users", AGGREGATE, "*", "'group_by':[{'facet':'@usr.id'}]"),
            new Question(
                    "Time series by status",
                    AGGREGATE,
                    "*",
                    "'compute':[{'aggregation':'count','type':'timeseries'}],'group_by':[{'facet':'status'}]"),
            new Question(
                    "Distinct clients",
                    AGGREGATE,
                    "*",
                    "'compute':[{'aggregation':'cardinality','metric':'@network.client.ip'}]"),
            new Question(
                    "Mean duration by service",
                    AGGREGATE,
                    "*",
                    "'compute':[{'aggregation':'avg','metric':'@duration'}],'group_by':[{'facet':'service'}]"),
            new Question(
                    "95th percentile of duration",
                    AGGREGATE,
                    "*",
                    "'compute':[{'aggregation':'pc95','metric':'@duration'}]"));

    private final int logs;
    private final long end = System.currentTimeMillis();
    private int asked;

    public SearchSuite(int logs) {
        this.logs = logs;
    }

    @Override
    public void run(Bench bench) throws Exception {
        try (EmbeddedKafka kafka = new EmbeddedKafka(bench.scratch("kafka"), Ports.pickPair()).start();
                EmbeddedOpenSearch node =
                        new EmbeddedOpenSearch(bench.scratch("opensearch"), Ports.pickPair()).start();
                OpenSearch cluster = new OpenSearch(OpenSearchSettings.of(node.address()));
                RunningService service = RunningService.server(bench, kafka.address(), node.address(), "{}")) {
            System.err.println("Loading " + logs + " logs");
            new StoredAccessLogs(cluster, organization(service.api(), cluster), logs, end).load();
            // The merges that the load caused would compete with the searches.
            Cpu.secondsWhenIdle(node.jvm().process().toHandle());
            JsonNode all = ask(service.api(), new Question("All", AGGREGATE, "*", "'compute':[]"));
            Bench.check(all.at("/0/computes/c0").asInt() == logs, "Not all logs are counted: " + all);

            // One pass over all of them first, or the earliest would pay for warming both JVMs.
            Map<Question, Double> cold = new HashMap<>();
            for (Question question : QUESTIONS) {
                cold.put(question, millis(service.api(), question));
            }
            Table table = new Table("Over " + logs + " logs", "First, ms", "Median, ms", "Target").charting(2);
            for (Question question : QUESTIONS) {
                double first = cold.getOrDefault(question, Double.NaN);
                double median = Bench.median(bench.amount(11, 3), () -> millis(service.api(), question));
                table.row(question.name(), first, median, Table.atMost(median, TARGET_MILLIS, " ms"));
            }
        }
    }

    /** The organization's id shows in the name of the index that its first log makes. */
    static String organization(Http api, OpenSearch cluster) throws Exception {
        api.json("POST", "/api/v2/logs", "{\"message\":\"first\"}");
        Bench.await(
                "the first log",
                Duration.ofMillis(250),
                () -> !api.get("/api/v2/logs/events").path("data").isEmpty());
        String physical = cluster.request("GET", "/" + IndexNames.logsPattern("*", "main") + "/_alias", null)
                .fieldNames()
                .next();
        cluster.request("DELETE", "/" + physical, null);
        return physical.substring(physical.indexOf('-') + 1, physical.indexOf("-logs-"));
    }

    private double millis(Http api, Question question) throws Exception {
        long start = System.nanoTime();
        JsonNode found = ask(api, question);
        double millis = (System.nanoTime() - start) / 1e6;
        Bench.check(!found.isEmpty(), question.name() + " found nothing");
        return millis;
    }

    /** No two requests have the same range, so that OpenSearch cannot answer from its cache of requests. */
    private JsonNode ask(Http api, Question question) throws Exception {
        return question.ask(api, "*", end - Duration.ofDays(1).toMillis() + asked++, end);
    }
}
