package dev.millrace.server.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.kafka.Backlog;
import dev.millrace.connectors.kafka.KafkaCluster;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchException;
import dev.millrace.connectors.opensearch.OpenSearchSettings;
import dev.millrace.embedded.EmbeddedKafkaCluster;
import dev.millrace.embedded.EmbeddedOpenSearch;
import dev.millrace.embedded.EmbeddedOpenSearchCluster;
import dev.millrace.server.identity.keys.KeyKind;
import dev.millrace.server.identity.organizations.OrganizationStore;
import dev.millrace.server.platform.database.RecordMapping;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Postgres;
import dev.millrace.server.testing.ServerProcess;
import dev.millrace.server.testing.Together;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.KafkaException;
import org.jdbi.v3.core.Jdbi;

/** Nodes that share PostgreSQL, Kafka, OpenSearch and S3Proxy: all real processes. They reach the last two through proxies. */
final class Cluster implements AutoCloseable {
    /** It belongs to the first organization. */
    static final String OUTSIDE_TOPIC = "outside";

    /** This organization uses the Flex tier, as does every fifth after it. */
    static final int FIRST_WITH_FLEX = 1;

    static final int PARTITIONS = 3;
    static final Duration SESSION = Duration.ofSeconds(6);
    static final Duration MAX_POLL_INTERVAL = Duration.ofSeconds(12);
    static final String WRITE_BLOCK = "index.blocks.write";
    static final String GC_DELETES = "index.gc_deletes";

    private static final int FLEX_EVERY = 5;
    // With two hosts, a request whose reply is lost goes on to the other.
    private static final int LEAST_HOSTS = 2;
    private static final String[] OPENSEARCH_SETTINGS = {
        // The organizations' indexes are defined for two weeks, though they hold one day.
        "cluster.max_shards_per_node=100000",
        // The shards are many and small.
        "cluster.routing.allocation.node_initial_primaries_recoveries=20",
        "cluster.routing.allocation.node_concurrent_recoveries=20"
    };
    // A restart replays the translog, and the readers need no fresh logs.
    private static final String CHEAP_INDEXES = """
            {"index_patterns": ["millrace-*"],
             "settings": {"refresh_interval": "30s", "translog.flush_threshold_size": "48mb"}}""";

    final Sizes sizes;
    final Postgres postgres = new Postgres();
    final EmbeddedKafkaCluster kafka;
    final EmbeddedOpenSearchCluster openSearch;
    final OpenSearch indexes;
    final FlexTier flex;
    final List<Member> members = new ArrayList<>();
    final List<Organization> organizations = new ArrayList<>();

    private final Path home;
    private final KafkaCluster brokers;
    private final String database = postgres.newDatabase();

    Cluster(Path home, Sizes sizes) throws IOException, InterruptedException {
        this.home = home;
        this.sizes = sizes;
        flex = new FlexTier(Jdbi.create(database));
        kafka = new EmbeddedKafkaCluster(home.resolve("kafka"), sizes.brokers());
        openSearch =
                new EmbeddedOpenSearchCluster(home.resolve("opensearch"), sizes.openSearchNodes(), OPENSEARCH_SETTINGS);
        List<URI> hosts =
                openSearch.dataNodes().stream().map(EmbeddedOpenSearch::address).toList();
        indexes = new OpenSearch(new OpenSearchSettings(hosts, null, null, null));
        brokers = new KafkaCluster(kafka.address(), Map.of());
    }

    /** The nodes start together on an empty database. */
    void start() throws Exception {
        Together.run(3, which -> switch (which) {
            case 0 -> kafka.start();
            case 1 -> openSearch.start();
            default -> flex.start(home.resolve("aws"));
        });
        indexes.request("PUT", "/_template/cheap", Api.json(CHEAP_INDEXES));
        Api keys = new Api(0, null, KeyKind.API.newKey(), KeyKind.APPLICATION.newKey());
        for (int node = 1; node <= sizes.nodes(); node++) {
            List<Proxy> proxies = newProxies();
            BucketRelay bucket = new BucketRelay(flex.address());
            ServerProcess process = new ServerProcess(home.resolve("node-" + node), settings(proxies, bucket), keys);
            members.add(new Member(process, proxies, bucket));
            process.start();
        }
        awaitReady();
        createOrganizations(members.get(0).process().api());
        organizations.forEach(this::refreshRules);
    }

    void refreshRules(Organization organization) {
        awakeMembers().forEach(member -> organization.rules().refresh(organization.on(member)));
    }

    List<Member> awakeMembers() {
        return members.stream().filter(member -> !member.process().isFrozen()).toList();
    }

    void awaitReady() throws IOException, InterruptedException {
        for (Member member : members) {
            member.process().awaitReady();
        }
    }

    void behave(Proxy.Behaviour behaviour) {
        members.forEach(member -> member.behave(behaviour));
    }

    long bulks() {
        return members.stream().mapToLong(Member::bulks).sum();
    }

    /** How many writes and deletes have reached OpenSearch. */
    long operations() {
        return members.stream()
                .flatMap(member -> member.proxies().stream())
                .mapToLong(Proxy::operations)
                .sum();
    }

    int acknowledged() {
        return organizations.stream().mapToInt(each -> each.ledger().count()).sum();
    }

    /** Changes a setting of every index that these organizations have. Null restores its default. */
    void setOnIndexes(List<Organization> owners, String setting, String value) throws IOException {
        String patterns =
                owners.stream().map(owner -> "millrace-" + owner.id() + "-*").collect(Collectors.joining(","));
        indexes.request(
                "PUT",
                "/" + patterns + "/_settings",
                Api.JSON.createObjectNode().put(setting, value));
    }

    /** Whether there is an index or alias of each of these names, which commas separate. */
    boolean exist(String names) throws IOException {
        return answer("/" + names + "/_count?terminate_after=1", "/count") >= 0;
    }

    /** Waits until every shard has all of its copies. */
    void awaitReplicas() {
        String green = "/_cluster/health?wait_for_status=green&timeout=1s";
        Patience.until(
                "every shard has its replicas",
                () -> answer(green, "/number_of_data_nodes") == sizes.openSearchNodes());
    }

    /** Waits until some log of the block that begins with this number is in an index. */
    void awaitIndexed(Organization organization, int first) {
        String pattern = "/" + IndexNames.logsPattern(organization.id(), "*");
        Patience.until("a log of " + organization.id() + " is indexed", () -> {
            requireAlive();
            answer(pattern + "/_refresh", "/_shards/total");
            return answer(pattern + "/_count?q=host:" + NumberedLogs.hostOf(first), "/count") > 0;
        });
    }

    /** Waits until every record is committed, for as long as the backlog keeps shrinking. */
    void drain() {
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
            member.proxies().forEach(Proxy::close);
            member.bucket().close();
        }
        flex.close();
        brokers.close();
        indexes.close();
        kafka.close();
        openSearch.close();
        postgres.close();
    }

    /** A number from OpenSearch's reply, or -1 while it cannot answer. */
    private long answer(String path, String pointer) throws IOException {
        try {
            return indexes.request("GET", path, null).at(pointer).asLong();
        } catch (OpenSearchException notYet) {
            return -1;
        }
    }

    private void createOrganizations(Api operator) {
        String first = new OrganizationStore(Jdbi.create(database).installPlugin(new RecordMapping()))
                .operator()
                .orElseThrow();
        add(new Api(operator.port(), first, operator.apiKey(), operator.applicationKey()));
        while (organizations.size() < sizes.organizations()) {
            JsonNode created = operator.post("/api/v1/org", "{\"name\": \"Team " + organizations.size() + "\"}")
                    .expect(200);
            add(new Api(
                    operator.port(),
                    created.at("/org/public_id").asText(),
                    created.at("/api_key/key").asText(),
                    created.at("/application_key/hash").asText()));
        }
    }

    private void add(Api api) {
        Rules rules = new Rules(api, organizations.size() % FLEX_EVERY == FIRST_WITH_FLEX);
        organizations.add(
                new Organization(api.organization(), api.apiKey(), api.applicationKey(), rules, new Ledger()));
    }

    private List<Proxy> newProxies() throws IOException {
        List<EmbeddedOpenSearch> nodes = openSearch.dataNodes();
        List<Proxy> proxies = new ArrayList<>();
        for (int host = 0; host < Math.max(LEAST_HOSTS, nodes.size()); host++) {
            proxies.add(new Proxy(nodes.get(host % nodes.size()).address()));
        }
        return proxies;
    }

    private long backlog() {
        try {
            List<String> intakeTopics =
                    organizations.stream().map(Organization::intakeTopic).toList();
            return backlog("millrace-intake", intakeTopics) + backlog("millrace-topics", List.of(OUTSIDE_TOPIC));
        } catch (KafkaException notYet) {
            return Long.MAX_VALUE;
        }
    }

    private long backlog(String group, List<String> topics) {
        return Backlog.measure(brokers, group, topics, Instant.now()).values().stream()
                .mapToLong(Backlog::records)
                .sum();
    }

    private ObjectNode settings(List<Proxy> proxies, BucketRelay bucket) {
        ObjectNode settings = Api.JSON.createObjectNode();
        settings.withObject("/database").put("url", database);
        settings.withObject("/flex")
                .put("bucket", "s3://" + FlexTier.BUCKET)
                .put("endpoint", bucket.address().toString());
        proxies.forEach(proxy ->
                settings.withArray("/opensearch/hosts").add(proxy.address().toString()));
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
