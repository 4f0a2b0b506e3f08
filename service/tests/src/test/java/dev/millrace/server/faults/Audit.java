package dev.millrace.server.faults;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The totals over all organizations: what was acknowledged, what is stored, and what the service has counted. */
final class Audit {
    private static final int EXAMPLES = 12;
    private static final Duration COUNTS_SETTLE_WITHIN = Duration.ofSeconds(30);
    private static final long COUNTS_POLL_MILLIS = 500;

    private final List<StoredLogs> stored = new ArrayList<>();
    private final long acknowledged;
    private final long operations;
    private final List<Miscount> miscounts;

    /** @param member a node that is running, in a cluster that has nothing left to read */
    Audit(Cluster cluster, Member member) throws IOException, InterruptedException {
        cluster.awaitReplicas();
        cluster.indexes.request("POST", "/_refresh", null);
        for (Organization organization : cluster.organizations) {
            stored.add(new StoredLogs(cluster.indexes, cluster.flex, organization));
        }
        acknowledged = cluster.acknowledged();
        operations = cluster.operations();
        miscounts = settledMiscounts(member);
    }

    boolean isEachKeptOnce() {
        return stored.stream()
                .allMatch(logs -> logs.lost.isEmpty() && logs.duplicated.isEmpty() && logs.misplaced.isEmpty());
    }

    boolean isCountedRight() {
        return miscounts.isEmpty();
    }

    @Override
    public String toString() {
        long kept = sum(logs -> logs.kept);
        return String.join(
                "\n",
                "acknowledged: " + acknowledged,
                "kept without an acknowledgement: " + (kept - acknowledged),
                "indexed: " + merged(logs -> logs.byIndex),
                "of those, in Flex files: " + sum(logs -> logs.inFlex),
                "excluded: " + sum(logs -> logs.excluded),
                "rejected: " + merged(logs -> logs.rejectsByReason),
                String.format(Locale.ROOT, "operations per log: %.3f", (double) operations / kept),
                "lost: " + describe(logs -> logs.lost),
                "duplicated: " + describe(logs -> logs.duplicated),
                "in the wrong place or with the wrong reason: " + describe(logs -> logs.misplaced),
                "miscounted: "
                        + miscounts.stream().mapToLong(Miscount::difference).sum() + examples(miscounts));
    }

    /** Counts may reach the API a moment after their offsets are committed. */
    private List<Miscount> settledMiscounts(Member member) throws InterruptedException {
        long deadline = System.nanoTime() + COUNTS_SETTLE_WITHIN.toNanos();
        while (true) {
            List<Miscount> found = stored.stream()
                    .flatMap(logs -> Miscount.find(logs, member).stream())
                    .toList();
            if (found.isEmpty() || System.nanoTime() > deadline) {
                return found;
            }
            Thread.sleep(COUNTS_POLL_MILLIS);
        }
    }

    private long sum(ToLongFunction<StoredLogs> figure) {
        return stored.stream().mapToLong(figure).sum();
    }

    private Map<String, Long> merged(Function<StoredLogs, Map<String, Long>> figures) {
        Map<String, Long> totals = new TreeMap<>();
        stored.forEach(logs -> figures.apply(logs).forEach((key, count) -> totals.merge(key, count, Long::sum)));
        return totals;
    }

    private String describe(Function<StoredLogs, BitSet> numbers) {
        List<String> first = stored.stream()
                .flatMap(logs -> numbers.apply(logs).stream()
                        .limit(EXAMPLES)
                        .mapToObj(number -> logs.organization.id() + " " + number))
                .toList();
        return sum(logs -> numbers.apply(logs).cardinality()) + examples(first);
    }

    private static String examples(List<?> all) {
        return all.isEmpty() ? "" : ", such as " + all.subList(0, Math.min(EXAMPLES, all.size()));
    }
}
