package dev.millrace.cli.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.compression.Compression;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Launcher;
import dev.millrace.server.testing.TestArchive;
import dev.millrace.server.testing.TestService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SendingBackIT {
    private static final String DOUBLING = """
            {"name": "Doubling", "is_enabled": true, "filter": {"query": "source:shop"}, "processors": [
              {"type": "arithmetic-processor", "is_enabled": true, "expression": "price * 2", "target": "price"}]}""";

    private static final String PROCESSED = """
            "timestamp":"2021-01-02T03:04:05.678Z","status":"error","source":"shop","service":"cart","host":"web-1",\
            "trace_id":"7","message":"paid","tags":["env:prod","list:a,b"],\
            "attributes":{"price":4,"status":"open","host":{"zone":"a"},"message":"inner"}""";

    private final Api api = TestService.shared().newOrganization();

    @TempDir
    Path folder;

    @Test
    void readsBackEachFormOfOurOwnOutputWholeAndLoadsOldFilesDirectly() throws Exception {
        api.createPipeline(DOUBLING);
        String forwarded = "{\"id\":\"x\"," + PROCESSED + "}";
        String lines = String.join(
                "\n",
                "{" + PROCESSED + "}",
                forwarded,
                "[" + forwarded + "," + forwarded + "]",
                "{\"id\":\"x\",\"type\":\"log\",\"attributes\":{" + PROCESSED
                        + ",\"index\":\"main\",\"rules_version\":3}}",
                "{\"_id\":\"x\"," + PROCESSED.replace("timestamp", "date") + "}",
                "{\"timestamp\":\"2021-01-02T03:04:05.678Z\",\"status\":\"info\",\"message\":\"new\",\"price\":1}");
        Path file = Files.write(folder.resolve("old.json.zst"), TestArchive.packed(Compression.ZSTD, lines));

        Launcher.Result sent = Launcher.against(api).run("send", "--any-date", "--source", "shop", file);
        assertThat(sent.out()).as(sent.err()).contains("Sent 7 logs");
        assertThat(sent.err()).contains("6 of them had been processed before").doesNotContain("date window");
        assertThat(api.awaitLogs("paid", 6))
                .extracting(log ->
                        (JsonNode) log.<ObjectNode>deepCopy().without(List.of("index", "received_at", "rules_version")))
                .containsOnly(Api.json("{" + PROCESSED.replace("a,b\"", "a,b\",\"source:shop\"") + "}"));
        api.awaitLogs("new @price:2", 1);
        api.awaitUsage("{\"main\": {\"indexed\": 7}}");
    }

    @Test
    void flagsCarryNoTextPastTheMasking() {
        api.put("/api/v2/logs/config/masking", "{\"rules\": [{\"type\": \"email\"}]}")
                .expect(200);

        sendProcessed("""
                "message":"ours","flags":["truncated","processor_failed:ann@example.com","over_limit:tags_per_log"]""");
        sendProcessed("""
                "message":"theirs","flags":["ann@example.com"]""");

        assertThat(api.awaitLogs("ours", 1).get(0).path("flags"))
                .isEqualTo(Api.json("[\"truncated\",\"processor_failed\"]"));
        JsonNode theirs = api.awaitLogs("theirs @flags:*", 1).get(0);
        assertThat(theirs.toString()).doesNotContain("ann@");
    }

    @Test
    void anApplicationsLogKeepsANumberThatIsNamedLikeOneOfOurMembers() {
        sendProcessed("\"message\":\"order\",\"id\":42");
        sendProcessed("\"message\":\"row\",\"source\":\"shop\",\"index\":3");

        api.awaitLogs("@id:42 OR @index:3", 2);
    }

    @Test
    void aProcessedLogThatIsTooOldIsStillWholeAfterItsReplay() {
        api.post("/api/v2/logs?read_processed=true", "{" + PROCESSED + "}").expect(202);
        api.awaitUsage("{\"main\": {\"rejected\": 1}}");
        api.post("/api/v2/logs/rejects/replay", "{\"ignore_date_window\": true}")
                .expect(200);
        api.awaitLogs("env:prod @price:4", 1);
        api.post("/api/v2/logs?ignore_date_window=yes", "{}").expect(400);
    }

    private void sendProcessed(String members) {
        api.post(
                        "/api/v2/logs?read_processed=true&ignore_date_window=true",
                        "{\"timestamp\":\"2021-01-02T03:04:05.678Z\",\"status\":\"info\"," + members + "}")
                .expect(202);
    }
}
