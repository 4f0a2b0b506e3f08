package dev.millrace.server.faults;

import dev.millrace.server.testing.ServerProcess;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Switches a pipeline on and off through one node after another, so that some logs are indexed or rejected by turns. */
final class RuleFlips implements AutoCloseable {
    private static final long PAUSE_MILLIS = 700;

    private final List<Cluster.Member> members;
    private final String path;
    private final AtomicInteger flips = new AtomicInteger();
    private final Repeating flipping;
    private int turn;

    RuleFlips(Cluster cluster) {
        members = cluster.members;
        path = "/api/v1/logs/config/pipelines/" + members.get(0).process().api().createPipeline(pipeline(false));
        flipping = new Repeating(this::flip);
    }

    int count() {
        return flips.get();
    }

    @Override
    public void close() {
        flipping.close();
    }

    private long flip() {
        ServerProcess node = members.get(turn++ % members.size()).process();
        try {
            // A frozen node would hold the request, and the rules must change most of all while one is.
            if (node.isFrozen()) {
                return 0;
            }
            if (node.api().put(path, pipeline(flips.get() % 2 == 0)).status() == 200) {
                flips.incrementAndGet();
            }
        } catch (UncheckedIOException nodeIsAway) {
            // The next node makes the change.
        }
        return PAUSE_MILLIS;
    }

    private static String pipeline(boolean enabled) {
        return """
                {"name": "Other date", "is_enabled": %s, "filter": {"query": "*"},
                 "processors": [{"type": "date-remapper", "is_enabled": true, "sources": ["%s"]}]}""".formatted(enabled, Ledger.OTHER_DATE);
    }
}
