package dev.millrace.server.replay.restore;

import static dev.millrace.server.testing.TestArchive.RESTORES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.compression.Compression;
import dev.millrace.embedded.Ports;
import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestArchive;
import dev.millrace.server.testing.TestService;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RestoresIT {
    private static final String FROM = "2024-03-05T10:00:00Z";
    private static final String TO = "2024-03-05T10:59:59Z";
    private static final String HOUR = "dt=20240305/hour=10/";

    private final Api api = TestService.shared().newOrganization();

    @Test
    void restoresALogAsDeepAsProcessorsCanMakeIt() {
        TestArchive archive = TestArchive.create(api, "source:none", attributes -> {});
        String attributes = "{\"a\":".repeat(256) + "1" + "}".repeat(256);
        archive.put(
                HOUR + "archive_100102.0001.deep.json.gz",
                "{\"date\":\"" + FROM + "\",\"message\":\"deep\",\"attributes\":" + attributes + "}");

        archive.await(archive.startRestore("main", "", FROM, TO), "done");

        assertThat(api.awaitLogs("deep", 1).get(0).path("attributes")).isEqualTo(Api.json(attributes));
    }

    @Test
    void readsDatadogsFilesOnceEachMaskedAndPastTheIndexsFiltersAndQuota() {
        api.put("/api/v2/logs/config/masking", "{\"rules\": [{\"type\": \"email\"}]}")
                .expect(200);
        api.put("/api/v1/logs/config/indexes/main", """
                {"filter": {"query": "source:none"}, "daily_limit": 1,
                 "exclusion_filters": [{"name": "All", "is_enabled": true, "filter": {"query": "*", "sample_rate": 1}}]}""").expect(200);
        TestArchive archive = TestArchive.create(
                api,
                "source:none",
                attributes -> attributes.putArray("rehydration_tags").add("from:archive"));
        archive.put(
                HOUR + "archive_100102.0001.AbCdEfGhIjKlMnOpQrStUv.json.gz",
                """
                {"_id":"AQAAAY4=","date":"2024-03-05T10:01:02.345Z","host":"i-1","source":"nginx","service":"shop","status":"warning",\
                "message":"mail ann@example.com","attributes":{"http":{"status_code":404},"status":"own"},"tags":["source:nginx","env:prod"]}""",
                line("b", "shop"),
                line("b", "shop"),
                "",
                line("c", "other"),
                line("d", "shop").replace("T10:", "T09:"));
        archive.put("dt=20240306/hour=02/archive_020000.0000.late.json.zst", line("e", "shop"), line("b", "shop"));
        archive.put("dt=20240309/hour=10/archive_100000.0000.far.json.gz", line("f", "shop"));
        archive.put(HOUR + "notes.txt", "no logs");

        JsonNode first = archive.await(archive.startRestore("main", "service:shop", FROM, TO), "done");
        assertThat(counts(first, "files", "scanned", "restored", "already_present"))
                .containsExactly(2, 6, 3, 2);
        assertThat(first.path("warnings").toString()).contains("were not read");
        JsonNode log = api.search("@http.status_code:404").get(0).path("attributes");
        assertThat(log.path("message").asText()).doesNotContain("ann@");
        assertThat(log.<ObjectNode>deepCopy().retain("timestamp", "status", "host", "source", "tags", "attributes"))
                .isEqualTo(Api.json("""
                {"timestamp": "2024-03-05T10:01:02.345Z", "status": "warn", "host": "i-1", "source": "nginx",
                 "tags": ["env:prod", "from:archive", "source:nginx"], "attributes": {"http": {"status_code": 404}, "status": "own"}}"""));

        assertThat(counts(
                        archive.await(archive.startRestore("main", "", FROM, TO), "done"),
                        "restored",
                        "already_present"))
                .containsExactly(1, 5);
        assertThat(counts(
                        archive.await(archive.startRestore("main", "\"ann@example.com\"", FROM, TO), "done"),
                        "restored",
                        "already_present"))
                .containsExactly(0, 0);
        assertThat(api.search("*")).hasSize(4);
        api.awaitUsage("{\"main\": {\"restored\": 4}}");
    }

    @Test
    void restoresIntoAFlexOnlyIndexOnce() {
        api.put(
                        "/api/v1/logs/config/indexes/main",
                        "{\"filter\":{},\"num_retention_days\":0,\"num_flex_logs_retention_days\":30}")
                .expect(200);
        TestArchive archive = TestArchive.toRead(api);
        archive.put(HOUR + "archive.json.gz", line("a", "shop"), line("b", "other"));

        archive.await(archive.startRestore("main", "service:shop", FROM, TO), "done");
        JsonNode again = archive.await(archive.startRestore("main", "", FROM, TO), "done");

        assertThat(counts(again, "restored", "already_present")).containsExactly(1, 1);
        assertThat(api.get("/api/v2/logs/events?filter%5Bfrom%5D=0&filter%5Bstorage_tier%5D=flex")
                        .expect(200)
                        .path("data"))
                .hasSize(2);
    }

    @Test
    void namesEachFileThatItCannotReadAndRestoresTheRest() {
        TestArchive archive = TestArchive.toRead(api);
        byte[] whole = TestArchive.packed(Compression.GZIP, line("a", "shop") + "\n" + line("b", "shop") + "\n");
        archive.put(HOUR + "1-cut.json.gz", Arrays.copyOf(whole, whole.length - 4));
        archive.put(
                HOUR + "2-lines.json.gz",
                line("c", "shop"),
                "{broken",
                "{\"_id\": \"undated\"}",
                "x".repeat(5 << 20),
                line("d", "shop"));
        archive.put(HOUR + "3-text.json.zst", "not zstd".getBytes(UTF_8));
        archive.put(
                HOUR + "4-good.json.gz",
                IntStream.range(0, 2500).mapToObj(i -> line("n" + i, "shop")).toArray(String[]::new));

        JsonNode job = archive.await(archive.startRestore("main", "", FROM, TO), "incomplete");
        assertThat(counts(job, "files_read", "restored")).containsExactly(4, 2504);
        assertThat(job.path("unreadable"))
                .isEqualTo(Api.json("""
                [{"file": "@1-cut.json.gz", "reason": "Not valid gzip, or cut short", "lines": 0},
                 {"file": "@2-lines.json.gz", "reason": "Line 2 is not a JSON object with a date", "lines": 3},
                 {"file": "@3-text.json.zst", "reason": "Not valid zstd, or cut short: Unknown frame descriptor", "lines": 0}]""".replace("@", "s3://" + archive.bucket() + "/logs/" + HOUR)));
        api.awaitUsage("{\"main\": {\"restored\": 2504}}");
    }

    @Test
    void aBatchThatWasStoredButNotCountedIsCountedOnceAndAnEarlierDaysLogIsNotDoubled() {
        TestArchive archive = TestArchive.toRead(api);
        String file = HOUR + "archive.json.gz";
        archive.put(file, line("a", "early"), line("b", "shop"), line("c", "shop"));
        long now = System.currentTimeMillis();
        long yesterday = now - Duration.ofDays(1).toMillis();
        String id = archive.startRestore("main", "service:none", FROM, TO);
        archive.await(id, "done");

        // A restore on another day, then one whose checkpoint and counts are lost with its node.
        resume(archive, id, "service:early", file, yesterday);
        resume(archive, id, "", file, now);
        TestService.shared()
                .node()
                .database()
                .useHandle(handle -> handle.execute(
                        "DELETE FROM log_counts WHERE organization_id = ? AND received_at > ?",
                        api.organization(),
                        yesterday));
        JsonNode repeated = resume(archive, id, "", file, now);

        assertThat(counts(repeated, "restored", "already_present")).containsExactly(2, 1);
        assertThat(api.search("*")).hasSize(3);
        assertThat(api.get("/api/v2/logs/usage?minutes=3000")
                        .json()
                        .at("/data/indexes/main/restored")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void failsWithTheCauseOrWaitsForItsBucketUntilItIsCancelled() {
        TestArchive limited = TestArchive.create(
                api, "source:none", attributes -> attributes.put("rehydration_max_scan_size_in_gb", 0));
        limited.put(HOUR + "archive.json.gz", line("a", "shop"));
        assertThat(limited.await(limited.startRestore("main", "", FROM, TO), "failed")
                        .toString())
                .contains("rehydration_max_scan_size_in_gb");

        TestArchive locked = TestArchive.create(
                api,
                "source:none",
                attributes -> attributes.withObject("/destination/integration").put("secret_access_key", "wrong"));
        assertThat(locked.await(locked.startRestore("main", "", FROM, TO), "failed")
                        .toString())
                .contains("The bucket cannot be listed");

        TestArchive away = TestArchive.create(
                api,
                "source:none",
                attributes -> attributes
                        .withObject("/destination")
                        .put("endpoint", "http://" + Ports.LOOPBACK + ":" + Ports.pickPair()));
        String waiting = away.startRestore("main", "", FROM, TO);
        away.await(waiting, "retrying");
        String queued = away.startRestore("main", "", FROM, TO);
        assertThat(api.post(queued + "/cancel", "")
                        .expect(200)
                        .at("/data/attributes/status")
                        .asText())
                .isEqualTo("cancelled");
        api.post(waiting + "/cancel", "").expect(200);
        away.await(waiting, "cancelled");

        assertThat(api.post(RESTORES, away.request("nowhere", "", TO, FROM))
                        .expect(400)
                        .toString())
                .contains("is no index's name", "is later than to");
        assertThat(api.search("*")).isEmpty();
    }

    /** Sets a finished restore back to the checkpoint before a file's first batch, and lets it run to its end. */
    private JsonNode resume(TestArchive archive, String route, String query, String file, long stamp) {
        RestoreProgress start =
                new RestoreProgress(RestoreProgress.Place.MEASURED.within(file, 0), stamp, Map.of(), List.of(), null);
        String id = route.substring(RESTORES.length() + 1);
        TestService.shared().node().database().useHandle(handle -> {
            ObjectNode order = (ObjectNode) Api.json(handle.select("SELECT request FROM restores WHERE id = ?", id)
                    .mapTo(String.class)
                    .one());
            handle.execute(
                    "UPDATE restores SET status = 'RUNNING', step = step + 100, request = ?, progress = ? WHERE id = ?",
                    order.put("query", query).toString(),
                    StoredJson.write(start),
                    id);
        });
        return archive.await(route, "done");
    }

    private static String line(String id, String service) {
        return "{\"_id\":\"%s\",\"date\":\"2024-03-05T10:30:00.000Z\",\"service\":\"%s\",\"status\":\"info\"}"
                .formatted(id, service);
    }

    private static List<Integer> counts(JsonNode job, String... names) {
        return Stream.of(names).map(name -> job.path(name).asInt(-1)).toList();
    }
}
