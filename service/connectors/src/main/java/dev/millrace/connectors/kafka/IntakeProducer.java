package dev.millrace.connectors.kafka;

import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferSerializer;
import org.jspecify.annotations.Nullable;

/** Writes intake records, and returns only when every in-sync replica has them. */
public final class IntakeProducer implements AutoCloseable {
    /** The largest request that an organization may be allowed. */
    public static final int MAX_BODY_BYTES = 32 * 1024 * 1024;

    // Headers, and what compression adds to bytes that do not compress.
    private static final int RECORD_OVERHEAD_BYTES = 256 * 1024;

    private final KafkaCluster cluster;
    private @Nullable KafkaProducer<byte[], ByteBuffer> producer;

    public IntakeProducer(KafkaCluster cluster) {
        this.cluster = cluster;
    }

    /** How large a record a topic must take for bodies of the given size. */
    public static int recordBytes(long bodyBytes) {
        return (int) Math.min(bodyBytes, MAX_BODY_BYTES) + RECORD_OVERHEAD_BYTES;
    }

    /** @throws KafkaException within seconds, if Kafka has not confirmed the record */
    public void send(String organization, IntakeRecord record) {
        KafkaCluster.await(producer().send(record.toKafka(organization)));
    }

    private synchronized KafkaProducer<byte[], ByteBuffer> producer() {
        if (producer == null) {
            // Together the timeouts stay under the ten seconds for which the Datadog Agent waits.
            Map<String, Object> defaults = Map.of(
                    ProducerConfig.COMPRESSION_TYPE_CONFIG, "zstd",
                    ProducerConfig.COMPRESSION_ZSTD_LEVEL_CONFIG, 1,
                    ProducerConfig.LINGER_MS_CONFIG, 0,
                    ProducerConfig.MAX_BLOCK_MS_CONFIG, 3000,
                    ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 4000,
                    ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 4500,
                    ProducerConfig.BUFFER_MEMORY_CONFIG, 2L * MAX_BODY_BYTES,
                    ProducerConfig.MAX_REQUEST_SIZE_CONFIG, recordBytes(MAX_BODY_BYTES) + RECORD_OVERHEAD_BYTES);
            Map<String, Object> fixed = Map.of(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
            producer = new KafkaProducer<>(
                    cluster.producerProperties(defaults, fixed), new ByteArraySerializer(), new ByteBufferSerializer());
        }
        return producer;
    }

    @Override
    public synchronized void close() {
        if (producer != null) {
            producer.close(KafkaCluster.TIMEOUT);
        }
    }
}
