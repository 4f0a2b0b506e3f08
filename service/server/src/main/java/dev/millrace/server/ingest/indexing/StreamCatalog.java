package dev.millrace.server.ingest.indexing;

import dev.millrace.logs.Outcome;
import dev.millrace.logs.RejectReason;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.store.LogStore;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Sink;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * The streams that are not indexes of the rules: those of traces and metrics, and the indexes that a template has
 * named. They exist by being written to, so the store is their record, and this keeps their number bounded.
 */
public final class StreamCatalog {
    public static final int MAX_STREAMS = 100;

    private static final Duration FRESH = Duration.ofSeconds(1);
    private static final Duration TRUSTED = Duration.ofMinutes(10);

    /** Decides whether the store has room for a stream. */
    @FunctionalInterface
    public interface Room {
        /** Counts the stream from now on, or else says why it cannot be made. */
        Optional<String> admit(String organization, StreamId stream);
    }

    /** One organization's streams, each with when this node last read or granted it. */
    private static final class Known {
        final Map<StreamId, Long> granted = new ConcurrentHashMap<>();
        Set<StreamId> stored = Set.of();
        long readAt;
    }

    private final LogStore store;
    private final Room room;
    private final Clock clock;
    private final Map<String, Known> byOrganization = new ConcurrentHashMap<>();

    public StreamCatalog(LogStore store, Room room, Clock clock) {
        this.room = room;
        this.store = store;
        this.clock = clock;
    }

    /** A sink in which a document for one stream too many becomes a reject. */
    public Sink<Outcome> guarding(Sink<Outcome> sink) {
        return batch -> {
            if (!namesNewStream(batch)) {
                return sink.prepare(batch);
            }
            List<Sink.Delivery> prepared = new ArrayList<>(1);
            return Sink.Delivery.through(() -> {
                if (prepared.isEmpty()) {
                    prepared.add(sink.prepare(admit(batch)));
                }
                return prepared.get(0);
            });
        };
    }

    public Set<StreamId> stored(String organization) throws IOException {
        return store.undeclaredDays(organization).stream()
                .map(StoredDay::stream)
                .collect(Collectors.toSet());
    }

    private boolean namesNewStream(Batch<Outcome> batch) {
        Known known = known(batch.lane());
        long now = clock.millis();
        for (Outcome outcome : batch.items()) {
            Outcome.Document first = outcome.document();
            if (first == null
                    || (first.routing().declared()
                            && outcome.branches().copies().isEmpty())) {
                continue;
            }
            for (Outcome.Document document : outcome.documents()) {
                if (!document.routing().declared()
                        && now - known.granted.getOrDefault(document.stream(), 0L) > TRUSTED.toMillis()) {
                    return true;
                }
            }
        }
        return false;
    }

    private Batch<Outcome> admit(Batch<Outcome> batch) throws IOException {
        Known known = known(batch.lane());
        List<Outcome> admitted = new ArrayList<>();
        synchronized (known) {
            long now = clock.millis();
            if (now - known.readAt > FRESH.toMillis()) {
                known.stored = stored(batch.lane());
                known.readAt = now;
                known.granted.values().removeIf(time -> now - time > TRUSTED.toMillis());
            }
            Set<StreamId> all = new HashSet<>(known.stored);
            all.addAll(known.granted.keySet());
            Map<StreamId, Optional<String>> refusals = new HashMap<>();
            for (Outcome outcome : batch.items()) {
                Outcome rest = outcome;
                for (Outcome.Document document : outcome.documents()) {
                    if (document.routing().declared()) {
                        continue;
                    }
                    Optional<String> refusal =
                            refusals.computeIfAbsent(document.stream(), stream -> refusal(batch.lane(), stream, all));
                    if (refusal.isEmpty()) {
                        all.add(document.stream());
                        known.granted.put(document.stream(), now);
                    } else {
                        rest = rest.refused(document, RejectReason.UNUSABLE_STREAM, refusal.get());
                    }
                }
                admitted.add(rest);
            }
        }
        return batch.with(admitted);
    }

    private Optional<String> refusal(String organization, StreamId stream, Set<StreamId> existing) {
        if (existing.contains(stream)) {
            return Optional.empty();
        }
        return existing.size() < MAX_STREAMS
                ? room.admit(organization, stream)
                : Optional.of("The log needs a new stream, and there are " + MAX_STREAMS
                        + " already besides the indexes of the rules");
    }

    private Known known(String organization) {
        return byOrganization.computeIfAbsent(organization, any -> new Known());
    }
}
