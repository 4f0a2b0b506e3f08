package dev.millrace.server.faults;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.kafka.Backlog;
import dev.millrace.connectors.kafka.IntakeRecord;
import dev.millrace.connectors.kafka.KafkaCluster;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchSettings;
import dev.millrace.embedded.EmbeddedKafka;
import dev.millrace.embedded.EmbeddedOpenSearch;
import dev.millrace.embedded.Ports;
import dev.millrace.server.keys.KeyKind;
import dev.millrace.server.organizations.OrganizationStore;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Postgres;
import dev.millrace.server.testing.ServerProcess;
import dev.millrace.server.testing.Together;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.jdbi.v3.core.Jdbi;

/** Nodes that share PostgreSQL, Kafka and OpenSearch: all real processes. Each node has a proxy to OpenSearch. */
final class Cluster implements AutoCloseable {
    static final String OUTSIDE_TOPIC = "outside";
    static final int PARTITIONS = 3;
    static final Duration SESSION = Duration.ofSeconds(6);
    static final Duration MAX_POLL_INTERVAL = Duration.ofSeconds(12);

    // A restart replays the translog, and nothing searches before the end.
    private static final String CHEAP_INDEXES = """
            {"index_patterns": ["millrace-*"],
             "settings": {"refresh_interval": "30s", "translog.flush_threshold_size": "48mb"}}""";

    /** A node, and its way to OpenSearch. */
    record Member(ServerProcess process, Proxy proxy) {}

    final Postgres postgres = new Postgres();
    final EmbeddedKafka kafka;
    final EmbeddedOpenSearch openSearch;
    final OpenSearch indexes;
    final List<Member> members = new ArrayList<>();

    private final Path home;
    private final KafkaCluster broker;
    private final String database = postgres.newDatabase();
    private String organization;

    Cluster(Path home) throws IOException, InterruptedException {
        this.home = home;
        kafka = new EmbeddedKafka(home.resolve("kafka"), Ports.pickPair());
        openSearch = new EmbeddedOpenSearch(home.resolve("opensearch"), Ports.pickPair());
        indexes = new OpenSearch(OpenSearchSettings.of(openSearch.address()));
        broker = new KafkaCluster(kafka.address(), Map.of());
    }

    /** The nodes start together on an empty database. */
    void start(int nodes) throws Exception {
        Together.run(2, which -> which == 0 ? kafka.start() : openSearch.start());
        indexes.request("PUT", "/_template/cheap", Api.json(CHEAP_INDEXES));
        Api keys = new Api(0, null, KeyKind.API.newKey(), KeyKind.APPLICATION.newKey());
        for (int node = 1; node <= nodes; node++) {
            Proxy proxy = new Proxy(openSearch.address());
            ServerProcess process = new ServerProcess(home.resolve("node-" + node), settings(proxy), keys);
            members.add(new Member(process, proxy));
            process.start();
        }
        awaitReady();
        organization = new OrganizationStore(Jdbi.create(database)).operator().orElseThrow();
    }

    String organization() {
        return organization;
    }

    String intakeTopic() {
        return IntakeRecord.topicOf(organization);
    }

    void awaitReady() throws IOException, InterruptedException {
        for (Member member : members) {
            member.process().awaitReady();
        }
    }

    void behave(Proxy.Behaviour behaviour) {
        members.forEach(member -> member.proxy().behave(behaviour));
    }

    long bulks() {
        return members.stream().mapToLong(member -> member.proxy().bulks()).sum();
    }

    /** Waits until every record is committed, for as long as the backlog keeps shrinking. */
    void drain() throws Exception {
        for (long left = Long.MAX_VALUE; left > 0; left = backlog()) {
            long before = left;
            Patience.until("the backlog of " + before + " records shrinks", () -> {
                requireAlive();
                return backlog() < before;
            });
        }
    }

    void requireAlive() throws IOException {
        for (Member member : members) {
            member.process().requireAlive();
        }
    }

    @Override
    public void close() throws IOException {
        for (Member member : members) {
            member.process().close();
            member.proxy().close();
        }
        broker.close();
        indexes.close();
        kafka.close();
        openSearch.close();
        postgres.close();
    }

    private long backlog() {
        try {
            return backlog("millrace-intake", intakeTopic()) + backlog("millrace-topics", OUTSIDE_TOPIC);
        } catch (KafkaException notYet) {
            return Long.MAX_VALUE;
        }
    }

    private long backlog(String group, String topic) {
        Backlog backlog =
                Backlog.measure(broker, group, List.of(topic), Instant.now()).get(topic);
        return backlog == null ? 0 : backlog.records();
    }

    private ObjectNode settings(Proxy proxy) {
        ObjectNode settings = Api.JSON.createObjectNode();
        settings.withObject("/database").put("url", database);
        settings.withArray("/opensearch/hosts").add(proxy.address().toString());
        settings.withObject("/kafka").put("bootstrapServers", kafka.address()).put("partitions", PARTITIONS);
        settings.withArray("/kafka/topics")
                .addObject()
                .put("name", OUTSIDE_TOPIC)
                .put("create", true);
        settings.withObject("/kafka/properties")
                .put("session.timeout.ms", Long.toString(SESSION.toMillis()))
                .put("max.poll.interval.ms", Long.toString(MAX_POLL_INTERVAL.toMillis()));
        return settings;
    }
}
