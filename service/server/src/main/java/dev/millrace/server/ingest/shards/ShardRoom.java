package dev.millrace.server.ingest.shards;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.store.ShardCensus;
import dev.millrace.server.ingest.indexing.StreamCatalog;
import dev.millrace.server.ingest.shards.ShardPlan.Definitions;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.RuleDocument;
import dev.millrace.server.rules.indexes.Indexes;
import dev.millrace.server.rules.indexes.StreamRetention;
import dev.millrace.server.rules.userflows.Flows;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the shards that all organizations will need within OpenSearch's limit, at which no new day's index could be
 * made. It decides by a census taken in the background, and refuses nothing while OpenSearch does not answer.
 */
public final class ShardRoom implements StreamCatalog.Room {
    private static final Duration TRUSTED = Duration.ofSeconds(30);
    private static final String REMEDY =
            "Shorten retentions, delete indexes, add data nodes or raise cluster.max_shards_per_node";

    /** @param planned the open shards once every retention is reached, with those of the cluster's other users */
    record Forecast(long open, long planned, long limit, Map<String, Long> byOrganization) {
        private static final double WARNING_SHARE = 0.8;

        Optional<String> warning() {
            if (Math.max(open, planned) < WARNING_SHARE * limit) {
                return Optional.empty();
            }
            return Optional.of("OpenSearch allows " + limit + " shards. It has " + open + ", and will have " + planned
                    + " once every retention is reached. At the limit, indexing stops. " + REMEDY);
        }
    }

    private record NewStream(String organization, StreamId stream) {}

    private record VersionedPlan(long rulesVersion, ShardPlan plan) {}

    private final RuleBook rules;
    private final boolean hasFlex;
    private final Map<String, VersionedPlan> plans = new HashMap<>();

    /** New streams are counted from here until the next census is sure to include them. */
    private final Cache<NewStream, Boolean> admitted =
            Caffeine.newBuilder().expireAfterWrite(TRUSTED).build();

    private @Nullable ShardCensus latest;
    private long takenAt;

    /** @param hasFlex whether days can leave OpenSearch for the Flex tier */
    public ShardRoom(RuleBook rules, boolean hasFlex) {
        this.hasFlex = hasFlex;
        this.rules = rules;
    }

    public Optional<String> warning() {
        return forecast().flatMap(Forecast::warning);
    }

    /** @throws ApiException if the default index and the rejects of one more organization cannot fit */
    public synchronized void requireRoomForOrganization() {
        ShardCensus census = census();
        if (census != null) {
            long added = plan(census, "", Definitions.in(RuleDocument.EMPTY)).shards();
            shortage(census, "A new organization", added).ifPresent(ShardRoom::refuse);
        }
    }

    @Override
    public synchronized Optional<String> admit(String organization, StreamId stream) {
        ShardCensus census = census();
        ActiveRules active = rules.all().get(organization);
        if (census == null
                || active == null
                || plan(census, organization, active).has(stream)) {
            return Optional.empty();
        }
        long added = plan(census, organization, active).addedBy(stream);
        Optional<String> refusal = shortage(census, "The log's new stream", added);
        if (refusal.isEmpty()) {
            admitted.put(new NewStream(organization, stream), true);
            plans.remove(organization);
        }
        return refusal;
    }

    /** The shards now and once every retention is reached. It is empty while OpenSearch does not answer. */
    synchronized Optional<Forecast> forecast() {
        return Optional.ofNullable(census()).map(this::forecast);
    }

    /** The definitions are compiled outside the lock, which indexing may be waiting for. */
    public void requireRoomFor(String organization, ActiveRules before, RuleDocument next) {
        if (Definitions.differ(before.document(), next)) {
            requireRoomFor(organization, Definitions.in(before), Definitions.in(next));
        }
    }

    private synchronized void requireRoomFor(String organization, Definitions before, Definitions after) {
        ShardCensus census = census();
        if (census != null) {
            long added = plan(census, organization, after).shards()
                    - plan(census, organization, before).shards();
            shortage(census, "This change", added).ifPresent(ShardRoom::refuse);
        }
    }

    /** Call it every few seconds. */
    public void update(IOSupplier<ShardCensus> counter) throws IOException {
        ShardCensus taken = null;
        try {
            taken = counter.get();
        } finally {
            replace(taken);
        }
    }

    private synchronized void replace(@Nullable ShardCensus census) {
        latest = census;
        takenAt = System.nanoTime();
        plans.clear();
    }

    private @Nullable ShardCensus census() {
        return System.nanoTime() - takenAt < TRUSTED.toNanos() ? latest : null;
    }

    /** A limit that is only assumed refuses nothing, since the operator may have raised it. */
    private Optional<String> shortage(ShardCensus census, String subject, long added) {
        if (added <= 0 || !census.limitIsKnown()) {
            return Optional.empty();
        }
        long free = Math.max(0, census.limit() - forecast(census).planned());
        return added <= free
                ? Optional.empty()
                : Optional.of(subject + " needs " + added + " more shards in OpenSearch, which has room for " + free
                        + ". " + REMEDY);
    }

    private Forecast forecast(ShardCensus census) {
        long planned = census.open();
        Map<String, Long> byOrganization = new HashMap<>();
        // An organization that is left out counts with the shards that it has.
        Map<String, ActiveRules> usable = rules.allThatCompile(Indexes.SETTING, StreamRetention.SETTING, Flows.SETTING);
        for (Map.Entry<String, ActiveRules> each : usable.entrySet()) {
            long own = plan(census, each.getKey(), each.getValue()).shards();
            byOrganization.put(each.getKey(), own);
            planned += own - census.shardsOf(each.getKey());
        }
        return new Forecast(census.open(), planned, census.limit(), byOrganization);
    }

    private ShardPlan plan(ShardCensus census, String organization, ActiveRules active) {
        VersionedPlan known = plans.get(organization);
        if (known == null || known.rulesVersion() != active.number()) {
            known = new VersionedPlan(active.number(), plan(census, organization, Definitions.in(active)));
            plans.put(organization, known);
        }
        return known.plan();
    }

    private ShardPlan plan(ShardCensus census, String organization, Definitions definitions) {
        Set<StreamId> newStreams = admitted.asMap().keySet().stream()
                .filter(each -> each.organization().equals(organization))
                .map(NewStream::stream)
                .collect(Collectors.toSet());
        return new ShardPlan(
                definitions, census.daysOf(organization).keySet(), newStreams, census.shardsPerDay(), hasFlex);
    }

    private static void refuse(String reason) {
        throw ApiException.badRequest(reason);
    }
}
