package dev.millrace.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.server.faults.NumberedLogs.Kind;
import dev.millrace.server.testing.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** The faults that strike the Flex tier. */
final class FlexFaults {
    private static final String FRESH = "/_fresh/";
    private static final int REFUSALS = 6;
    private static final int FEW_LOGS = 25;
    /** Their logs for the second index fit on one page. */
    private static final int BLOCKS_OF_A_PAST_DAY = 40;

    /** Within the week for which usage is kept. In a later round, the same day moves once more, with new logs. */
    private static final int PAST_DAYS = 3;

    private static final long SEARCH_PAUSE_MILLIS = 100;

    private final Cluster cluster;
    private final Load load;
    private final Organization organization;

    FlexFaults(Cluster cluster, Load load) {
        this.cluster = cluster;
        this.load = load;
        this.organization = cluster.organizations.get(Cluster.FIRST_WITH_FLEX);
    }

    void killWhileWriting() throws Exception {
        killUploader(key -> key.contains(FRESH), this::sendSome);
    }

    void killWhileMerging() throws Exception {
        killUploader(key -> !key.contains(FRESH), () -> {
            sendSome();
            cluster.flex.ageFreshFiles();
        });
    }

    /** Kills the node that moves a past day. Until another has moved and dropped it, each search must find its logs once. */
    void killWhileMoving() throws Exception {
        long receivedAt =
                System.currentTimeMillis() - Duration.ofDays(PAST_DAYS).toMillis();
        String day = StoredDay.dayOf(receivedAt).toString();
        keepSecondIndexFor(Rules.STANDARD_DAYS);
        List<Integer> numbers = load.produceAt(receivedAt, organization, Kind.SECOND_INDEX, BLOCKS_OF_A_PAST_DAY);
        try (AutoCloseable quiet = load.pause()) {
            cluster.drain();
        }
        cluster.awaitReady();
        Patience.until("the past day's logs can be found", () -> {
            cluster.indexes.request("POST", "/millrace-" + organization.id() + "-*/_refresh", null);
            return finds(numbers, receivedAt, null);
        });
        AtomicLong searches = new AtomicLong();
        try (Repeating searching = new Repeating(() -> {
            searches.addAndGet(requireEachOnce(numbers, receivedAt) ? 1 : 0);
            return SEARCH_PAUSE_MILLIS;
        })) {
            killUploader(key -> key.contains(day), () -> keepSecondIndexFor(1));
            Patience.until("another node moves the day", () -> finds(numbers, receivedAt, "flex"));
            Patience.untilGrown("the day is searched in both tiers", searches::get, 2);
            cluster.flex.ageMoves();
            Patience.until("the day is dropped", () -> cluster.flex.movedDays().isEmpty());
            Patience.untilGrown("the day is searched in its files", searches::get, 2);
        }
        System.out.println("searches during a move, each of which found every log once: " + searches);
    }

    /** Logs for Flex must wait in Kafka, and those of an organization without Flex must go on. */
    void bucketAway() {
        AtomicLong refused = new AtomicLong();
        guardAll(request -> {
            refused.incrementAndGet();
            throw new IOException("Away");
        });
        Patience.until("the bucket is missed", () -> {
            sendSome();
            return refused.get() >= REFUSALS;
        });
        Organization other = cluster.organizations.get(0);
        cluster.awaitIndexed(other, load.sendNow(other, NumberedLogs.SMALL, FEW_LOGS));
        guardAll(BucketRelay.Gate.OPEN);
    }

    /** Kills the next node to upload such a file, which it has staged by then. The cause is repeated until one does. */
    private void killUploader(Predicate<String> isWanted, Runnable cause) throws Exception {
        CompletableFuture<Member> uploader = new CompletableFuture<>();
        CountDownLatch killed = new CountDownLatch(1);
        for (Member member : cluster.members) {
            member.bucket().guard(request -> {
                if (request.startsWith("PUT ") && isWanted.test(request) && uploader.complete(member)) {
                    killed.await();
                }
            });
        }
        Patience.until("a node uploads the file", () -> {
            if (!uploader.isDone()) {
                cause.run();
            }
            return uploader.isDone();
        });
        uploader.join().process().kill();
        killed.countDown();
        guardAll(BucketRelay.Gate.OPEN);
        cluster.flex.endLeases();
        uploader.join().process().start();
    }

    private void guardAll(BucketRelay.Gate gate) {
        cluster.members.forEach(member -> member.bucket().guard(gate));
    }

    private void sendSome() {
        load.sendNow(organization, NumberedLogs.SMALL, FEW_LOGS);
    }

    private void keepSecondIndexFor(int standardDays) {
        Patience.until(
                "the index changes",
                () -> cluster.members.stream().anyMatch(member -> {
                    try {
                        return organization.rules().keepSecondIndexFor(standardDays, organization.on(member));
                    } catch (UncheckedIOException nodeIsAway) {
                        return false;
                    }
                }));
    }

    private boolean finds(List<Integer> numbers, long receivedAt, String tier) {
        return cluster.members.stream().anyMatch(member -> numbers.equals(search(member, receivedAt, tier)));
    }

    /** Returns whether any node answered. */
    private boolean requireEachOnce(List<Integer> numbers, long receivedAt) {
        boolean answered = false;
        for (Member member : cluster.members) {
            List<Integer> found = search(member, receivedAt, null);
            if (found != null) {
                assertThat(found).as("the logs of a day that is moving").isEqualTo(numbers);
                answered = true;
            }
        }
        return answered;
    }

    /** The numbers of the logs of one millisecond in ascending order, or null if the node gives no whole answer. */
    private List<Integer> search(Member member, long time, String tier) {
        ObjectNode request = Api.JSON.createObjectNode();
        request.putObject("page").put("limit", 1000);
        request.putObject("filter")
                .put("from", Long.toString(time))
                .put("to", Long.toString(time + 1))
                .put("storage_tier", tier);
        try {
            Api.Reply reply = organization.on(member).post("/api/v2/logs/events/search", request);
            if (reply.status() != 200 || reply.json().at("/meta/page/after").isTextual()) {
                return null;
            }
            return reply.json()
                    .path("data")
                    .valueStream()
                    .map(log -> numberOf(log.path("attributes")))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException nodeIsAway) {
            return null;
        }
    }

    private static int numberOf(JsonNode log) {
        return NumberedLogs.numberOf(
                log.path("host").asText(), log.path("service").asText());
    }
}
