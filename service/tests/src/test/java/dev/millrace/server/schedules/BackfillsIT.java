package dev.millrace.server.schedules;

import static dev.millrace.server.rules.userflows.TestFlows.FLOWS;
import static dev.millrace.server.rules.userflows.TestFlows.createIndex;
import static dev.millrace.server.rules.userflows.TestFlows.flow;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.runtime.Sink;
import dev.millrace.server.rules.userflows.TestFlows;
import dev.millrace.server.testing.Api;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BackfillsIT {
    private static final String LOGS = "SELECT timestamp, message FROM logs.main";

    private final ScheduleFixture rig = new ScheduleFixture();
    private final Api api = rig.api;
    private ObjectNode definition;
    private String id;

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void ofBackfillsThatOverlapOnlyOneIsTaken() {
        create(LOGS);
        ObjectNode request = clearing(-60, -30, 10);

        List<CompletableFuture<Api.Reply>> sent = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> api.post(backfills(), request), task -> new Thread(task).start()))
                .limit(6)
                .toList();

        assertThat(sent).map(reply -> reply.join().status()).containsExactlyInAnyOrder(200, 409, 409, 409, 409, 409);
        api.post(backfills() + "/" + newest().path("id").asText() + "/pause", "")
                .expect(200);
        api.post(backfills(), clearing(-31, -10, 3)).expect(409);
        api.post(backfills(), clearing(-31, -10, 3).put("clear_first", false)).expect(409);
        api.post(backfills(), clearing(-30, -10, 3)).expect(200);
    }

    @Test
    void aRangeThatCutsACountedWindowIsWidenedToIt() throws IOException {
        create("SELECT count(*) AS message FROM logs.main HAVING count(*) > 0");
        rig.send("a", -55, -45, -35, -25);
        rig.node();
        rig.awaitTasks(1);
        rig.at(1);
        complete(clearing(-60, -20, 20));
        assertThat(rig.rows("out")).containsExactlyInAnyOrder("-60 2", "-40 2");

        api.post(backfills(), clearing(-50, -40, 10).without("clear_first")).expect(409);
        complete(clearing(-50, -30, 10));

        assertThat(rig.rows("out")).containsExactlyInAnyOrder("-60 1", "-50 1", "-40 1", "-30 1");
        assertThat(rig.counted("out")).isEqualTo(4);
    }

    @Test
    void rowsAreClearedByTheirWindowWhateverTheirDate() throws IOException {
        create("SELECT timestamp - INTERVAL 10 MINUTE AS timestamp, message FROM logs.main");
        rig.send("a", -55, -45, -35);
        rig.node();
        rig.awaitTasks(1);
        rig.at(1);

        complete(clearing(-60, -30, 10));
        complete(clearing(-50, -40, 5));

        assertThat(rig.rows("out")).containsExactlyInAnyOrder("-65 at -55", "-55 at -45", "-45 at -35");
    }

    @Test
    void clearingRemovesTheRejectsOfTheRangesRows() throws IOException {
        create("SELECT timestamp, repeat('long ', 6000) AS message FROM logs.main");
        rig.send("a", -55, -45);
        rig.node();
        rig.awaitTasks(1);
        rig.at(1);
        complete(clearing(-60, -40, 10));
        assertThat(TestFlows.documents(api, "rejects.*")).hasSize(2);

        definition.withObject("/nodes/0/query").put("text", LOGS);
        api.put(FLOWS + "/" + id, definition).expect(200);
        complete(clearing(-50, -40, 10));

        assertThat(TestFlows.documents(api, "rejects.*"))
                .map(reject -> reject.at("/_source/received_at").asLong())
                .containsExactly(rig.start - 50 * ScheduleFixture.MINUTE - 1);
        api.post("/api/v2/logs/rejects/replay", "{}").expect(200);
        assertThat(rig.rows("out")).hasSize(2).contains("-45 at -45");
    }

    @Test
    void aBackfillCorrectsATablesRowsButLeavesNewerOnes() {
        api.send("PUT", "/api/v2/logs/config/reference-tables/seen", "key,message\nseeded,uploaded".getBytes(UTF_8))
                .expect(200);
        definition =
                flow("f", "q>t", "q query SELECT service AS key, timestamp, message FROM logs.main", "t table seen");
        definition.withObject("/nodes/1").put("mode", "append");
        id = rig.create(definition);
        rig.send("live", -55, 3);
        rig.send("past", -55, -48, -42);
        rig.send("seeded", -55);
        rig.node();
        rig.awaitTasks(1);
        rig.at(5);
        rig.awaitDone(id, 5);

        complete(clearing(-60, -40, 10));
        complete(clearing(-60, -45, 5));
        awaitSeen("live,at 3", "past,at -42", "seeded,uploaded");

        definition
                .withObject("/nodes/0/query")
                .put("text", "SELECT service AS key, timestamp, upper(message) AS message FROM logs.main");
        api.put(FLOWS + "/" + id, definition).expect(200);
        complete(clearing(-60, -40, 5));
        awaitSeen("live,at 3", "past,AT -42", "seeded,uploaded");
    }

    @Test
    void theFlowDoesNotRunSkippedWindowsThatABackfillHasTaken() throws IOException {
        create(LOGS);
        rig.send("a", 3, 12);
        rig.node();
        rig.awaitTasks(1);
        definition.withObject("/nodes/0/query").put("not_before", rig.time(10));
        api.put(FLOWS + "/" + id, definition).expect(200);
        rig.at(11);
        complete(clearing(0, 10, 10));

        definition.withObject("/nodes/0/query").remove("not_before");
        api.put(FLOWS + "/" + id, definition).expect(200);
        rig.at(15);
        rig.awaitDone(id, 15);

        assertThat(rig.rows("out")).containsExactlyInAnyOrder("3 at 3", "12 at 12");
    }

    @Test
    void aLateWriteOfADeletedBackfillOnAnotherNodeIsTakenBack() throws Exception {
        create(LOGS);
        rig.send("a", -55, -45);
        CountDownLatch writing = new CountDownLatch(1);
        CountDownLatch mayWrite = new CountDownLatch(1);
        CountDownLatch written = new CountDownLatch(1);
        ScheduleServices.Writer heldUp = (organization, rules, flow, entries, again, counts) -> {
            Sink.Delivery delivery = rig.real.writer().prepare(organization, rules, flow, entries, again, counts);
            return () -> {
                writing.countDown();
                Uninterruptibles.awaitUninterruptibly(mayWrite);
                delivery.attempt();
                written.countDown();
            };
        };
        Future<?> first = rig.node(rig.real.queries(), heldUp, rig.real.marks());
        rig.awaitTasks(1);
        rig.at(1);
        String deleted = api.post(backfills(), clearing(-60, -40, 20))
                .expect(200)
                .path("id")
                .asText();
        Api.eventually(() -> assertThat(writing.getCount()).isZero());
        first.cancel(false);
        assertThat(api.delete(backfills() + "/" + deleted).status()).isEqualTo(204);
        rig.node();
        complete(clearing(-50, -40, 5));

        mayWrite.countDown();

        Api.eventually(() -> assertThat(written.getCount()).isZero());
        Api.eventually(() -> assertThat(rig.rows("out")).containsExactlyInAnyOrder("-55 at -55", "-45 at -45"));
    }

    @Test
    void theCountedRowsOfABackfillThatIsDeletedHalfwayLeaveTheUsage() {
        create("SELECT 'row' AS message FROM range(1001)");
        CountDownLatch atLastPart = new CountDownLatch(1);
        CountDownLatch mayWrite = new CountDownLatch(1);
        ScheduleServices.Writer heldUp = (organization, rules, flow, entries, again, counts) -> {
            if (entries.size() == 1) {
                atLastPart.countDown();
                Uninterruptibles.awaitUninterruptibly(mayWrite);
            }
            return rig.real.writer().prepare(organization, rules, flow, entries, again, counts);
        };
        rig.node(rig.real.queries(), heldUp, rig.real.marks());
        rig.awaitTasks(1);
        rig.at(1);
        String deleted = api.post(backfills(), clearing(-60, -40, 20))
                .expect(200)
                .path("id")
                .asText();
        Api.eventually(() -> assertThat(atLastPart.getCount()).isZero());
        assertThat(api.delete(backfills() + "/" + deleted).status()).isEqualTo(204);
        api.post(backfills(), clearing(-60, -40, 20)).expect(200);

        mayWrite.countDown();

        Api.eventually(() -> assertThat(newest().path("status").asText()).isEqualTo("completed"));
        assertThat(rig.counted("out")).isEqualTo(1001);
    }

    private void create(String query) {
        createIndex(api, "out");
        definition = flow("f", "q>out", "q query " + query, "out stream out");
        id = rig.create(definition);
    }

    private void awaitSeen(String... keysAndMessages) {
        Api.eventually(() -> assertThat(api.get("/api/v2/logs/config/reference-tables/seen/rows")
                        .expect(200)
                        .path("data"))
                .map(row -> row.path("key").asText() + "," + row.path("message").asText())
                .containsExactlyInAnyOrder(keysAndMessages));
    }

    private String backfills() {
        return FLOWS + "/" + id + "/backfills";
    }

    private ObjectNode clearing(int from, int to, int chunk) {
        return Api.JSON
                .createObjectNode()
                .put("from", rig.time(from))
                .put("to", rig.time(to))
                .put("chunk_minutes", chunk)
                .put("clear_first", true);
    }

    private JsonNode newest() {
        return api.get(backfills()).expect(200).at("/backfills/0");
    }

    private void complete(ObjectNode request) {
        api.post(backfills(), request).expect(200);
        Api.eventually(() ->
                assertThat(newest().path("status").asText()).as("%s", newest()).isEqualTo("completed"));
    }
}
