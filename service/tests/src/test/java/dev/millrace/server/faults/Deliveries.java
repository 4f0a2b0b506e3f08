package dev.millrace.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.indexing.ShardSettings;
import dev.millrace.connectors.opensearch.logs.ClusterSearch;
import dev.millrace.connectors.opensearch.rejects.ClusterRejects;
import dev.millrace.connectors.opensearch.store.OpenSearchStore;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.Branches;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Reject;
import dev.millrace.logs.RejectReason;
import dev.millrace.logs.Settled;
import dev.millrace.logs.StreamType;
import dev.millrace.logs.store.LogSearch;
import dev.millrace.logs.store.RejectSearch;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.query.Query;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Claim;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Batches of a new organization, handed straight to the indexer. A log is one word, which is also its id. */
final class Deliveries {
    private static final long NOW = 1_800_000_000_000L;

    final String organization = UUID.randomUUID().toString().substring(0, 8);
    final List<Settled> settled = new ArrayList<>();
    private final OpenSearch cluster;
    private final Set<String> setUpSteps = new HashSet<>();

    Deliveries(OpenSearch cluster) {
        this.cluster = cluster;
    }

    static Outcome indexed(String word, long rulesVersion) {
        Event event = new Event(NOW, new Tree());
        event.setMessage(word);
        return Outcome.indexed(
                received(word),
                () -> rulesVersion,
                new Outcome.Document(event, "main", new EventLimits(Limits.DEFAULTS), FacetFields.NONE),
                null);
    }

    /** In main, and with a copy that a flow has changed to {@code copy} in another index. */
    static Outcome copied(String word, long rulesVersion) {
        Outcome.Document copy = new Outcome.Document(
                indexed("copy", 1).event(),
                "other",
                new EventLimits(Limits.DEFAULTS),
                FacetFields.NONE,
                new Outcome.Routing(StreamType.LOGS, true, true, "flow", "out"));
        return indexed(word, rulesVersion)
                .with(new Branches(List.of(copy), List.of(), List.of(), List.of(), List.of()));
    }

    static Outcome rejected(String word, long rulesVersion) {
        return Outcome.rejected(
                Reject.of(received(word), RejectReason.DATE_TOO_OLD, "", rulesVersion), () -> rulesVersion, "main");
    }

    Sink.Delivery first(Outcome... outcomes) throws IOException {
        return prepare(new Batch<>(organization, List.of(outcomes), false));
    }

    Sink.Delivery again(Outcome... outcomes) throws IOException {
        return prepare(new Batch<>(organization, List.of(outcomes), true));
    }

    /** As the built-in flow delivers. Each earlier writer stands for one takeover. */
    Sink.Delivery claimed(String writer, List<String> earlierWriters, Outcome... outcomes) throws IOException {
        Claim claim = new HeldClaim(writer, earlierWriters, earlierWriters.size(), false, null, 0, setUpSteps);
        return prepare(new Batch<>(organization, List.of(outcomes), !earlierWriters.isEmpty(), false, claim));
    }

    List<String> search(String query) throws IOException {
        refresh();
        LogSearch.Request request =
                new LogSearch.Request(organization, List.of("*"), Query.parse(query), 0, 2 * NOW, true, 100, null);
        List<String> ids = new ArrayList<>();
        new ClusterSearch(cluster).search(request, log -> ids.add(log.id()));
        return ids;
    }

    /** Each as its id and its reason. */
    List<String> rejects() throws IOException {
        refresh();
        RejectSearch.Selection all = new ClusterRejects.Selection(organization, List.of(), List.of());
        return new ClusterRejects(cluster)
                .page(all, 100, null).rejects().stream()
                        .map(reject ->
                                reject.original().id() + " " + reject.reason().label())
                        .toList();
    }

    private void refresh() throws IOException {
        cluster.request("POST", "/millrace-" + organization + "-*/_refresh", null);
    }

    private Sink.Delivery prepare(Batch<Outcome> batch) throws IOException {
        return new OpenSearchStore(cluster, new ShardSettings(1, null))
                .sink(done -> settled.addAll(done.items()))
                .prepare(batch);
    }

    private static Received received(String word) {
        byte[] bytes = word.getBytes(UTF_8);
        return new Received(word, new RawLog(bytes, 0, bytes.length, RawLog.Shipper.UNKNOWN, NOW));
    }
}
