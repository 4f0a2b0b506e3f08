package dev.millrace.connectors.opensearch.logs;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.logs.CopyIds;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.StoredLog;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.store.DocumentScan;
import dev.millrace.logs.store.LogsById;
import dev.millrace.rules.event.Condition;
import dev.millrace.rules.query.Query;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.opensearch.client.opensearch.core.SearchRequest;
import org.opensearch.client.opensearch.core.search.Hit;

/** Looks logs up by id in OpenSearch. */
public record ClusterLogsById(OpenSearch cluster, String organization) implements LogsById {
    // A log that is being moved is in both its old and its new indexes, and one stored in part is also a reject.
    private static final int PLACES_PER_LOG = 2 * Outcome.MAX_COPIES + 1;
    private static final int MAX_HITS = 10_000;
    private static final int IDS_PER_REQUEST = MAX_HITS / PLACES_PER_LOG;

    @Override
    public Set<String> matching(List<String> ids, Query query) throws IOException {
        Set<String> found = new HashSet<>();
        for (List<String> some : Lists.partition(ids, IDS_PER_REQUEST)) {
            found.addAll(matchingAmong(some, query));
        }
        return found;
    }

    private Set<String> matchingAmong(List<String> ids, Query query) throws IOException {
        Condition confirmed = query.toCondition();
        SearchRequest.Builder request = request(
                List.of(IndexNames.logsPattern(organization, "*")),
                ids,
                Translation.of(query).dsl());
        Set<String> found = new HashSet<>();
        try (ReadMemory memory = cluster.memory().part()) {
            SearchReply.Visitor confirming = hit -> {
                StoredLog log = hit.log();
                if (confirmed.test(log.event())) {
                    found.add(CopyIds.originalOf(log.id()));
                }
                memory.releaseAll();
                return true;
            };
            cluster.search(
                    request,
                    SearchReply.FILTER,
                    reply -> SearchReply.read(reply, memory, LogMapping.DERIVED, confirming));
        }
        return found;
    }

    @Override
    public Map<String, Long> receiveTimes(List<String> ids) throws IOException {
        Map<String, Long> times = new HashMap<>();
        hits(ids, List.of(LogMapping.RECEIVED_AT))
                .forEach(hit -> times.put(
                        hit.id(),
                        SearchRequests.member(hit, LogMapping.RECEIVED_AT).asLong()));
        return times;
    }

    @Override
    public Map<String, Places> places(List<String> ids) throws IOException {
        Map<String, Places> places = new HashMap<>();
        hits(ids, List.of(LogMapping.ID, DocumentScan.INDEX))
                .forEach(hit -> places.merge(hit.id(), placeOf(hit), Places::plus));
        return places;
    }

    private static Places placeOf(Hit<JsonNode> hit) {
        StreamId stream = IndexNames.parse(hit.index()).orElseThrow().stream();
        if (stream == null) {
            return Places.ofReject(
                    SearchRequests.member(hit, DocumentScan.INDEX).textValue());
        }
        boolean isCopy = !SearchRequests.member(hit, LogMapping.ID).asText().equals(hit.id());
        return isCopy ? new Places(null, List.of(stream.label()), false, null) : Places.ofDocument(stream.label());
    }

    private List<Hit<JsonNode>> hits(List<String> ids, List<String> fields) throws IOException {
        // Most logs are in one place or none, so a single request usually has room for all hits.
        List<Hit<JsonNode>> hits = ids.isEmpty() ? List.of() : someHits(ids, fields);
        if (hits.size() < MAX_HITS) {
            return hits;
        }
        List<Hit<JsonNode>> all = new ArrayList<>();
        for (List<String> some : Lists.partition(ids, IDS_PER_REQUEST)) {
            all.addAll(someHits(some, fields));
        }
        return all;
    }

    private List<Hit<JsonNode>> someHits(List<String> ids, List<String> fields) throws IOException {
        SearchRequest.Builder request = request(IndexNames.allPatterns(organization), ids, Clause.everything());
        return cluster.search(SearchRequests.withSource(request, fields)).hits().hits();
    }

    private static SearchRequest.Builder request(List<String> indexes, List<String> ids, Clause filter) {
        return SearchRequests.of(
                indexes, Clause.allOf(Clause.ids(ids), filter), Math.min(MAX_HITS, PLACES_PER_LOG * ids.size()));
    }
}
