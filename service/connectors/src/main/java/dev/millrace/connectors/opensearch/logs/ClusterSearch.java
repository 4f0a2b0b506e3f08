package dev.millrace.connectors.opensearch.logs;

import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.logs.StoredLog;
import dev.millrace.logs.store.LogSearch;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.opensearch._types.FieldValue;
import org.opensearch.client.opensearch.core.SearchRequest;

/**
 * Searches in OpenSearch, and confirms each hit that the index cannot decide alone. Safe on any thread.
 *
 * @param scanTime how long one page may go on fetching further candidates
 */
public record ClusterSearch(OpenSearch openSearch, Duration scanTime) implements LogSearch {
    private static final Duration DEFAULT_SCAN_TIME = Duration.ofSeconds(10);
    private static final String SHARD_TIMEOUT = "30s";
    private static final int FIRST_BATCH = 128;
    private static final int MAX_BATCH = 1_001;

    /** OpenSearch builds a reply whole, so batches of large logs are kept short. This is their size when parsed. */
    private static final long BATCH_BYTES = 16 << 20;

    public ClusterSearch(OpenSearch openSearch) {
        this(openSearch, DEFAULT_SCAN_TIME);
    }

    @Override
    public PageEnd search(Request request, Receiver receiver) throws IOException {
        return search(request, Translation.of(request, openSearch), receiver);
    }

    /** @param translation selects the candidates */
    PageEnd search(Request request, Translation translation, Receiver receiver) throws IOException {
        boolean exact = translation.exact();
        long started = System.nanoTime();
        try (ReadMemory memory = openSearch.memory().part()) {
            Scan scan = new Scan(
                    request, exact ? (index, event) -> true : request.query().toRoutedCondition(), receiver, memory);
            // One log more than the page holds shows whether another page follows.
            int batchSize = Math.min(FIRST_BATCH, request.limit() + 1);
            while (true) {
                scan.batchBytes = 0;
                int hits = openSearch.search(
                        batch(request, translation.dsl(), scan.position, batchSize),
                        SearchReply.FILTER,
                        reply -> SearchReply.read(reply, memory, LogMapping.DERIVED, scan));
                if (scan.anotherFollows) {
                    return new PageEnd(scan.position, false);
                }
                if (hits < batchSize) {
                    return new PageEnd(null, false);
                }
                if (System.nanoTime() - started >= scanTime.toNanos()) {
                    return new PageEnd(scan.position, scan.room > 0);
                }
                long fitting = Math.max(2, BATCH_BYTES * hits / Math.max(1, scan.batchBytes));
                batchSize = (int) Math.min(fitting, exact ? Math.min(MAX_BATCH, scan.room + 1) : MAX_BATCH);
            }
        }
    }

    /** Confirms the candidates of one page. */
    private static final class Scan implements SearchReply.Visitor {
        private static final Comparator<Position> OLDEST_FIRST =
                Comparator.comparingLong(Position::timestamp).thenComparing(Position::id);

        private final Comparator<Position> order;
        private final BiPredicate<String, Event> confirmed;
        private final Receiver receiver;
        private final ReadMemory memory;
        private @Nullable Position position;
        private int room;
        private long batchBytes;
        private boolean anotherFollows;

        Scan(Request request, BiPredicate<String, Event> confirmed, Receiver receiver, ReadMemory memory) {
            this.order = request.ascending() ? OLDEST_FIRST : OLDEST_FIRST.reversed();
            this.confirmed = confirmed;
            this.receiver = receiver;
            this.memory = memory;
            this.position = request.after();
            this.room = request.limit();
        }

        @Override
        public boolean visit(SearchReply.Hit hit) {
            StoredLog log = hit.log();
            Position here = new Position(log.event().timestamp(), log.id());
            // A log comes twice while it moves between indexes, or when another host repeats a broken reply.
            if (position == null || order.compare(here, position) > 0) {
                if (confirmed.test(log.index(), log.event())) {
                    if (room == 0) {
                        anotherFollows = true;
                        return false;
                    }
                    room = receiver.accept(log) ? room - 1 : 0;
                }
                position = here;
            }
            batchBytes += memory.used();
            memory.releaseAll();
            return true;
        }
    }

    private static SearchRequest.Builder batch(Request request, Clause query, @Nullable Position after, int size) {
        Clause filter = Clause.allOf(Clause.timeBetween(request.from(), request.to()), query);
        SearchRequest.Builder batch = SearchRequests.of(SearchRequests.patternsOf(request), filter, size)
                .timeout(SHARD_TIMEOUT)
                .sort(SearchRequests.byTimeAndId(request.ascending()));
        return after == null ? batch : batch.searchAfter(FieldValue.of(after.timestamp()), FieldValue.of(after.id()));
    }
}
