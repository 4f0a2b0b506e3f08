package dev.millrace.connectors.opensearch.logs;

import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchException;
import dev.millrace.connectors.opensearch.PartialAnswerException;
import dev.millrace.logs.store.DocumentScan;
import dev.millrace.logs.store.GroupScan;
import dev.millrace.logs.store.Narrowing;
import dev.millrace.logs.store.Snapshot;
import dev.millrace.logs.store.TooCostlyException;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.opensearch._types.aggregations.TermsAggregation;
import org.opensearch.client.opensearch.core.CreatePitResponse;
import org.opensearch.client.opensearch.core.SearchRequest;
import org.opensearch.client.opensearch.core.search.Pit;

/** A {@link Snapshot} that OpenSearch holds open. */
public final class PointInTime implements Snapshot {
    private static final String OPEN_SHARDS_SETTING = "search.max_open_pit_context";

    /** The names go into a URL, and OpenSearch reads 4 KB of one. */
    private static final int MAX_NAMES_LENGTH = 3_500;

    private final OpenSearch openSearch;
    private final OpenSearch keeper;
    private final Clause window;
    private final long deadline;

    /** The id is null if there is no index to read. */
    private final @Nullable String id;

    /** @throws TooCostlyException if OpenSearch cannot keep that many shards open */
    public PointInTime(OpenSearch openSearch, Request request) throws IOException {
        this.openSearch = openSearch;
        // A request that opens or closes it is never broken off, or it would stay open until it expires.
        this.keeper = openSearch.forReader(ReadMemory.unlimited());
        this.window = Clause.timeBetween(request.from(), request.to() - 1);
        this.deadline = request.deadline();
        List<String> patterns = request.names().stream()
                .map(name -> IndexNames.streamPattern(request.organization(), request.type(), name))
                .toList();
        this.id = patterns.isEmpty() || request.from() >= request.to() ? null : open(patterns);
    }

    @Override
    public DocumentScan documents(Narrowing narrowing, DocumentScan.Order order, DocumentScan.Parts parts) {
        return new HitScan(this, NarrowingClauses.of(narrowing), order, parts);
    }

    @Override
    public GroupScan groups(Narrowing narrowing, List<GroupScan.Key> keys, long grain, DocumentScan.Order order) {
        return new CompositeScan(this, NarrowingClauses.of(narrowing), keys, grain, order);
    }

    /** OpenSearch keeps only some hundred shards open at points in time, so those without logs in the range are left out. */
    private @Nullable String open(List<String> patterns) throws IOException {
        TermsAggregation indexes =
                DimensionField.INDEX.listed().size(MAX_NAMES_LENGTH).build();
        SearchRequest.Builder probe = SearchRequests.of(patterns, window, 0)
                .terminateAfter(1L)
                .aggregations("indexes", indexes.toAggregation());
        List<String> names = AggregatedGroup.of(openSearch.search(probe)).groups("indexes").stream()
                .map(index -> index.key().asText())
                .toList();
        if (names.isEmpty()) {
            return null;
        }
        List<String> targets = String.join(",", names).length() > MAX_NAMES_LENGTH ? patterns : names;
        try {
            CreatePitResponse opened = keeper.client()
                    .createPit(pit -> pit.index(targets)
                            .allowPartialPitCreation(false)
                            .keepAlive(time -> time.time(millisLeft() / 1_000 + 10 + "s")));
            if (opened.shards() != null && opened.shards().failed() > 0) {
                throw new PartialAnswerException(false);
            }
            return Objects.requireNonNull(opened.pitId());
        } catch (OpenSearchException e) {
            if (e.error().toString().contains(OPEN_SHARDS_SETTING)) {
                throw new TooCostlyException("The running queries read more shards than OpenSearch allows ("
                        + OPEN_SHARDS_SETTING + "). Shorten the time range, or name one index");
            }
            throw e;
        }
    }

    boolean isEmpty() {
        return id == null;
    }

    /** A count of the reader's memory for one scan. */
    ReadMemory newMemory() {
        return openSearch.memory().part();
    }

    /** A search among the snapshot's logs. */
    SearchRequest.Builder request(Clause filter, int size) {
        return SearchRequests.of(Clause.allOf(window, filter), size)
                .pit(Pit.of(pit -> pit.id(Objects.requireNonNull(id))))
                .timeout(millisLeft() + "ms");
    }

    /** @param wanted the paths of the reply to keep, besides those that show whether it is whole */
    <T> T search(SearchRequest.Builder request, String wanted, OpenSearch.ReplyReader<T> reader) throws IOException {
        return openSearch.search(request, "timed_out,_shards.failed," + wanted, reader);
    }

    AggregatedGroup aggregate(SearchRequest.Builder request, ReadMemory memory) throws IOException {
        return AggregatedGroup.of(openSearch.forReader(memory).search(request));
    }

    private long millisLeft() {
        return Math.max(1, Duration.ofNanos(deadline - System.nanoTime()).toMillis() + 1);
    }

    @Override
    public void close() throws IOException {
        if (id != null) {
            keeper.client().deletePit(request -> request.pitId(id));
        }
    }
}
