package dev.millrace.server.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.kafka.IntakeRecord;
import dev.millrace.embedded.Ports;
import dev.millrace.server.identity.keys.KeyKind;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Backends;
import dev.millrace.server.testing.Postgres;
import dev.millrace.server.testing.ServerProcess;
import dev.millrace.server.testing.TemporaryFolders;
import dev.millrace.server.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jdbi.v3.core.Jdbi;

/** One node's settings, data folder, database, topics and indexes, which outlast the build that runs on them. */
final class Installation implements AutoCloseable {
    final String name = "upgrade-" + UUID.randomUUID();
    final Path home = TemporaryFolders.create("upgrade");
    final ServerProcess server;

    private final String database;
    private final Api openSearch = new Api(Backends.OPENSEARCH.address().getPort(), null, null, null);

    Installation(TestDatabase kind, Consumer<ObjectNode> changeSettings) throws IOException {
        ObjectNode settings = Api.JSON.createObjectNode();
        if (kind == TestDatabase.POSTGRESQL) {
            database = Postgres.shared().newDatabase();
            settings.withObject("/database").put("url", database);
        } else {
            database = "jdbc:h2:file:" + home.resolve("database/millrace");
        }
        settings.withArray("/opensearch/hosts")
                .add(Backends.OPENSEARCH.address().toString());
        settings.withArray("/allowedNetworks").add(Ports.LOOPBACK);
        settings.withObject("/otlp").put("port", Ports.pickPair());
        settings.withObject("/kafka")
                .put("bootstrapServers", Backends.KAFKA.address())
                .put("group", name)
                .put("partitions", 1)
                .putArray("topics")
                .addObject()
                .put("name", name)
                .put("source", "edge")
                .put("create", true);
        changeSettings.accept(settings);
        server =
                new ServerProcess(home, settings, new Api(0, null, KeyKind.API.newKey(), KeyKind.APPLICATION.newKey()));
    }

    Api operator() {
        return server.api();
    }

    String operatorId() {
        return operator()
                .get("/api/v2/current_user")
                .expect(200)
                .at("/data/attributes/organization/id")
                .asText();
    }

    Api newOrganization(String organizationName) {
        JsonNode created = operator()
                .post("/api/v1/org", "{\"name\":\"" + organizationName + "\"}")
                .expect(200);
        return new Api(
                operator().port(),
                created.at("/org/public_id").asText(),
                created.at("/api_key/key").asText(),
                created.at("/application_key/hash").asText());
    }

    /** Writes a record to the operator's outside topic. */
    void produce(long timestamp, String value) throws Exception {
        produce(name, timestamp, value);
    }

    /** Writes a record to an organization's intake topic, where its timestamp is the time of receipt. */
    void receive(String organization, Instant time, String value) throws Exception {
        produce(IntakeRecord.topicOf(organization), time.toEpochMilli(), value);
    }

    private void produce(String topic, long timestamp, String value) throws Exception {
        try (KafkaProducer<String, String> producer =
                new KafkaProducer<>(kafka(), new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>(topic, 0, timestamp, null, value))
                    .get();
        }
    }

    /** While an organization's indexes are blocked, its new logs stay unread in Kafka. */
    void blockWrites(String organization, boolean blocked) {
        openSearch
                .put("/millrace-" + organization + "-*/_settings", "{\"index.blocks.write\":" + blocked + "}")
                .expect(200);
    }

    void refresh(String organization) {
        openSearch.post("/millrace-" + organization + "-*/_refresh", "").expect(200);
    }

    void startCurrentBuild() throws IOException, InterruptedException {
        // Spares the wait for the leases of the old process to run out.
        Jdbi.create(database).useHandle(handle -> handle.execute("DELETE FROM leases"));
        server.start();
        server.awaitReady();
        assertThat(server.output()).doesNotContain("ERROR");
    }

    @Override
    public void close() {
        server.close();
    }

    private static Map<String, Object> kafka() {
        return Map.of("bootstrap.servers", Backends.KAFKA.address());
    }
}
