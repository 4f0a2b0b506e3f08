package dev.millrace.connectors.opensearch.logs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.logs.store.LogSearch;
import java.util.List;
import java.util.Objects;
import org.opensearch.client.opensearch._types.SortOptions;
import org.opensearch.client.opensearch._types.SortOrder;
import org.opensearch.client.opensearch.core.SearchRequest;
import org.opensearch.client.opensearch.core.search.Hit;

/** The parts that most searches have in common. */
public final class SearchRequests {
    private SearchRequests() {}

    /** A search that does not count its hits. */
    public static SearchRequest.Builder of(List<String> indexes, Clause filter, int size) {
        return of(filter, size).index(indexes);
    }

    /** The same without indexes, which a point in time names itself. */
    static SearchRequest.Builder of(Clause filter, int size) {
        return new SearchRequest.Builder()
                .query(filter.query())
                .size(size)
                .trackTotalHits(total -> total.enabled(false));
    }

    public static SortOptions sortedBy(String field, boolean ascending) {
        return SortOptions.of(
                sort -> sort.field(by -> by.field(field).order(ascending ? SortOrder.Asc : SortOrder.Desc)));
    }

    /** Has each hit hold only these members of its source. */
    public static SearchRequest.Builder withSource(SearchRequest.Builder request, List<String> members) {
        return request.source(source -> source.filter(filter -> filter.includes(members)));
    }

    static JsonNode member(Hit<JsonNode> hit, String name) {
        return Objects.requireNonNull(hit.source()).path(name);
    }

    /** The order of logs. */
    static List<SortOptions> byTimeAndId(boolean ascending) {
        return List.of(sortedBy(LogMapping.TIMESTAMP, ascending), sortedBy(LogMapping.ID, ascending));
    }

    static List<String> patternsOf(LogSearch.Request search) {
        return search.indexes().stream()
                .map(index -> IndexNames.logsPattern(search.organization(), index))
                .toList();
    }
}
