package dev.millrace.server.routing.userflows;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.millrace.dates.IsoDates;
import dev.millrace.logs.Branches;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.routing.FlowNode;
import dev.millrace.server.platform.counters.CounterStore;
import dev.millrace.server.platform.counters.CounterTable;
import dev.millrace.server.platform.counters.LogCounter;
import dev.millrace.server.platform.counters.Tallies;
import dev.millrace.server.platform.database.AsJson;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.userflows.Flows;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import java.time.Clock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts, once a batch is stored, what each node of each flow has seen, and keeps its latest error. */
public record FlowCounts(CounterStore store, Clock clock) implements LogCounter<FlowCounts.Key, FlowCounts.Tally> {
    private static final CounterTable<Key, Tally> TABLE =
            new CounterTable<>("flow_counts", Key.class, Tally.class, Tally::plus);

    /** In place of a node's id. */
    private static final String WHOLE_FLOW = "";

    /** @param nodeId of a node in the flow's graph */
    public record Key(String flowId, String nodeId) {}

    public record Tally(
            long reached,
            long stopped,
            long dropped,
            long errors,
            @AsJson String lastError,
            long failedAt) {
        static final Tally NONE = new Tally(0, 0, 0, 0, "", 0);

        Tally plus(Tally other) {
            Tally later = other.failedAt >= failedAt ? other : this;
            return new Tally(
                    reached + other.reached,
                    stopped + other.stopped,
                    dropped + other.dropped,
                    errors + other.errors,
                    later.lastError,
                    later.failedAt);
        }
    }

    /** Something that went wrong, at a node. */
    public record Failure(String node, String message, String time) {}

    /**
     * @param stopped how many did not meet this condition
     * @param dropped how many of those reached no end by another branch
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record NodeStatus(
            long reached,
            long stopped,
            long dropped,
            long errors,
            @JsonProperty("last_error") @Nullable Failure lastError) {}

    /** A flow's counts since it was created, on all nodes of the service together. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Status(
            long received,
            long dropped,
            long errors,
            @JsonProperty("last_error") @Nullable Failure lastError,
            Map<String, NodeStatus> nodes) {}

    public void forgetDeleted(RuleBook rules) {
        store.retain(TABLE, organization -> {
            Flows flows = rules.latest(organization).get(Flows.SETTING);
            return key -> flows.flow(key.flowId()).isPresent();
        });
    }

    @Override
    public CounterTable<Key, Tally> table() {
        return TABLE;
    }

    @Override
    public Map<Key, Tally> count(List<Outcome> logs) {
        Map<Key, Tally> tallies = new HashMap<>();
        Map<Branches.Passage, int[]> passages = new HashMap<>();
        Branches.Passage previous = null;
        int[] count = new int[1];
        for (Outcome log : logs) {
            Branches branches = log.branches();
            for (int i = 0; i < branches.passages().size(); i++) {
                // Neighbours mostly take the same way, and comparing is cheaper than hashing.
                Branches.Passage passage = branches.passages().get(i);
                if (!passage.equals(previous)) {
                    count = passages.computeIfAbsent(passage, first -> new int[1]);
                    previous = passage;
                }
                count[0]++;
            }
            for (int i = 0; i < branches.faults().size(); i++) {
                Branches.Fault fault = branches.faults().get(i);
                tallies.merge(new Key(fault.flow(), fault.node()), error(fault.message()), Tally::plus);
            }
        }
        passages.forEach((passage, passed) -> add(tallies, passage, passed[0]));
        return tallies;
    }

    /** Records an error at a node. Whoever may list the flow sees the message, so it must quote no log. */
    public void failed(String organization, String flow, String node, String message) {
        store.addLater(organization, new Tallies().add(TABLE, Map.of(new Key(flow, node), error(message))));
    }

    /** The status of each of an organization's flows, as it was saved a moment ago. */
    public Function<FlowDefinition, Status> of(String organization) {
        Map<Key, Tally> tallies = store.read(TABLE, organization, "TRUE");
        return flow -> {
            Function<String, Tally> at = node -> tallies.getOrDefault(new Key(flow.id(), node), Tally.NONE);
            Map<String, NodeStatus> nodes = new LinkedHashMap<>();
            for (FlowNode node : flow.nodes()) {
                Tally tally = at.apply(node.id());
                Failure failure = tally.errors() == 0
                        ? null
                        : new Failure(node.id(), tally.lastError(), IsoDates.format(tally.failedAt()));
                nodes.put(
                        node.id(),
                        new NodeStatus(tally.reached(), tally.stopped(), tally.dropped(), tally.errors(), failure));
            }
            Tally whole = at.apply(WHOLE_FLOW);
            return new Status(
                    whole.reached(),
                    whole.dropped(),
                    nodes.values().stream().mapToLong(NodeStatus::errors).sum(),
                    nodes.values().stream()
                            .flatMap(node -> Stream.ofNullable(node.lastError()))
                            .max(Comparator.comparing(Failure::time))
                            .orElse(null),
                    nodes);
        };
    }

    private Tally error(String message) {
        return new Tally(0, 0, 0, 1, message, clock.millis());
    }

    private void add(Map<Key, Tally> tallies, Branches.Passage passage, long logs) {
        long dropped = passage.dropped() ? logs : 0;
        tallies.merge(new Key(passage.flow(), WHOLE_FLOW), new Tally(logs, 0, dropped, 0, "", 0), Tally::plus);
        for (long left = passage.reached(); left != 0; left &= left - 1) {
            int at = Long.numberOfTrailingZeros(left);
            long stopped = passage.stopped() >>> at & 1;
            tallies.merge(
                    new Key(passage.flow(), passage.nodes().get(at)),
                    new Tally(logs, stopped * logs, stopped * dropped, 0, "", 0),
                    Tally::plus);
        }
    }
}
