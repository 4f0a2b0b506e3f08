package dev.millrace.connectors.opensearch.store;

import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchVersion;
import dev.millrace.connectors.opensearch.indexing.DailyIndexes;
import dev.millrace.connectors.opensearch.indexing.LogIndexer;
import dev.millrace.connectors.opensearch.indexing.ShardCounter;
import dev.millrace.connectors.opensearch.indexing.ShardSettings;
import dev.millrace.connectors.opensearch.logs.ClusterAggregator;
import dev.millrace.connectors.opensearch.logs.ClusterLogsById;
import dev.millrace.connectors.opensearch.logs.ClusterScheduledRows;
import dev.millrace.connectors.opensearch.logs.ClusterSearch;
import dev.millrace.connectors.opensearch.logs.PointInTime;
import dev.millrace.connectors.opensearch.logs.SealedDays;
import dev.millrace.connectors.opensearch.rejects.ClusterRejects;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.logs.store.Aggregation;
import dev.millrace.logs.store.LogsById;
import dev.millrace.logs.store.RejectSearch;
import dev.millrace.logs.store.ScheduledRows;
import dev.millrace.logs.store.ShardCensus;
import dev.millrace.logs.store.Snapshot;
import dev.millrace.logs.store.StandardStore;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.rules.limits.Limits;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.opensearch.client.opensearch.indices.RefreshResponse;

/** Keeps logs in OpenSearch, in an index for each organization, stream and day. */
public final class OpenSearchStore implements StandardStore {
    private final OpenSearch cluster;
    private final ShardSettings shards;
    private final DailyIndexes indexes;
    private final AtomicBoolean versionChecked = new AtomicBoolean();

    public OpenSearchStore(OpenSearch cluster, ShardSettings shards) {
        this(cluster, shards, new DailyIndexes(cluster, shards));
    }

    private OpenSearchStore(OpenSearch cluster, ShardSettings shards, DailyIndexes indexes) {
        this.cluster = cluster;
        this.shards = shards;
        this.indexes = indexes;
    }

    @Override
    public String name() {
        return "OpenSearch";
    }

    @Override
    public void check() throws IOException {
        // After an outage it may be another cluster, so a failure has the version checked again.
        boolean known = versionChecked.getAndSet(false);
        cluster.request("GET", "/_cluster/health?filter_path=status", null);
        if (!known) {
            OpenSearchVersion.require(cluster);
        }
        versionChecked.set(true);
    }

    @Override
    public Sink<Outcome> sink(Consumer<Batch<Settled>> onSettled, Predicate<Outcome.Document> elsewhere) {
        return new LogIndexer(cluster, indexes, onSettled, elsewhere);
    }

    @Override
    public void refresh(String organization) throws IOException {
        List<String> all = IndexNames.allPatterns(organization);
        RefreshResponse reply = cluster.client().indices().refresh(request -> request.index(all));
        if (reply.shards().failed() > 0) {
            throw new IOException("Some shards could not be refreshed");
        }
    }

    @Override
    public StandardStore forReader(ReadMemory memory) {
        return new OpenSearchStore(cluster.forReader(memory), shards, indexes);
    }

    @Override
    public PageEnd search(Request request, Receiver receiver) throws IOException {
        return new ClusterSearch(cluster).search(request, receiver);
    }

    @Override
    public Aggregation.Result aggregate(Request search, Aggregation aggregation, FacetFields facets, Limits limits)
            throws IOException {
        return new ClusterAggregator(cluster).aggregate(search, aggregation, facets, limits);
    }

    @Override
    public Snapshot snapshot(Snapshot.Request request) throws IOException {
        return new PointInTime(cluster, request);
    }

    @Override
    public LogsById byId(String organization) {
        return new ClusterLogsById(cluster, organization);
    }

    @Override
    public RejectSearch rejects() {
        return new ClusterRejects(cluster);
    }

    @Override
    public ScheduledRows scheduledRows(String organization) {
        return new ClusterScheduledRows(cluster, organization);
    }

    @Override
    public List<StoredDay> days(String organization) throws IOException {
        return indexes.matching(IndexNames.allPatterns(organization));
    }

    @Override
    public List<StoredDay> undeclaredDays(String organization) throws IOException {
        return indexes.matching(List.of(IndexNames.undeclaredPattern(organization)));
    }

    @Override
    public void drop(StoredDay day) throws IOException {
        cluster.client().indices().delete(request -> request.index(day.name()).ignoreUnavailable(true));
    }

    @Override
    public String seal(StoredDay day) throws IOException {
        return new SealedDays(cluster).seal(day);
    }

    @Override
    public void unseal(StoredDay day) throws IOException {
        new SealedDays(cluster).unseal(day);
    }

    @Override
    public void export(StoredDay day, Exporter exporter) throws IOException {
        new SealedDays(cluster).export(day, exporter);
    }

    @Override
    public void dropSealed(StoredDay day, String seal) throws IOException {
        if (new SealedDays(cluster).isStill(day, seal)) {
            drop(day);
        }
    }

    public ShardCensus countShards() throws IOException {
        return ShardCounter.take(cluster, shards);
    }
}
