package dev.millrace.server.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.compression.Compression;
import dev.millrace.embedded.EmbeddedAws;
import dev.millrace.flowfiles.aws.LocalAws;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A new bucket in S3Proxy, and an organization's archive in it. */
public record TestArchive(Api api, String bucket, String id) {
    public static final String ARCHIVES = "/api/v2/logs/config/archives";
    public static final String RESTORES = "/api/v2/logs/restores";

    public static TestArchive create(Api api, String query, Consumer<ObjectNode> changeAttributes) {
        String bucket = LocalAws.shared().newBucket();
        ObjectNode body = definition(bucket, query);
        changeAttributes.accept(body.withObject("/data/attributes"));
        return new TestArchive(
                api, bucket, api.post(ARCHIVES, body).expect(200).at("/data/id").asText());
    }

    /** One that takes no logs, for files that the test puts there. */
    public static TestArchive toRead(Api api) {
        return create(api, "source:none", attributes -> {});
    }

    public static ObjectNode definition(String bucket, String query) {
        return (ObjectNode) Api.json(
                """
                {"data": {"type": "archives", "attributes": {"name": "Kept", "query": "%s", "include_tags": true,
                  "destination": {"type": "s3", "bucket": "%s", "path": "/logs/", "endpoint": "%s",
                    "integration": {"access_key_id": "%s", "secret_access_key": "%s"}}}}}""".formatted(query, bucket, LocalAws.shared().s3Address, EmbeddedAws.KEY, EmbeddedAws.SECRET));
    }

    public static byte[] packed(Compression compression, String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = compression.compress(bytes)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public String route() {
        return ARCHIVES + "/" + id;
    }

    public JsonNode status() {
        return api.get(route() + "/status").expect(200).at("/data/attributes");
    }

    /** Compresses the lines as the key's ending says. */
    public void put(String key, String... lines) {
        put(key, packed(Compression.AUTOMATIC.forName(key), String.join("\n", lines)));
    }

    public void put(String key, byte[] content) {
        LocalAws.shared().put(bucket, "logs/" + key, content);
    }

    public List<String> keys() {
        return LocalAws.shared().keys(bucket);
    }

    /** Waits until this many logs are uploaded and nothing is left, and returns the lines of all files. */
    public List<JsonNode> awaitLines(int count) throws IOException {
        Api.eventually(() -> {
            JsonNode status = status();
            assertThat(status.path("archived").asInt()).as(status.toString()).isEqualTo(count);
            assertThat(status.path("backlog").asInt()).isZero();
        });
        List<JsonNode> lines = new ArrayList<>();
        for (String key : keys()) {
            InputStream raw = new ByteArrayInputStream(LocalAws.shared().get(bucket, key));
            try (InputStream in = Compression.AUTOMATIC.forName(key).decompress(raw)) {
                new String(in.readAllBytes(), UTF_8).lines().map(Api::json).forEach(lines::add);
            }
        }
        return lines;
    }

    public JsonNode request(String index, String query, String from, String to) {
        return Api.JSON.valueToTree(Map.of("archive_id", id, "index", index, "query", query, "from", from, "to", to));
    }

    /** Returns the route of the new restore. */
    public String startRestore(String index, String query, String from, String to) {
        return RESTORES + "/"
                + api.post(RESTORES, request(index, query, from, to))
                        .expect(202)
                        .at("/data/id")
                        .asText();
    }

    /** Returns the restore's attributes. */
    public JsonNode await(String restore, String status) {
        Api.eventually(() -> {
            JsonNode job = api.get(restore).expect(200).at("/data/attributes");
            assertThat(job.path("status").asText()).as(job.toString()).isEqualTo(status);
        });
        return api.get(restore).expect(200).at("/data/attributes");
    }
}
