package dev.millrace.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Sends numbered logs to each node's intake, for one organization after another, and to the outside topic: at full
 * speed up to a quota, and as a trickle beyond it. What is not acknowledged is made up for under new numbers.
 */
final class Load implements AutoCloseable {
    private static final long TRICKLE_MILLIS = 1000;
    private static final int TRICKLE_LOGS = 150;
    private static final long OUTSIDE_PAUSE_MILLIS = 100;

    private final Cluster cluster;
    private final KafkaProducer<String, String> producer;
    private final List<Repeating> senders = new ArrayList<>();
    private final ReadWriteLock sending = new ReentrantReadWriteLock();
    private final Map<Integer, AtomicLong> replies = new ConcurrentHashMap<>();
    private final AtomicInteger organizationTurn = new AtomicInteger();
    private final AtomicInteger memberTurn = new AtomicInteger();
    private volatile long quota;

    Load(Cluster cluster) {
        this.cluster = cluster;
        this.producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", cluster.kafka.address(), "compression.type", "zstd", "batch.size", 262_144),
                new StringSerializer(),
                new StringSerializer());
    }

    /** Starts the senders, which go on until this is closed. */
    void start(NumberedLogs logs) {
        for (Member member : cluster.members) {
            senders.add(new Repeating(() -> send(count -> postBlock(member, logs, count), 0)));
        }
        senders.add(new Repeating(() -> send(count -> produce(logs, count), OUTSIDE_PAUSE_MILLIS)));
    }

    void raiseQuota(long logs) {
        quota = logs;
    }

    /** Waits until this many logs are acknowledged in all. */
    void sendUpTo(long total) {
        raiseQuota(total);
        while (cluster.acknowledged() < total) {
            long before = replies(202);
            Patience.until("the intake takes logs", () -> replies(202) > before);
        }
    }

    /** Sends at most a block of logs, also during a pause, until a node accepts them. Returns the first number. */
    int sendNow(Organization organization, NumberedLogs logs, int count) {
        AtomicInteger first = new AtomicInteger();
        Patience.until("the intake takes logs of " + organization.id(), () -> {
            first.set(organization.ledger().newBlock(count));
            return post(next(cluster.awakeMembers(), memberTurn), organization, logs, first.get(), count);
        });
        return first.get();
    }

    /** Puts the logs of one kind from some blocks into an intake topic, as if received at this time. Returns their numbers. */
    List<Integer> produceAt(long receivedAt, Organization organization, NumberedLogs.Kind kind, int blocks)
            throws InterruptedException, ExecutionException {
        List<Integer> numbers = new ArrayList<>();
        for (int block = 0; block < blocks; block++) {
            numbers.addAll(organization.ledger().newBlock(number -> NumberedLogs.Kind.of(number) == kind));
        }
        String array = numbers.stream().map(NumberedLogs.SMALL::log).toList().toString();
        producer.send(new ProducerRecord<>(organization.intakeTopic(), null, receivedAt, null, array))
                .get();
        numbers.forEach(number -> organization.ledger().acknowledge(number, 1));
        return numbers;
    }

    /** How often the intake has answered with this status. */
    long replies(int status) {
        return counter(status).get();
    }

    /** The senders send nothing until the result is closed. */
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
    private long send(IntPredicate block, long pause) {
        sending.readLock().lock();
        try {
            boolean isBurst = cluster.acknowledged() < quota;
            return block.test(isBurst ? Ledger.BLOCK : TRICKLE_LOGS) && isBurst ? pause : TRICKLE_MILLIS;
        } finally {
            sending.readLock().unlock();
        }
    }

    private boolean postBlock(Member member, NumberedLogs logs, int count) {
        Organization organization = next(cluster.organizations, organizationTurn);
        return post(member, organization, logs, organization.ledger().newBlock(count), count);
    }

    private boolean post(Member member, Organization organization, NumberedLogs logs, int first, int count) {
        byte[] body = logs.lines(first, count).getBytes(UTF_8);
        try {
            int status = organization
                    .on(member)
                    .send("POST", "/api/v2/logs", body, "Content-Type", "application/x-ndjson")
                    .status();
            if (status == 202) {
                organization.ledger().acknowledge(first, count);
            }
            counter(status).incrementAndGet();
            return status == 202;
        } catch (UncheckedIOException nodeIsAway) {
            return false;
        }
    }

    private boolean produce(NumberedLogs logs, int count) {
        Ledger ledger = cluster.organizations.get(0).ledger();
        int first = ledger.newBlock(count);
        IntStream.range(first, first + count)
                .forEach(number -> producer.send(
                        new ProducerRecord<>(Cluster.OUTSIDE_TOPIC, logs.log(number)), (place, failure) -> {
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

    private static <T> T next(List<T> choices, AtomicInteger turn) {
        return choices.get(turn.getAndIncrement() % choices.size());
    }
}
