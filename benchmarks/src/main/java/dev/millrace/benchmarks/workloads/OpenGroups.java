package dev.millrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.benchmarks.harness.Workload;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** A flow whose {@code aggregate} has some number of groups open, and takes more events for them in random order. */
public final class OpenGroups implements Workload {
    private static final int BATCH = 1000;
    private static final int BATCHES_PER_PASS = 20;

    private final Random random = new Random(1);
    private final GivenFlow flow;
    private final int groups;

    public OpenGroups(String action, String groupCount) throws IOException, InterruptedException {
        groups = Integer.parseInt(groupCount);
        String aggregate = "[aggregate: {identification_keys: [client], group_duration: PT1H, action: %s}]";
        flow = new GivenFlow(aggregate.formatted(action), batch -> () -> {});
        for (int first = 0; first < groups; first += BATCH) {
            send(IntStream.range(first, Math.min(groups, first + BATCH))).join();
        }
    }

    @Override
    public int pass() throws IOException {
        CompletableFuture<?>[] batches = new CompletableFuture<?>[BATCHES_PER_PASS];
        for (int i = 0; i < batches.length; i++) {
            batches[i] = send(random.ints(BATCH, 0, groups));
        }
        CompletableFuture.allOf(batches).join();
        return BATCH * BATCHES_PER_PASS;
    }

    /** Two lines: how many groups were closed early, and the megabytes of heap in use. */
    @Override
    public int write(OutputStream out) throws IOException {
        long closedEarly = flow.count("groupsClosedEarly");
        System.gc();
        long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        out.write((closedEarly + "\n" + (used >> 20) + "\n").getBytes(UTF_8));
        return groups;
    }

    private CompletableFuture<Void> send(IntStream clients) throws IOException {
        List<Event> events = clients.mapToObj(client -> new Event(
                        0, new Tree().put("client", "client-" + client).put("bytes", (long) random.nextInt(10_000))))
                .toList();
        return flow.send(events);
    }
}
