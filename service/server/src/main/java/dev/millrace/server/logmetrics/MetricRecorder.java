package dev.millrace.server.logmetrics;

import dev.millrace.connectors.kafka.LogIds;
import dev.millrace.connectors.opensearch.indexing.Settled;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts one organization's logs on this node, until the counts are added to the store. */
final class MetricRecorder {
    private static final Logger LOG = LoggerFactory.getLogger(MetricRecorder.class);
    // Twice what a reader can leave uncommitted.
    private static final int SPANS_KEPT = 32;
    // More than the store keeps, so that a burst of new values does not push established series into the overflow.
    private static final int MAX_UNSAVED_SERIES = 4 * Totals.MAX_SERIES;

    private final String organization;
    private final MetricStore store;
    private final Object saving = new Object();
    private final Map<String, Totals> unsaved = new HashMap<>();
    private final Map<String, Deque<CountedSpan>> spans = new HashMap<>();
    private final Set<String> unsavedPartitions = new HashSet<>();

    MetricRecorder(String organization, MetricStore store) {
        this.organization = organization;
        this.store = store;
    }

    void count(List<LogMetric> metrics, Batch<Settled> batch) {
        List<Settled> logs = batch.items();
        String partition = LogIds.partitionOf(idOf(logs.get(0)));
        List<CountedSpan> counted = batch.redelivered() ? counted(partition) : List.of();
        List<Event> events = new ArrayList<>(logs.size());
        for (Settled log : logs) {
            Event event = log.outcome().event();
            if (event != null && !log.repeated() && (counted.isEmpty() || !CountedSpan.anyHolds(counted, idOf(log)))) {
                events.add(event);
            }
        }
        Map<String, Totals> added = new HashMap<>();
        for (LogMetric metric : metrics) {
            Totals totals = new Totals(MAX_UNSAVED_SERIES);
            events.forEach(event -> metric.observe(event, totals));
            if (!totals.all().isEmpty()) {
                added.put(metric.key(), totals);
            }
        }
        if (!added.isEmpty()) {
            keep(added, partition, CountedSpan.between(idOf(logs.get(0)), idOf(logs.get(logs.size() - 1))));
        }
    }

    void save() {
        synchronized (saving) {
            Map<String, Totals> taken;
            Map<String, List<CountedSpan>> takenSpans = new HashMap<>();
            synchronized (this) {
                taken = new HashMap<>(unsaved);
                unsavedPartitions.forEach(partition -> takenSpans.put(partition, List.copyOf(spansOf(partition))));
                unsaved.clear();
                unsavedPartitions.clear();
            }
            try {
                if (!taken.isEmpty()) {
                    store.add(organization, taken, takenSpans);
                }
            } catch (RuntimeException e) {
                keep(taken, takenSpans.keySet());
                throw e;
            }
        }
    }

    private synchronized void keep(Map<String, Totals> added, String partition, CountedSpan span) {
        Deque<CountedSpan> recent = spansOf(partition);
        recent.add(span);
        if (recent.size() > SPANS_KEPT) {
            recent.remove();
        }
        keep(added, Set.of(partition));
    }

    private synchronized void keep(Map<String, Totals> added, Set<String> partitions) {
        added.forEach((metric, totals) -> unsaved.computeIfAbsent(metric, key -> new Totals(MAX_UNSAVED_SERIES))
                .add(totals, 0));
        unsavedPartitions.addAll(partitions);
    }

    private List<CountedSpan> counted(String partition) {
        List<CountedSpan> counted = new ArrayList<>();
        try {
            counted.addAll(store.spans(organization, partition));
        } catch (JdbiException e) {
            // Indexing goes on without the database, at the risk of counting an excluded log twice.
            LOG.debug("What other nodes have counted cannot be read", e);
        }
        synchronized (this) {
            counted.addAll(spansOf(partition));
        }
        return counted;
    }

    private Deque<CountedSpan> spansOf(String partition) {
        return spans.computeIfAbsent(partition, key -> new ArrayDeque<>());
    }

    private static String idOf(Settled log) {
        return log.outcome().received().id();
    }
}
