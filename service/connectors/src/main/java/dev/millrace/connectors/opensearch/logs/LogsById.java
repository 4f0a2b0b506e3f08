package dev.millrace.connectors.opensearch.logs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.rules.event.Condition;
import dev.millrace.rules.query.Query;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Looks logs up by id in all of an organization's indexes and days. */
public final class LogsById {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final OpenSearch cluster;
    private final String organization;

    public LogsById(OpenSearch cluster, String organization) {
        this.cluster = cluster;
        this.organization = organization;
    }

    /** Makes all that was stored until now visible, rejects included. */
    public void refresh() throws IOException {
        cluster.request("POST", "/" + everywhere() + "/_refresh", null);
    }

    /** Which of a few thousand logs are in an index, and match the query there. */
    public Set<String> matching(List<String> ids, Query query) throws IOException {
        if (ids.isEmpty()) {
            return Set.of();
        }
        Condition confirmed = query.toCondition();
        ObjectNode request = request(ids);
        request.withArray("/query/bool/filter").add(Translation.of(query).dsl());
        byte[] reply = cluster.searchRaw(
                IndexNames.logsPattern(organization, "*"),
                "&filter_path=" + SearchReply.FILTER,
                JSON.writeValueAsBytes(request));
        return SearchReply.read(reply).stream()
                .filter(log -> confirmed.test(log.event()))
                .map(StoredLog::id)
                .collect(Collectors.toSet());
    }

    /** The receive times of those of the logs that are in an index or with the rejects. */
    public Map<String, Long> receiveTimes(List<String> ids) throws IOException {
        Map<String, Long> times = new HashMap<>();
        if (!ids.isEmpty()) {
            for (JsonNode hit : cluster.search(everywhere(), request(ids).put("_source", LogMapping.RECEIVED_AT))
                    .at("/hits/hits")) {
                JsonNode time = hit.path("_source").path(LogMapping.RECEIVED_AT);
                times.put(
                        hit.path("_id").asText(),
                        time.isNumber()
                                ? time.asLong()
                                : Instant.parse(time.asText()).toEpochMilli());
            }
        }
        return times;
    }

    private String everywhere() {
        return IndexNames.logsPattern(organization, "*") + "," + IndexNames.rejectsPattern(organization);
    }

    private static ObjectNode request(List<String> ids) {
        // A log that is moving is in two indexes, and a truncated one is with the rejects too.
        ObjectNode request = JSON.createObjectNode().put("size", 3 * ids.size()).put("track_total_hits", false);
        ids.forEach(request.withArray("/query/bool/filter").addObject().withArray("/ids/values")::add);
        return request;
    }
}
