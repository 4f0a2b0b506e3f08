package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchSettings;
import dev.millrace.embedded.EmbeddedKafka;
import dev.millrace.embedded.EmbeddedOpenSearch;
import dev.millrace.embedded.Ports;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;

/** SQL through the API, over a day of access logs. Each query is asked once, with a new DuckDB process. */
public final class SqlSuite implements Suite {
    private static final double TARGET_SECONDS = 10;
    private static final String BY_SERVICE = "SELECT service, status, count(*) AS n FROM logs GROUP BY ALL";
    private static final String BY_CODE =
            "SELECT attributes->>'$.http.status_code', count(*) AS n FROM logs GROUP BY ALL";

    /** @param hours how much of the day it covers; its column {@code n}, if it has one, counts all of those logs */
    private record Question(String name, int hours, String sql) {}

    private static final List<Question> QUESTIONS = List.of(
            new Question("Count by service and status", 24, BY_SERVICE),
            new Question("The same, over a quarter", 6, BY_SERVICE),
            new Question(
                    "Count by 5 minutes and host",
                    24,
                    "SELECT histogram(_timestamp, '5 minutes'), host, count(*) AS n FROM logs GROUP BY ALL"),
            new Question(
                    "Count and latest time by service",
                    24,
                    "SELECT service, max(timestamp), count(*) AS n FROM logs GROUP BY ALL"),
            new Question("Count by an attribute", 24, BY_CODE),
            new Question("The same, over a quarter", 6, BY_CODE),
            new Question(
                    "Paths of the 5xx replies",
                    24,
                    "SELECT attributes->>'$.http.url', count(*) FROM logs WHERE (attributes->>'$.http.status_code')::INT >= 500 GROUP BY ALL"),
            new Question("Newest 100 logs", 24, "SELECT * FROM logs ORDER BY timestamp DESC LIMIT 100"));

    private final long end = System.currentTimeMillis();

    @Override
    public void run(Bench bench) throws Exception {
        int logs = bench.amount(1_000_000, 100_000);
        try (EmbeddedKafka kafka = new EmbeddedKafka(bench.scratch("kafka"), Ports.pickPair()).start();
                EmbeddedOpenSearch node =
                        new EmbeddedOpenSearch(bench.scratch("opensearch"), Ports.pickPair()).start();
                OpenSearch cluster = new OpenSearch(OpenSearchSettings.of(node.address()));
                RunningService service =
                        RunningService.server(bench, kafka.address(), node.address(), "sql: {time: 110s}")) {
            System.err.println("Loading " + logs + " logs");
            new StoredAccessLogs(cluster, SearchSuite.organization(service.api(), cluster), logs, end).load();
            Table table = new Table(
                    "Over " + logs + " logs",
                    "Wall, s",
                    "OpenSearch CPU, s",
                    "Service CPU, s",
                    "DuckDB CPU, s",
                    "DuckDB peak, MB",
                    "Load",
                    "Target");
            for (Question question : QUESTIONS) {
                measure(question, logs, service, node.jvm().process().toHandle(), table);
            }
        }
    }

    private void measure(Question question, int logs, RunningService service, ProcessHandle openSearch, Table table)
            throws Exception {
        double openSearchBefore = Cpu.secondsWhenIdle(openSearch);
        double serviceBefore = Cpu.seconds(service.process());
        long start = System.nanoTime();
        JsonNode rows = service.api()
                .json(
                        "POST",
                        "/api/v2/logs/query",
                        JsonNodeFactory.instance
                                .objectNode()
                                .put("sql", question.sql())
                                .put(
                                        "from",
                                        end - Duration.ofHours(question.hours()).toMillis() + 1)
                                .put("to", end))
                .path("rows");
        double wall = (System.nanoTime() - start) / 1e9;
        long counted =
                rows.valueStream().mapToLong(row -> row.path("n").asLong()).sum();
        Bench.check(
                !rows.isEmpty() && (!rows.get(0).has("n") || counted == logs / (24 / question.hours())),
                question.name() + " counted " + counted);
        ProcessHandle duckDb = service.process().children().findFirst().orElseThrow();
        table.row(
                question.name(),
                wall,
                Cpu.seconds(openSearch) - openSearchBefore,
                Cpu.seconds(service.process()) - serviceBefore,
                Cpu.seconds(duckDb),
                Cpu.peakMegabytes(duckDb).map(Table::rounded).orElse(""),
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
                Table.atMost(wall, TARGET_SECONDS, " s"));
        // So that the next query's peak and CPU time are its own.
        duckDb.destroy();
        duckDb.onExit().join();
    }
}
