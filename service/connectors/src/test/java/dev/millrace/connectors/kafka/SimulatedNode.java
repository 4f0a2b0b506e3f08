package dev.millrace.connectors.kafka;

import static dev.millrace.connectors.kafka.Simulation.ORGANIZATION;

import dev.millrace.connectors.opensearch.indexing.DailyIndexes;
import dev.millrace.connectors.opensearch.indexing.LogIndexer;
import dev.millrace.connectors.opensearch.indexing.ShardSettings;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Claim;
import dev.millrace.runtime.ClaimLostException;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.Sink;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** The real readers, claims and indexer of a node. In place of its threads, the simulation calls one step at a time. */
final class SimulatedNode implements Inlet<Received> {
    final List<SimulatedTask> tasks = new ArrayList<>();
    boolean frozen;
    long rulesVersion;

    private final Simulation world;
    private final Claims claims;
    private final LogIndexer indexer;
    private final Map<Integer, PartitionReader> readers = new TreeMap<>();
    private final Map<Integer, Long> fetchedUntil = new TreeMap<>();
    private final Map<Integer, Integer> generations = new TreeMap<>();
    private final Set<Integer> handingOver = new HashSet<>();
    private int inFlight;

    SimulatedNode(Simulation world) {
        this.world = world;
        this.rulesVersion = world.rulesVersion;
        this.claims = new Claims(world.counts, world, world::newId);
        this.indexer = new LogIndexer(
                world.openSearch,
                new DailyIndexes(world.openSearch, new ShardSettings(1, null)),
                SimulatedNode::count,
                document -> false);
        tasks.add(new SimulatedTask(() -> {
            while (true) {
                try {
                    claims.saveCounts();
                } catch (IllegalStateException databaseAway) {
                    // The next turn tries again.
                }
                SimulatedTask.pause();
            }
        }));
    }

    /** Learns what has happened in the group. Until then, the node believes that it has what it had. */
    void poll(int number) {
        Simulation.Partition partition = world.partitions.get(number);
        PartitionReader reader = readers.get(number);
        if (reader != null && (!holds(number) || reader.isStuck())) {
            close(number);
        } else if (reader == null && partition.owner == this) {
            CommitNote note = new CommitNote(Simulation.TOPIC);
            long start = note.resume(partition.commit);
            PartitionClaim claim = claims.open(
                    ORGANIZATION,
                    number,
                    note,
                    start,
                    () -> CompletableFuture.completedFuture((long) partition.records.size()));
            BatchCutter cutter = new BatchCutter(Simulation.SUBSCRIPTION, note, this, claim, world);
            readers.put(number, new PartitionReader(cutter, note, start, world));
            fetchedUntil.put(number, start);
            generations.put(number, partition.generation);
        }
    }

    void fetch(int number) {
        List<ConsumerRecord<byte[], byte[]>> all = world.partitions.get(number).records;
        if (isReading(number) && fetchedUntil.get(number) < all.size()) {
            int from = fetchedUntil.get(number).intValue();
            int to = Math.min(all.size(), from + 1 + world.random.nextInt(3));
            readers.get(number).add(all.subList(from, to), to);
            fetchedUntil.put(number, (long) to);
        }
    }

    /** Under pressure on the memory, a reader drops what it has fetched. */
    void release(int number) {
        if (isReading(number) && readers.get(number).feed().release()) {
            fetchedUntil.put(number, readers.get(number).feed().nextOffset());
        }
    }

    void submit(int number) {
        PartitionReader reader = readers.get(number);
        if (isReading(number)
                && reader.hasBatchReady()
                && hasRoom(ORGANIZATION)
                && (!reader.mustCommitFirst() || commit(number))) {
            reader.submit();
        }
    }

    boolean commit(int number) {
        PartitionReader reader = readers.get(number);
        PartitionReader.Commit commit =
                reader == null ? null : reader.dueCommit().orElse(null);
        if (commit == null || !holds(number)) {
            return commit == null;
        }
        OffsetAndMetadata offset = commit.offset();
        world.partitions.get(number).commit = offset;
        if (world.happens(Simulation.Fault.LOST_COMMIT_REPLY)) {
            return false;
        }
        commit.confirmed().run();
        return true;
    }

    void beginHandOver(int number) {
        if (readers.containsKey(number) && handingOver.add(number)) {
            readers.get(number).feed().handOver();
        }
    }

    void finishHandOver(int number) {
        if (handingOver.contains(number)
                && holds(number)
                && readers.get(number).isReadyToHandOver(Duration.ofSeconds(10))) {
            commit(number);
            close(number);
            world.reassign(world.partitions.get(number));
        }
    }

    @Override
    public boolean hasRoom(String lane) {
        return inFlight < 4;
    }

    @Override
    public CompletableFuture<Void> submit(Batch<Received> batch) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        inFlight++;
        tasks.add(new SimulatedTask(() -> {
            try {
                deliver(batch);
                done.complete(null);
            } catch (ClaimLostException e) {
                done.cancel(false);
            }
            inFlight--;
        }));
        return done;
    }

    @Override
    public CompletableFuture<Void> offer(Batch<Received> batch, Duration patience) {
        return submit(batch);
    }

    @Override
    public void flush() {}

    private void deliver(Batch<Received> batch) {
        Claim claim = batch.claim();
        if (rulesVersion < claim.earlierRulesVersion()) {
            rulesVersion = world.rulesVersion;
        }
        long version = rulesVersion;
        claim.announceRulesVersion(version);
        Batch<Outcome> outcomes = batch.with(
                batch.items().stream().map(log -> world.outcomeOf(log, version)).toList());
        for (Sink.Delivery delivery = null; ; SimulatedTask.pause()) {
            try {
                delivery = delivery == null ? indexer.prepare(outcomes) : delivery;
                delivery.attempt();
                return;
            } catch (IOException e) {
                // A flow tries again until it works.
            }
        }
    }

    private static void count(Batch<Settled> batch) {
        if (!batch.claim().isCounted()) {
            SimulatedCounts.Fates counts = (SimulatedCounts.Fates) batch.claim().counts();
            batch.items().stream()
                    .map(Settled::outcome)
                    .forEach(log -> counts.byId().add(Map.entry(log.received().id(), Simulation.placeOf(log))));
        }
    }

    private boolean isReading(int number) {
        return readers.containsKey(number) && !handingOver.contains(number);
    }

    private boolean holds(int number) {
        return generations.get(number) == world.partitions.get(number).generation;
    }

    private void close(int number) {
        readers.remove(number).close();
        handingOver.remove(number);
    }
}
