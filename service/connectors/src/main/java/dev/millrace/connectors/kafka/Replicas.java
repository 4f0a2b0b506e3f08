package dev.millrace.connectors.kafka;

import dev.millrace.runtime.Failures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** On how many brokers a topic is kept. */
final class Replicas {
    private static final Logger LOG = LoggerFactory.getLogger(Replicas.class);
    private static final int MOST = 3;

    private Replicas() {}

    static List<Integer> brokers(KafkaCluster cluster) {
        return KafkaCluster.await(cluster.admin().describeCluster().nodes()).stream()
                .map(Node::id)
                .sorted()
                .toList();
    }

    static int wanted(List<Integer> brokers) {
        return Math.min(MOST, brokers.size());
    }

    /** The value of {@code min.insync.replicas} with which writes go on while one replica is down. */
    static String inSync(int replicas) {
        return Integer.toString(Math.max(1, Math.min(MOST, replicas) - 1));
    }

    /**
     * Gives further replicas to each partition that has only one, as a broker's default has it.
     *
     * @param partitions how many the topic is known to have, which a broker may not have heard yet
     * @return the fewest replicas that a partition now has
     */
    static int widen(KafkaCluster cluster, String topic, int partitions) {
        List<Integer> brokers = brokers(cluster);
        if (brokers.size() == 1) {
            return 1;
        }
        List<TopicPartitionInfo> described = cluster.describe(List.of(topic)).values().stream()
                .flatMap(description -> description.partitions().stream())
                .toList();
        if (described.size() < partitions) {
            throw new UnknownTopicOrPartitionException(topic + " does not have all its partitions yet");
        }
        Map<TopicPartition, Optional<NewPartitionReassignment>> moves = new HashMap<>();
        int fewest = Integer.MAX_VALUE;
        for (TopicPartitionInfo partition : described) {
            List<Integer> replicas = partition.replicas().stream().map(Node::id).toList();
            if (replicas.size() == 1) {
                replicas = around(replicas.get(0), partition.partition(), brokers);
                moves.put(
                        new TopicPartition(topic, partition.partition()),
                        Optional.of(new NewPartitionReassignment(replicas)));
            }
            fewest = Math.min(fewest, replicas.size());
        }
        return moves.isEmpty() || move(cluster, topic, moves) ? fewest : 1;
    }

    /** The leader stays, and the followers differ from partition to partition. */
    static List<Integer> around(int leader, int partition, List<Integer> brokers) {
        List<Integer> replicas = new ArrayList<>(brokers);
        replicas.remove(Integer.valueOf(leader));
        Collections.rotate(replicas, partition);
        replicas.add(0, leader);
        return replicas.subList(0, wanted(brokers));
    }

    /** It takes a right on the whole cluster, without which the topic is still of use. */
    private static boolean move(
            KafkaCluster cluster, String topic, Map<TopicPartition, Optional<NewPartitionReassignment>> moves) {
        try {
            KafkaCluster.await(
                    cluster.admin().alterPartitionReassignments(moves).all());
            return true;
        } catch (RetriableException e) {
            throw e;
        } catch (ApiException e) {
            LOG.warn("{} is kept on one broker only, and cannot be given replicas: {}", topic, Failures.describe(e));
            return false;
        }
    }
}
