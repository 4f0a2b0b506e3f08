package dev.millrace.connectors.opensearch;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Takes a cluster's addresses in turn, and leaves one that has just failed for last. Safe on any thread. */
final class Hosts {
    private static final Duration AVOIDED_FOR = Duration.ofMinutes(1);

    private final List<URI> all;
    private final AtomicInteger turn = new AtomicInteger();
    private final Map<URI, Long> failedAt = new ConcurrentHashMap<>();

    Hosts(List<URI> all) {
        this.all = List.copyOf(all);
    }

    /** The order in which the next request tries them. */
    List<URI> next() {
        long now = System.nanoTime();
        failedAt.values().removeIf(time -> now - time > AVOIDED_FOR.toNanos());
        List<URI> working = new ArrayList<>();
        List<URI> avoided = new ArrayList<>();
        all.forEach(host -> (failedAt.containsKey(host) ? avoided : working).add(host));
        int distance = turn.getAndIncrement();
        Collections.rotate(working, distance);
        Collections.rotate(avoided, distance);
        working.addAll(avoided);
        return working;
    }

    void failed(URI host) {
        failedAt.put(host, System.nanoTime());
    }

    void answered(URI host) {
        failedAt.remove(host);
    }
}
