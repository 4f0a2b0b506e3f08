package dev.millrace.connectors.opensearch.logs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.store.ScheduledRows;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.opensearch.client.opensearch._types.Refresh;
import org.opensearch.client.opensearch.core.DeleteByQueryResponse;
import org.opensearch.client.opensearch.core.SearchRequest;
import org.opensearch.client.opensearch.core.search.Hit;

/** Finds and deletes the rows of scheduled flows in OpenSearch. */
public record ClusterScheduledRows(OpenSearch cluster, String organization) implements ScheduledRows {
    private static final int PAGE = 2_000;

    @Override
    public Optional<Row> latest(Selection selection) throws IOException {
        return hits(request(selection, 1).sort(SearchRequests.sortedBy(LogMapping.TIMESTAMP, false))).stream()
                .findFirst()
                .map(hit -> new Row(hit.id(), hit.sort().get(0).longValue(), receivedAt(hit)));
    }

    @Override
    public void forEach(Selection selection, ObjLongConsumer<StreamId> receiver) throws IOException {
        List<Hit<JsonNode>> page = List.of();
        do {
            SearchRequest.Builder next = request(selection, PAGE)
                    .sort(SearchRequests.sortedBy(LogMapping.ID, true), SearchRequests.sortedBy("_index", true));
            page = hits(
                    page.isEmpty() ? next : next.searchAfter(page.get(PAGE - 1).sort()));
            for (Hit<JsonNode> hit : page) {
                StreamId stream = IndexNames.parse(hit.index()).orElseThrow().stream();
                receiver.accept(Objects.requireNonNull(stream), receivedAt(hit));
            }
        } while (page.size() == PAGE);
    }

    @Override
    public void delete(Selection selection) throws IOException {
        delete(IndexNames.streamPatterns(organization), clauseOf(selection, LogMapping.TIMESTAMP));
        delete(List.of(IndexNames.rejectsPattern(organization)), clauseOf(selection, LogMapping.RECEIVED_AT));
    }

    private SearchRequest.Builder request(Selection selection, int size) {
        return SearchRequests.of(
                IndexNames.streamPatterns(organization), clauseOf(selection, LogMapping.TIMESTAMP), size);
    }

    private List<Hit<JsonNode>> hits(SearchRequest.Builder request) throws IOException {
        return cluster.search(SearchRequests.withSource(request, List.of(LogMapping.RECEIVED_AT)))
                .hits()
                .hits();
    }

    private static long receivedAt(Hit<JsonNode> hit) {
        return SearchRequests.member(hit, LogMapping.RECEIVED_AT).asLong();
    }

    private void delete(List<String> indexes, Clause rows) throws IOException {
        DeleteByQueryResponse reply = cluster.client()
                .deleteByQuery(
                        request -> request.index(indexes).query(rows.query()).refresh(Refresh.True));
        if (Boolean.TRUE.equals(reply.timedOut()) || !reply.failures().isEmpty()) {
            throw new IOException("Not all of the flow's earlier rows could be removed");
        }
    }

    private static Clause clauseOf(Selection selection, String dateField) {
        if (selection instanceof WithId id) {
            return Clause.regexp(LogMapping.ID, id.regex());
        } else if (selection instanceof Dated dated) {
            return Clause.timeBetween(dateField, dated.from(), dated.to() - 1);
        } else if (selection instanceof Not not) {
            return Clause.not(clauseOf(not.negated(), dateField));
        } else if (selection instanceof AnyOf any) {
            return Clause.anyOf(
                    any.parts().stream().map(part -> clauseOf(part, dateField)).toList());
        }
        return Clause.allOf(((AllOf) selection)
                .parts().stream().map(part -> clauseOf(part, dateField)).toList());
    }
}
