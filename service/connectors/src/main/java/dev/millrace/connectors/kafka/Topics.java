package dev.millrace.connectors.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.TopicExistsException;

/** Creates topics with the replication that suits the cluster, and keeps them large enough for their records. */
public final class Topics {

    // Segments are deleted whole, so they must close often for retention to mean what it says.
    private static final Duration SEGMENT_AGE = Duration.ofHours(6);

    private final KafkaCluster cluster;
    private final int partitions;
    private final Duration retention;

    public Topics(KafkaCluster cluster, int partitions, Duration retention) {
        this.cluster = cluster;
        this.partitions = partitions;
        this.retention = retention;
    }

    /** Makes each named topic exist, and take records of the given size. Settings changed by hand otherwise stay. */
    public void ensure(Map<String, Integer> recordBytesByTopic) {
        Map<String, Config> existing = configs(cluster, recordBytesByTopic.keySet());
        recordBytesByTopic.forEach((topic, recordBytes) -> {
            Config config = existing.get(topic);
            if (config == null) {
                create(topic, recordBytes);
            } else {
                fit(topic, config, recordBytes);
            }
        });
    }

    static Map<String, Config> configs(KafkaCluster cluster, Collection<String> topics) {
        List<ConfigResource> resources = topics.stream().map(Topics::resource).toList();
        Map<String, Config> configs = new HashMap<>();
        KafkaCluster.awaitExisting(cluster.admin().describeConfigs(resources).values())
                .forEach((resource, config) -> configs.put(resource.name(), config));
        return configs;
    }

    static long number(Config config, String key) {
        return Long.parseLong(config.get(key).value());
    }

    private void create(String topic, int recordBytes) {
        int replicas = Replicas.wanted(Replicas.brokers(cluster));
        Map<String, String> settings = retentionSettings();
        settings.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(recordBytes));
        settings.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, Replicas.inSync(replicas));
        NewTopic definition = new NewTopic(topic, partitions, (short) replicas).configs(settings);
        try {
            KafkaCluster.await(cluster.admin().createTopics(List.of(definition)).all());
        } catch (TopicExistsException createdMeanwhile) {
            Config config = KafkaCluster.onceKnown(topic, () -> configs(cluster, List.of(topic)))
                    .orElseThrow(() -> createdMeanwhile);
            fit(topic, config, recordBytes);
        }
    }

    private void fit(String topic, Config config, int recordBytes) {
        Map<String, String> changes = new HashMap<>();
        if (number(config, TopicConfig.MAX_MESSAGE_BYTES_CONFIG) < recordBytes) {
            changes.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(recordBytes));
        }
        // A broker that creates topics on demand brings a deleted one back with its own defaults.
        if (!isSetOnTopic(config, TopicConfig.RETENTION_MS_CONFIG)) {
            boolean intake = IntakeRecord.isIntakeTopic(topic);
            if (intake) {
                addPartitions(topic);
            }
            int replicas = Replicas.widen(cluster, topic, intake ? partitions : 1);
            if (number(config, TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG) == 1
                    && !isSetOnTopic(config, TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG)) {
                changes.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, Replicas.inSync(replicas));
            }
            changes.putAll(retentionSettings());
        }
        if (!changes.isEmpty()) {
            alter(topic, changes);
        }
    }

    private Map<String, String> retentionSettings() {
        return new HashMap<>(Map.of(
                TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE,
                TopicConfig.SEGMENT_MS_CONFIG, Long.toString(SEGMENT_AGE.toMillis()),
                TopicConfig.RETENTION_MS_CONFIG, Long.toString(retention.toMillis())));
    }

    private static boolean isSetOnTopic(Config config, String key) {
        return config.get(key).source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG;
    }

    private void addPartitions(String topic) {
        try {
            KafkaCluster.await(cluster.admin()
                    .createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                    .all());
        } catch (InvalidPartitionsException enough) {
            // It has at least that many.
        }
    }

    private void alter(String topic, Map<String, String> settings) {
        List<AlterConfigOp> change = settings.entrySet().stream()
                .map(each ->
                        new AlterConfigOp(new ConfigEntry(each.getKey(), each.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        KafkaCluster.await(cluster.admin()
                .incrementalAlterConfigs(Map.of(resource(topic), change))
                .all());
    }

    private static ConfigResource resource(String topic) {
        return new ConfigResource(ConfigResource.Type.TOPIC, topic);
    }
}
