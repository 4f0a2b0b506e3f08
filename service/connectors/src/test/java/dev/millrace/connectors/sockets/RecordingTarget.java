package dev.millrace.connectors.sockets;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.shippers.Decoding;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Framing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps each log as its owner and its text. */
final class RecordingTarget implements SocketTarget {
    static final String ANNS_KEY = "12345678901234567890123456789abc";
    static final String BOBS_KEY = "b".repeat(32);

    final Map<String, String> keys = new ConcurrentHashMap<>(Map.of(ANNS_KEY, "ann", BOBS_KEY, "bob"));
    final AtomicInteger refusals = new AtomicInteger();
    /** The status with which it refuses, or 0. */
    volatile int refusing;

    private final List<String> logs = Collections.synchronizedList(new ArrayList<>());
    private final String owner;

    RecordingTarget(String owner) {
        this.owner = owner;
    }

    List<String> logs() {
        return List.copyOf(logs);
    }

    @Override
    public String owner() {
        return owner;
    }

    @Override
    public String ownerOf(String key) {
        return keys.get(key);
    }

    @Override
    public RawLog.Shipper shipper(String peer) {
        return new RawLog.Shipper(null, null, peer, List.of());
    }

    @Override
    public int largestLog(String of) {
        return 5 << 20;
    }

    @Override
    public void take(String of, RawLog body, Framing framing) throws Refusal {
        int status = refusing;
        if (status != 0) {
            refusals.incrementAndGet();
            throw new Refusal(status, "refused");
        }
        framing.split(body).forEachRemaining(log -> logs.add(of + ": " + Decoding.text(log)));
    }
}
