package dev.millrace.server.schedules;

import static dev.millrace.server.rules.userflows.TestFlows.FLOWS;
import static dev.millrace.server.rules.userflows.TestFlows.createIndex;
import static dev.millrace.server.rules.userflows.TestFlows.flow;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.kafka.IntakeRecord;
import dev.millrace.connectors.kafka.Topics;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.runtime.Sink;
import dev.millrace.server.app.Node;
import dev.millrace.server.ingest.indexing.MainFlow;
import dev.millrace.server.ingest.intake.TopicKeeper;
import dev.millrace.server.routing.destinations.Receiver;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Backends;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SchedulerIT {
    private static final String COUNTS =
            "q query SELECT service AS key, service || '=' || count(*) AS message FROM logs.main GROUP BY service";

    private final ScheduleFixture rig = new ScheduleFixture();
    private final Api api = rig.api;

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void anHourOfFailuresIsCaughtUpInOrderWithOneCopyInEachOutput() throws Exception {
        createIndex(api, "out");
        String id = rig.create(flow("f", "q>out q>t", COUNTS, "out stream out", "t table latest"));
        AtomicBoolean down = new AtomicBoolean(true);
        ScheduleServices.Writer failsAfterTheIndex = (organization, rules, flow, entries, again, counts) -> {
            Sink.Delivery delivery = rig.real.writer().prepare(organization, rules, flow, entries, again, counts);
            return () -> {
                delivery.attempt();
                if (down.get()) {
                    throw new IOException("The second output is down");
                }
            };
        };
        rig.node(rig.real.queries(), failsAfterTheIndex, rig.real.marks());
        rig.rival();
        rig.awaitTasks(1);
        rig.send("a", 0, 4, 5, 59, 60);
        rig.at(5);
        Api.eventually(
                () -> assertThat(rig.schedule(id).path("failures").asInt()).isOne());
        assertThat(rig.schedule(id).path("next_run").asText())
                .isEqualTo(rig.time(5).replace(":00.000", ":07.000"));
        rig.send("late", 1);
        rig.at(59);
        Api.eventually(
                () -> assertThat(rig.schedule(id).path("failures").asInt()).isEqualTo(2));
        assertThat(rig.schedule(id).at("/last_error/message").asText()).contains("second output");
        assertThat(rig.schedule(id).path("done_until").asText()).isEqualTo(rig.time(0));

        down.set(false);
        rig.at(60);
        rig.awaitDone(id, 60);
        assertThat(rig.rows("out")).containsExactlyInAnyOrder("0 a=2", "5 a=1", "55 a=1");
        assertThat(rig.counted("out")).isEqualTo(3);
        Api.eventually(() -> assertThat(rig.table("latest")).containsExactly("a,a=1"));
        assertThat(rig.runs(id).stream().skip(2).map(run -> run.path("from").asText()))
                .containsExactlyElementsOf(
                        IntStream.range(0, 12).mapToObj(n -> rig.time(5 * n)).toList());
        assertThat(rig.runs(id).stream().map(run -> run.path("node")).distinct())
                .hasSize(1);
    }

    @Test
    void anotherNodeFinishesTheRunOfOneThatStoppedBetweenTwoOutputsAndFencesItOff() throws Exception {
        createIndex(api, "out");
        ObjectNode definition = flow("f", "q>out q>t", COUNTS, "out stream out", "t table latest");
        definition.withObject("/nodes/2").put("mode", "replace");
        String id = rig.create(definition);
        CompletableFuture<Thread> stopped = new CompletableFuture<>();
        CompletableFuture<Void> woken = new CompletableFuture<>();
        ScheduleServices.Writer stopsAfterTheIndex = (organization, rules, flow, entries, again, counts) -> () -> {
            rig.real
                    .writer()
                    .prepare(organization, rules, flow, entries, again, counts)
                    .attempt();
            stopped.complete(Thread.currentThread());
            woken.join();
        };
        Future<?> first = rig.node(rig.real.queries(), stopsAfterTheIndex, rig.real.marks());
        rig.awaitTasks(1);
        rig.send("a", 1);
        rig.at(5);
        Thread frozen = stopped.get(90, TimeUnit.SECONDS);
        first.cancel(false);
        rig.send("b", 2, 7);

        rig.at(10);
        rig.node();
        rig.awaitDone(id, 10);
        woken.complete(null);
        Api.eventually(() -> assertThat(frozen.getStackTrace())
                .noneMatch(frame -> frame.getClassName().equals(ScheduledJob.class.getName())));
        assertThat(rig.rows("out")).containsExactlyInAnyOrder("0 a=1", "5 b=1");
        assertThat(rig.counted("out")).isEqualTo(2);
        Api.eventually(() -> assertThat(rig.table("latest")).containsExactly("b,b=1"));
        assertThat(rig.runs(id)).hasSize(2);
    }

    @Test
    void editsPausesAndBackfillsLeaveEachRowOnce() throws Exception {
        createIndex(api, "out");
        ObjectNode definition =
                flow("f", "q>out", "q query SELECT timestamp, message FROM logs.main", "out stream out");
        String id = rig.create(definition);
        String path = FLOWS + "/" + id;
        rig.node();
        rig.awaitTasks(1);
        rig.send("a", -7, 3, 5, 19, 25, 45);
        rig.at(5);
        rig.awaitDone(id, 5);
        definition.withObject("/nodes/0/query").put("cron", "*/20 * * * *").remove("frequency_minutes");
        api.put(path, definition).expect(200);
        api.post(path + "/pause", "").expect(200);
        assertThat(rig.schedule(id).has("next_run")).isFalse();
        rig.at(20);
        api.post(path + "/resume", "").expect(200);
        rig.awaitDone(id, 20);
        definition.withObject("/nodes/0/query").put("not_before", rig.time(41));
        api.put(path, definition).expect(200);
        rig.at(60);
        rig.awaitDone(id, 60);
        assertThat(rig.rows("out")).containsExactlyInAnyOrder("3 at 3", "5 at 5", "19 at 19", "45 at 45");

        ObjectNode request =
                Api.JSON.createObjectNode().put("from", rig.time(-10)).put("to", rig.time(30));
        assertThat(api.post(path + "/backfills", request).expect(409).toString())
                .contains("a second time");
        request.put("chunk_minutes", 20).put("pause_seconds", 30).put("clear_first", true);
        String backfill = path + "/backfills/"
                + api.post(path + "/backfills", request).expect(200).path("id").asText();
        Supplier<JsonNode> view = () -> api.get(path + "/backfills").expect(200).at("/backfills/0");
        Api.eventually(() -> assertThat(view.get().path("done_until").asText())
                .as("%s", view.get())
                .isEqualTo(rig.time(10)));
        assertThat(api.post(backfill + "/pause", "").expect(200).path("status").asText())
                .isEqualTo("paused");
        request.remove("clear_first");
        assertThat(api.post(path + "/backfills", request).expect(409).toString())
                .contains("unfinished backfill");
        rig.at(80);
        rig.awaitDone(id, 80);
        assertThat(rig.rows("out")).containsExactlyInAnyOrder("-7 at -7", "3 at 3", "5 at 5", "45 at 45");
        api.post(backfill + "/resume", "").expect(200);
        Api.eventually(() -> assertThat(view.get().path("status").asText()).isEqualTo("completed"));
        assertThat(rig.rows("out"))
                .containsExactlyInAnyOrder("-7 at -7", "3 at 3", "5 at 5", "19 at 19", "25 at 25", "45 at 45");
        assertThat(api.delete(backfill).status()).isEqualTo(204);
        assertThat(view.get().isMissingNode()).isTrue();
    }

    @Test
    void mendingTheQueryOfAHalfWrittenWindowTakesItsRowsBack() throws Exception {
        createIndex(api, "out");
        String id = rig.create(flow(
                "f",
                "q>out q>t",
                "q query SELECT 'k' AS key, 'old' || range AS message FROM range(2)",
                "out stream out",
                "t table t"));
        String table = "/api/v2/logs/config/reference-tables/t";
        api.send("PUT", table, "other\nx".getBytes(UTF_8), "Content-Type", "text/csv")
                .expect(200);
        rig.node();
        rig.awaitTasks(1);
        rig.at(5);
        Api.eventually(() ->
                assertThat(rig.schedule(id).at("/last_error/message").asText()).contains("has the primary key other"));
        assertThat(rig.rows("out")).hasSize(2);
        String settings = "/millrace-" + api.organization() + "-logs-out.*/_settings";
        Backends.cluster().request("PUT", settings, Api.json("{\"blocks.write\":true}"));
        api.send("PUT", table, "key\nx".getBytes(UTF_8), "Content-Type", "text/csv")
                .expect(200);
        api.put(
                        FLOWS + "/" + id,
                        flow(
                                "f",
                                "q>out q>t",
                                "q query SELECT 'k' AS key, 'new' AS message",
                                "out stream out",
                                "t table t"))
                .expect(200);
        rig.at(6);
        // The first attempt to remove the old rows fails.
        Api.eventually(
                () -> assertThat(rig.schedule(id).path("failures").asInt()).isEqualTo(2));
        Backends.cluster().request("PUT", settings, Api.json("{\"blocks.write\":false}"));
        rig.at(7);
        rig.awaitDone(id, 5);
        assertThat(rig.rows("out")).containsExactly("0 new");
        assertThat(rig.counted("out")).isOne();
        Api.eventually(() -> assertThat(rig.table("t")).containsExactlyInAnyOrder("x,", "k,new"));
    }

    @Test
    void aDestinationThatHasItsRowsGetsNoneAgainWhileAnIndexFails() throws Exception {
        try (Receiver receiver = new Receiver()) {
            createIndex(api, "out");
            String destination = api.post("/api/v2/logs/config/custom-destinations", """
                    {"data":{"type":"custom_destination","attributes":{"name":"Away","query":"-*","forwarder_destination":
                     {"type":"http","endpoint":"%s","auth":{"type":"basic","username":"me","password":"dummy"}}}}}""".formatted(receiver.url()))
                    .expect(200)
                    .at("/data/id")
                    .asText();
            String id = rig.create(flow(
                    "f",
                    "q>out q>away",
                    "q query SELECT 'row' AS message",
                    "out stream out",
                    "away destination " + destination));
            rig.node();
            rig.awaitTasks(1);
            rig.at(5);
            rig.awaitDone(id, 5);
            String settings = "/millrace-" + api.organization() + "-logs-out.*/_settings";
            OpenSearch cluster = Backends.cluster();
            cluster.request("PUT", settings, Api.json("{\"blocks.write\":true}"));
            rig.at(10);
            Api.eventually(
                    () -> assertThat(rig.schedule(id).path("failures").asInt()).isOne());
            cluster.request("PUT", settings, Api.json("{\"blocks.write\":false}"));
            rig.at(11);
            rig.awaitDone(id, 10);
            assertThat(rig.rows("out")).containsExactlyInAnyOrder("0 row", "5 row");
            Api.eventually(() -> assertThat(receiver.messages()).containsExactly("row", "row"));
        }
    }

    @Test
    void aWindowWaitsForTheLogsThatAreStillInKafka() throws Exception {
        createIndex(api, "out");
        String id = rig.create(flow("f", "q>out", COUNTS, "out stream out"));
        rig.send("a", 1);
        api.awaitLogs("service:a", 1);
        // An index that takes no writes holds the consumer back.
        String settings = "/millrace-" + api.organization() + "-logs-main.*/_settings";
        OpenSearch cluster = Backends.cluster();
        cluster.request("PUT", settings, Api.json("{\"blocks.write\":true,\"refresh_interval\":\"-1\"}"));
        rig.send("a", 2);
        AtomicInteger looks = new AtomicInteger();
        rig.node(rig.real.queries(), rig.real.writer(), organization -> {
            BooleanSupplier mark = rig.real.marks().take(organization);
            return () -> looks.incrementAndGet() > 0 && mark.getAsBoolean();
        });
        rig.awaitTasks(1);
        rig.at(5);
        Api.eventually(() -> assertThat(looks).hasValueGreaterThan(1));
        assertThat(rig.runs(id)).isEmpty();
        cluster.request("PUT", settings, Api.json("{\"blocks.write\":false}"));
        rig.awaitDone(id, 5);
        assertThat(rig.rows("out")).containsExactly("0 a=2");
    }

    @Test
    void aNodeThatHasJustStartedKnowsWhichTopicToWaitFor() {
        Node node = rig.service.node();
        TopicKeeper unchecked = new TopicKeeper(
                node.kafka(),
                new Topics(node.kafka(), 1, Duration.ofDays(1)),
                rig.real.rules(),
                List.of(),
                "unused",
                api.organization());
        MainFlow main = new MainFlow(
                node.configuration().kafka,
                1,
                node.kafka(),
                unchecked,
                null,
                batch -> batch.with(List.of()),
                List.of());

        assertThat(main.topicsOf(api.organization()).values())
                .containsExactly(Set.of(IntakeRecord.topicOf(api.organization())));
    }

    @Test
    void fiveHundredFlowsRunWithoutAReadEachAndAStuckOneHoldsNoneUp() {
        rig.setFlows(IntStream.rangeClosed(0, 500)
                .mapToObj(n -> flow("f" + n, "q>out", "q query SELECT " + n, "out stream main"))
                .toList());
        CompletableFuture<Void> unstuck = new CompletableFuture<>();
        rig.node(
                (organization, query, window, rows) -> {
                    if (query.text().equals("SELECT 0")) {
                        unstuck.join();
                    }
                },
                rig.real.writer(),
                rig.real.marks());
        rig.awaitTasks(501);
        rig.real.authors().grantsOf(api.organization(), rig.admin);
        Set<String> reads = ConcurrentHashMap.newKeySet();
        AtomicInteger recorded = new AtomicInteger();
        Jdbi database = rig.service.node().database();
        SqlLogger usual = database.getConfig(SqlStatements.class).getSqlLogger();
        database.setSqlLogger(new SqlLogger() {
            @Override
            public void logAfterExecution(StatementContext statement) {
                String thread = Thread.currentThread().getName();
                if (rig.runsThisThread() && statement.getRawSql().startsWith("SELECT")) {
                    reads.add(thread.substring(ScheduledJobs.NAME.length()) + ": " + statement.getRawSql());
                } else if (rig.runsThisThread() && statement.getRawSql().startsWith("INSERT INTO flow_runs")) {
                    recorded.incrementAndGet();
                }
            }
        });
        try {
            rig.at(5);
            Api.eventually(() -> assertThat(recorded).hasValue(500));
            // The look for backfills comes with each tick, whether or not anything is due.
            assertThat(reads).isSubsetOf(" ticks: SELECT * FROM flow_tasks WHERE status = ?");
        } finally {
            database.setSqlLogger(usual);
            unstuck.complete(null);
        }
    }
}
