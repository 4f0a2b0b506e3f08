package dev.millrace.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.server.testing.Api;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Sends numbered logs to each node's intake and to the outside topic: at full speed up to a quota, and as a trickle
 * beyond it. What is not acknowledged does not count, so it is made up for under new numbers.
 */
final class Load implements AutoCloseable {
    private static final long TRICKLE_MILLIS = 1000;
    private static final long OUTSIDE_PAUSE_MILLIS = 100;

    private final Ledger ledger;
    private final KafkaProducer<String, String> producer;
    private final List<Repeating> senders = new ArrayList<>();
    private final ReadWriteLock sending = new ReentrantReadWriteLock();
    private final Map<Integer, AtomicLong> replies = new ConcurrentHashMap<>();
    private volatile long quota;

    Load(Cluster cluster, Ledger ledger) {
        this.ledger = ledger;
        this.producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", cluster.kafka.address(), "compression.type", "zstd", "batch.size", 262_144),
                new StringSerializer(),
                new StringSerializer());
        for (Cluster.Member member : cluster.members) {
            senders.add(new Repeating(() -> send(() -> post(member.process().api()), 0)));
        }
        senders.add(new Repeating(() -> send(this::produce, OUTSIDE_PAUSE_MILLIS)));
    }

    void raiseQuota(long logs) {
        quota = logs;
    }

    /** How often the intake has answered with this status. */
    long replies(int status) {
        return counter(status).get();
    }

    /** Sends nothing until the result is closed. */
    AutoCloseable pause() {
        sending.writeLock().lock();
        return sending.writeLock()::unlock;
    }

    @Override
    public void close() {
        for (Repeating sender : senders) {
            sender.close();
        }
        producer.close();
    }

    /** Returns the milliseconds until the next turn. */
    private long send(BooleanSupplier block, long pause) {
        sending.readLock().lock();
        try {
            return block.getAsBoolean() && ledger.count() < quota ? pause : TRICKLE_MILLIS;
        } finally {
            sending.readLock().unlock();
        }
    }

    private boolean post(Api api) {
        int first = ledger.newBlock();
        byte[] body = IntStream.range(first, first + Ledger.BLOCK)
                .mapToObj(ledger::log)
                .collect(Collectors.joining("\n"))
                .getBytes(UTF_8);
        try {
            int status = api.send("POST", "/api/v2/logs", body, "Content-Type", "application/x-ndjson")
                    .status();
            counter(status).incrementAndGet();
            if (status == 202) {
                ledger.acknowledge(first, Ledger.BLOCK);
            }
            return status == 202;
        } catch (UncheckedIOException nodeIsAway) {
            return false;
        }
    }

    private boolean produce() {
        int first = ledger.newBlock();
        IntStream.range(first, first + Ledger.BLOCK)
                .forEach(number -> producer.send(
                        new ProducerRecord<>(Cluster.OUTSIDE_TOPIC, ledger.log(number)), (place, failure) -> {
                            if (failure == null) {
                                ledger.acknowledge(number, 1);
                            }
                        }));
        producer.flush();
        return true;
    }

    private AtomicLong counter(int status) {
        return replies.computeIfAbsent(status, any -> new AtomicLong());
    }
}
