package dev.millrace.server.routing.archives;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.flowfiles.aws.LocalAws;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestArchive;
import dev.millrace.server.testing.TestService;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ArchivingIT {
    private final Api api = TestService.shared().newOrganization();

    @Test
    void everyLogIsMaskedAndKeptInItsFirstArchiveAndComesBackAsItWas() throws IOException {
        api.put("/api/v2/logs/config/masking", """
                {"rules": [{"type": "attribute", "attributes": ["user"], "action": "hash"}]}""").expect(200);
        api.put("/api/v1/logs/config/indexes/main", """
                {"filter": {"query": "-service:quiet"}}""").expect(200);
        api.post("/api/v1/logs/config/indexes", """
                {"name": "history", "filter": {"query": "source:none"}}""").expect(200);
        TestArchive shop =
                TestArchive.create(api, "source:shop", attributes -> attributes.put("compression_method", "ZSTD"));
        TestArchive rest = TestArchive.create(api, "", attributes -> attributes.put("include_tags", false));

        api.post("/api/v2/logs?ddtags=env:prod", """
                [{"ddsource": "shop", "message": "paid", "level": "warn", "hostname": "web-1", "trace_id": "77", "user": "ann", "cart": {"items": [1, 2.5]}},
                 {"ddsource": "shop", "message": "unindexed", "service": "quiet"},
                 {"ddsource": "shop", "message": "ancient", "date": "2020-02-03T04:05:06.789Z"},
                 {"ddsource": "other", "message": "elsewhere"}]""").expect(202);

        List<JsonNode> lines = shop.awaitLines(3);
        assertThat(lines)
                .extracting(line -> line.path("message").asText())
                .containsExactlyInAnyOrder("paid", "unindexed", "ancient");
        assertThat(lines.toString()).doesNotContain("ann\"").contains("env:prod");
        assertThat(shop.keys())
                .anyMatch(key ->
                        key.matches("logs/dt=20200203/hour=04/archive_040506\\.7890\\.[0-9a-f-]{36}\\.json\\.zst"));
        assertThat(rest.awaitLines(1).get(0).fieldNames())
                .toIterable()
                .startsWith("_id", "date")
                .doesNotContain("tags");
        assertThat(api.get(shop.route()).json().at("/data/attributes/state").asText())
                .isEqualTo("WORKING");

        JsonNode live = api.awaitLogs("paid", 1).get(0);
        JsonNode intoMain = shop.await(shop.startRestore("main", "paid", "now-1h", "now"), "done");
        assertThat(intoMain.path("already_present").asInt()).isEqualTo(1);
        assertThat(intoMain.path("restored").asInt()).isZero();

        assertThat(shop.await(shop.startRestore("history", "", "2020-01-01", "now"), "done")
                        .path("restored")
                        .asInt())
                .isEqualTo(3);
        List<JsonNode> copies = api.awaitLogs("paid", 2);
        assertThat(copies).extracting(log -> log.path("index").asText()).containsExactlyInAnyOrder("main", "history");
        assertThat(copies).extracting(ArchivingIT::content).containsOnly(content(live));
        assertThat(api.awaitLogs("ancient", 1).get(0).path("timestamp").asText())
                .isEqualTo("2020-02-03T04:05:06.789Z");
    }

    @Test
    void aBucketThatIsAwayHoldsUpNoIndexAndGetsEverythingLater() throws IOException {
        String bucket = "later-" + UUID.randomUUID();
        String id = api.post(TestArchive.ARCHIVES, TestArchive.definition(bucket, ""))
                .expect(200)
                .at("/data/id")
                .asText();
        TestArchive archive = new TestArchive(api, bucket, id);
        String date = Instant.now().toString();
        api.sendLines("app", "first");
        Api.eventually(() -> assertThat(archive.status().path("state").asText()).isEqualTo("FAILING"));
        assertThat(archive.status().at("/last_error/message").asText()).contains("bucket does not exist");

        for (int request = 0; request < 20; request++) {
            api.sendLines(
                    "app",
                    Collections.nCopies(50, "{\"date\": \"" + date + "\"}").toArray(String[]::new));
        }
        api.awaitUsage("{\"main\": {\"indexed\": 1001}}");
        assertThat(archive.status().path("backlog").asInt()).isEqualTo(1001);
        assertThat(archive.await(archive.startRestore("main", "", "now-1h", "now"), "failed")
                        .toString())
                .contains("not yet in the bucket when the restore began: 1001");
        assertThat(archive.await(archive.startRestore("main", "", "now-5h", "now-4h"), "failed")
                        .toString())
                .doesNotContain("not yet in the bucket");

        LocalAws.shared().s3.createBucket(request -> request.bucket(bucket));
        assertThat(archive.awaitLines(1001))
                .extracting(line -> line.path("_id").asText())
                .hasSize(1001)
                .doesNotHaveDuplicates();
        assertThat(archive.status().path("state").asText()).isEqualTo("WORKING");
        api.delete(archive.route()).expect(204);
    }

    private static JsonNode content(JsonNode log) {
        return log.<ObjectNode>deepCopy().without(List.of("index", "received_at", "rules_version"));
    }
}
