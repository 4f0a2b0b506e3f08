package dev.millrace.connectors.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The bytes that partitions take on their brokers. A broker tells of all at once, so its answer is kept for a moment. */
final class PartitionSizes {
    private static final Logger LOG = LoggerFactory.getLogger(PartitionSizes.class);
    private static final long KEPT_NANOS = Duration.ofSeconds(2).toNanos();

    private final KafkaCluster cluster;
    private Map<TopicPartition, Long> sizes = Map.of();
    private long keptUntil = System.nanoTime();

    PartitionSizes(KafkaCluster cluster) {
        this.cluster = cluster;
    }

    /** Unknown if the brokers do not say, as those of some hosted services, or without {@code Describe} on the cluster. */
    synchronized long of(TopicPartition partition, long ifUnknown) {
        if (System.nanoTime() - keptUntil >= 0) {
            sizes = ask();
            keptUntil = System.nanoTime() + KEPT_NANOS;
        }
        return sizes.getOrDefault(partition, ifUnknown);
    }

    private Map<TopicPartition, Long> ask() {
        List<Integer> brokers = cluster.brokers().stream().map(Node::id).toList();
        Map<TopicPartition, Long> largest = new HashMap<>();
        cluster.admin().describeLogDirs(brokers).descriptions().forEach((broker, answer) -> {
            try {
                KafkaCluster.await(answer)
                        .values()
                        .forEach(folder -> folder.replicaInfos()
                                .forEach((partition, replica) -> largest.merge(partition, replica.size(), Math::max)));
            } catch (KafkaException e) {
                LOG.debug("Broker {} does not give its partitions' sizes", broker, e);
            }
        });
        return largest;
    }
}
