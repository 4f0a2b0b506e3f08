package dev.millrace.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.ServerProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Uuid;

/**
 * Injects one fault at a time. Each waits for a sign that it has struck, and ends without waiting for the recovery, so
 * the next one overlaps with that.
 */
final class Injector {
    private static final int STRIKES = 6;
    private static final int FEW_LOGS = 25;
    private static final int LONGEST_DELAY_MILLIS = 60;
    private static final int REQUEST_LIMIT_BYTES = 32 * 1024;
    private static final long PAST_A_TIMEOUT_MILLIS = 3000;

    private final Cluster cluster;
    private final Load load;
    private final RuleFlips flips;
    private final Readers readers;
    private final Random random;
    private final AtomicLong strikes = new AtomicLong();

    Injector(Cluster cluster, Load load, RuleFlips flips, Readers readers, Random random) {
        this.cluster = cluster;
        this.load = load;
        this.flips = flips;
        this.readers = readers;
        this.random = random;
    }

    FlexFaults flex() {
        return new FlexFaults(cluster, load);
    }

    void killNode() throws Exception {
        ServerProcess node = writingNode();
        node.kill();
        node.start();
    }

    /** The node leaves the group, the others take its partitions, and it joins again. */
    void terminateNode() throws Exception {
        ServerProcess node = writingNode();
        node.awaitReady();
        node.terminate();
        node.start();
    }

    void freezeNode() throws Exception {
        cluster.awaitReady();
        Member member = writingMember();
        member.process().freeze();
        // OpenSearch forgets a delete after a minute. Forgetting at once makes this freeze act like one that long.
        cluster.setOnIndexes(cluster.organizations, Cluster.GC_DELETES, "0s");
        Thread.sleep(Cluster.SESSION.toMillis() + PAST_A_TIMEOUT_MILLIS);
        Patience.untilGrown("the other nodes write", cluster::bulks, STRIKES);
        member.process().resume();
        Patience.untilGrown("the cluster writes after the freeze", cluster::bulks, STRIKES);
        cluster.setOnIndexes(cluster.organizations, Cluster.GC_DELETES, null);
    }

    void deliverBulkLate() throws Exception {
        try (AutoCloseable quiet = load.pause();
                AutoCloseable steady = flips.pause()) {
            new LateBulk(cluster, anyOf(cluster.organizations)).deliver(load, flips);
        }
    }

    void killKafka() throws Exception {
        writingNode();
        cluster.kafka.brokers().forEach(broker -> broker.jvm().kill());
        Patience.untilGrown("the intake answers 503", () -> load.replies(503), 1);
        cluster.kafka.start();
    }

    void killBroker() throws Exception {
        writingNode();
        anyOf(cluster.kafka.brokers()).jvm().kill();
        requireIndexing();
        cluster.kafka.start();
    }

    void killOpenSearch() throws Exception {
        writingNode();
        cluster.openSearch.dataNodes().forEach(node -> node.jvm().kill());
        cluster.openSearch.start();
    }

    void killOpenSearchNode() throws Exception {
        cluster.awaitReplicas();
        writingNode();
        anyOf(cluster.openSearch.dataNodes()).jvm().kill();
        requireIndexing();
        cluster.openSearch.start();
    }

    void openSearchAway() throws Exception {
        writingNode();
        cluster.behave(Proxy.Behaviour.AWAY);
        Thread.sleep(Cluster.MAX_POLL_INTERVAL.toMillis() + PAST_A_TIMEOUT_MILLIS);
        cluster.behave(Proxy.Behaviour.FAITHFUL);
    }

    void refuseBulks(int status) {
        strike(call -> call.isBulk() ? refusal(status) : call.forward());
    }

    void limitRequestSize() {
        strike(call -> call.body().length > REQUEST_LIMIT_BYTES ? refusal(413) : call.forward());
    }

    /** Some bulks succeed on the next host, and some fail on both and are tried again. */
    void loseReplies() {
        Random dice = new Random(random.nextLong());
        strike(call -> {
            Proxy.Reply reply = call.forward();
            if (call.isBulk() && dice.nextBoolean()) {
                strikes.incrementAndGet();
                throw new IOException("The reply is lost");
            }
            return reply;
        });
    }

    void failItems() {
        Random dice = new Random(random.nextLong());
        Proxy.Behaviour failures = new ItemFailures(document -> switch (dice.nextInt(20)) {
            case 0 -> 400;
            case 1 -> 429;
            default -> ItemFailures.PASS;
        });
        strike(call -> {
            strikes.addAndGet(call.isBulk() ? 1 : 0);
            return failures.answer(call);
        });
    }

    void blockIndexes() throws IOException {
        writingMember();
        cluster.setOnIndexes(cluster.organizations, Cluster.WRITE_BLOCK, "true");
        strike(call -> {
            Proxy.Reply reply = call.forward();
            strikes.addAndGet(new String(reply.body(), UTF_8).contains("cluster_block_exception") ? 1 : 0);
            return reply;
        });
        cluster.setOnIndexes(cluster.organizations, Cluster.WRITE_BLOCK, null);
    }

    /** All organizations but one are blocked, with logs waiting. That one's logs must still be indexed. */
    void blockOrganizations() throws IOException {
        List<Organization> blocked = new ArrayList<>(cluster.organizations);
        Organization healthy = blocked.remove(random.nextInt(blocked.size()));
        cluster.setOnIndexes(blocked, Cluster.WRITE_BLOCK, "true");
        for (int round = 0; round < Cluster.PARTITIONS; round++) {
            blocked.forEach(organization -> load.sendNow(organization, NumberedLogs.SMALL, FEW_LOGS));
            cluster.awaitIndexed(healthy, load.sendNow(healthy, NumberedLogs.SMALL, FEW_LOGS));
        }
        cluster.setOnIndexes(blocked, Cluster.WRITE_BLOCK, null);
    }

    void readHeavily() throws Exception {
        cluster.awaitReady();
        readers.burst(anyOf(cluster.members));
    }

    /** Organizations without Flex must go on being indexed. */
    void databaseAway() throws Exception {
        cluster.awaitReady();
        cluster.postgres.crash();
        Api admin = cluster.members.get(0).process().api().admin();
        Patience.until(
                "health reports the database",
                () -> !admin.get("/healthcheck").json().at("/database/healthy").asBoolean(true));
        Patience.untilGrown("the intake works without the database", () -> load.replies(202), STRIKES);
        List<String> withoutFlex = cluster.organizations.stream()
                .filter(organization -> !organization.rules().usesFlex)
                .map(Organization::id)
                .toList();
        strike(call -> {
            String body = call.isBulk() ? new String(call.body(), UTF_8) : "";
            strikes.addAndGet(withoutFlex.stream().anyMatch(body::contains) ? 1 : 0);
            return call.forward();
        });
        cluster.postgres.start();
    }

    /** What a deleted topic still held is gone with it, so the topics are read to their end first. */
    void deleteTopics() throws Exception {
        List<String> topics = List.of(cluster.organizations.get(0).intakeTopic(), Cluster.OUTSIDE_TOPIC);
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", cluster.kafka.address()));
                AutoCloseable quiet = load.pause()) {
            cluster.drain();
            Set<Uuid> deleted = idsOf(topics, admin);
            admin.deleteTopics(topics).all().get();
            Patience.until("the topics are created again", () -> {
                try {
                    // The broker hears of the deletion after its caller does, and takes records until then.
                    return Collections.disjoint(idsOf(topics, admin), deleted);
                } catch (ExecutionException missing) {
                    return false;
                }
            });
        }
    }

    private static Set<Uuid> idsOf(List<String> topics, Admin admin) throws ExecutionException, InterruptedException {
        return admin.describeTopics(topics).allTopicNames().get().values().stream()
                .map(TopicDescription::topicId)
                .collect(Collectors.toSet());
    }

    private void strike(Proxy.Behaviour behaviour) {
        cluster.behave(behaviour);
        Patience.untilGrown("the fault strikes", strikes::get, STRIKES);
        cluster.behave(Proxy.Behaviour.FAITHFUL);
    }

    private Proxy.Reply refusal(int status) {
        strikes.incrementAndGet();
        return new Proxy.Reply(status, "{\"error\":\"injected\"}".getBytes(UTF_8));
    }

    /** Waits until every organization has had new logs accepted and indexed. */
    private void requireIndexing() {
        Map<Organization, Integer> sent = new LinkedHashMap<>();
        cluster.organizations.forEach(each -> sent.put(each, load.sendNow(each, NumberedLogs.SMALL, FEW_LOGS)));
        sent.forEach(cluster::awaitIndexed);
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private ServerProcess writingNode() throws InterruptedException {
        ServerProcess node = writingMember().process();
        Thread.sleep(random.nextInt(LONGEST_DELAY_MILLIS));
        return node;
    }

    /** The next node to send a bulk, which therefore has logs that are written and not committed. */
    private Member writingMember() {
        List<Long> before =
                cluster.members.stream().map(member -> member.bulks()).toList();
        Patience.untilGrown("a node writes", cluster::bulks, 1);
        return cluster.members.stream()
                .filter(member -> member.bulks() > before.get(cluster.members.indexOf(member)))
                .findFirst()
                .orElseThrow();
    }
}
