package dev.millrace.connectors.forwarding;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.HostResolver;
import org.apache.kafka.clients.KafkaClient;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.internals.ProducerInterceptors;
import org.apache.kafka.clients.producer.internals.ProducerMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.internals.ClusterResourceListeners;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.LogContext;

/**
 * Makes a producer whose every connection goes through a given resolver, including those to the addresses that brokers
 * advertise. Kafka has no setting for that, so this uses the constructor that takes a network client.
 */
final class GuardedProducer {
    private static final int REQUESTS_IN_FLIGHT = 1;

    private GuardedProducer() {}

    @SuppressWarnings("unchecked")
    static KafkaProducer<byte[], byte[]> create(Map<String, Object> properties, HostResolver resolver) {
        ProducerConfig config = new ProducerConfig(properties);
        List<String> servers = config.getList(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG);
        LogContext log = new LogContext("[Destination] ");
        ProducerMetadata metadata = new ProducerMetadata(
                config.getLong(ProducerConfig.RETRY_BACKOFF_MS_CONFIG),
                config.getLong(ProducerConfig.RETRY_BACKOFF_MAX_MS_CONFIG),
                config.getLong(ProducerConfig.METADATA_MAX_AGE_CONFIG),
                config.getLong(ProducerConfig.METADATA_MAX_IDLE_CONFIG),
                log,
                new ClusterResourceListeners());
        metadata.bootstrap(servers.stream()
                .map(server -> InetSocketAddress.createUnresolved(Utils.getHost(server), Utils.getPort(server)))
                .toList());
        ApiVersions versions = new ApiVersions();
        Metrics metrics = new Metrics();
        NetworkClient network = ClientUtils.createNetworkClient(
                config,
                servers,
                "millrace",
                metrics,
                "producer",
                log,
                versions,
                Time.SYSTEM,
                REQUESTS_IN_FLIGHT,
                config.getInt(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG),
                metadata,
                null,
                resolver,
                null,
                null);
        try {
            Constructor<?> constructor = KafkaProducer.class.getDeclaredConstructor(
                    ProducerConfig.class,
                    Serializer.class,
                    Serializer.class,
                    ProducerMetadata.class,
                    KafkaClient.class,
                    ProducerInterceptors.class,
                    ApiVersions.class,
                    Time.class);
            constructor.setAccessible(true);
            return (KafkaProducer<byte[], byte[]>) constructor.newInstance(
                    config,
                    new ByteArraySerializer(),
                    new ByteArraySerializer(),
                    metadata,
                    network,
                    null,
                    versions,
                    Time.SYSTEM);
        } catch (ReflectiveOperationException e) {
            network.close();
            throw new KafkaException(e instanceof InvocationTargetException ? e.getCause() : e);
        }
    }
}
