package dev.millrace.flowfiles.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchException;
import dev.millrace.flowfiles.opensearch.Write.Destination;
import java.io.IOException;
import java.time.Clock;
import java.util.Optional;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sets up what a sink writes to. Every step may be repeated, also by several threads and nodes at once. */
final class IndexSetUp {
    private static final Logger LOG = LoggerFactory.getLogger(IndexSetUp.class);
    private static final int REMEMBERED = 10_000;
    private static final String ROLLOVER_ALIAS = "plugins.index_state_management.rollover_alias";

    /** What is known of one destination. */
    private static final class State {
        volatile boolean ready;
        volatile boolean missing;
        volatile boolean dataStream;
        volatile @Nullable Rollover rollover;
    }

    private final OpenSearch cluster;
    private final SetUpOptions.Loaded options;
    private final TargetIndexes destinations;
    private final @Nullable Policy policy;
    private final Clock clock;
    private final LoadingCache<String, State> states =
            Caffeine.newBuilder().maximumSize(REMEMBERED).build(name -> new State());

    IndexSetUp(OpenSearch cluster, SetUpOptions.Loaded options, TargetIndexes destinations, Clock clock) {
        this.cluster = cluster;
        this.options = options;
        this.destinations = destinations;
        this.clock = clock;
        IndexType type = destinations.type();
        policy = options.serverless() ? null : type == IndexType.CUSTOM ? options.policy() : Policy.builtIn(type);
    }

    /** Whether each destination is an alias over numbered indexes. */
    boolean rollOver() {
        return policy != null && !policy.definition().findPath("rollover").isMissingNode();
    }

    void setUp(Destination destination) throws IOException {
        State state = states.get(destination.name());
        if (state.ready || destination.type() == IndexType.MANAGEMENT_DISABLED) {
            return;
        }
        String name = destination.name();
        // One template serves all names, unless its pattern would then cover other people's indexes too.
        String family = rollOver() || destinations.pattern().startsWith("*") ? name : destinations.pattern();
        String pattern = rollOver() ? name + "-*" : family;
        boolean managedByCluster = policy != null && policy.install(cluster, pattern);
        IndexTemplate template = template(destination.type(), managedByCluster && rollOver());
        if (template != null) {
            options.settings().properties().forEach(setting -> template.set(setting.getKey(), setting.getValue()));
            if (managedByCluster && rollOver()) {
                template.set(ROLLOVER_ALIAS, TextNode.valueOf(name));
            }
            template.install(cluster, family.replaceAll("-?\\*", "") + "-index-template", pattern);
        }
        if (rollOver()) {
            createAlias(name, managedByCluster);
        } else if (state.missing) {
            unlessItExists(() -> cluster.request("PUT", "/" + IndexName.encoded(name), null));
        }
        if (policy != null && !managedByCluster) {
            state.rollover = standInForPlugin(policy, name);
        }
        state.missing = false;
        state.ready = true;
    }

    void written(Destination destination) {
        Rollover rollover = states.get(destination.name()).rollover;
        if (rollover != null) {
            rollover.checkIfDue(clock.millis());
        }
    }

    /** The index was deleted, or the cluster does not create indexes by itself. */
    void markMissing(Destination destination) {
        State state = states.get(destination.name());
        state.missing = true;
        state.ready = false;
    }

    void markDataStream(Destination destination) {
        states.get(destination.name()).dataStream = true;
    }

    boolean isDataStream(Destination destination) {
        return states.get(destination.name()).dataStream;
    }

    static void unlessItExists(IORunnable creation) throws IOException {
        try {
            creation.run();
        } catch (OpenSearchException e) {
            if (!e.type().equals("resource_already_exists_exception")) {
                throw e;
            }
        }
    }

    /** What the cluster has at the path; empty if it answers 404. */
    static Optional<JsonNode> find(OpenSearch cluster, String path) throws IOException {
        try {
            return Optional.of(cluster.request("GET", path, null));
        } catch (OpenSearchException e) {
            if (e.status() != 404) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private @Nullable IndexTemplate template(IndexType type, boolean neededForSettings) throws IOException {
        if (options.template() != null) {
            return new IndexTemplate(options.template(), options.composable());
        }
        if (type.isBuiltIn()) {
            return IndexTemplate.builtIn(type, options.composable());
        }
        return neededForSettings ? new IndexTemplate(SetUpOptions.JSON.createObjectNode(), options.composable()) : null;
    }

    private void createAlias(String alias, boolean managedByCluster) throws IOException {
        if (find(cluster, "/_alias/" + IndexName.encoded(alias)).isPresent()) {
            return;
        }
        ObjectNode first = SetUpOptions.JSON.createObjectNode();
        first.putObject("aliases").putObject(alias).put("is_write_index", true);
        if (managedByCluster) {
            first.putObject("settings").put(ROLLOVER_ALIAS, alias);
        }
        String path = "/" + IndexName.encoded(Rollover.indexName(alias, 1));
        unlessItExists(() -> cluster.request("PUT", path, first));
    }

    private @Nullable Rollover standInForPlugin(Policy unapplied, String alias) {
        ObjectNode conditions = unapplied.rolloverConditions();
        if (!destinations.type().isBuiltIn()) {
            LOG.warn(
                    "The cluster has no ISM plugin. Of the policy {}, {} gets only a rollover at {}",
                    unapplied.name(),
                    alias,
                    conditions);
        }
        return conditions.isEmpty() ? null : new Rollover(cluster, alias, conditions);
    }
}
