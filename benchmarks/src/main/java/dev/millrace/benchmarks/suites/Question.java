package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.harness.Http;
import java.io.IOException;

/**
 * A search or an aggregation.
 *
 * @param rest the members of the request besides its filter, with single quotes
 */
record Question(String name, String route, String query, String rest) {
    static final String SEARCH = "/api/v2/logs/events/search";
    static final String AGGREGATE = "/api/v2/logs/analytics/aggregate";
    static final String PAGE = "'page':{'limit':50}";
    static final String COUNT = "'compute':[{'aggregation':'count'}]";

    private static final ObjectMapper JSON = new ObjectMapper();

    /** Returns the logs, or the buckets. */
    JsonNode ask(Http api, String index, long from, long to) throws IOException, InterruptedException {
        ObjectNode request = (ObjectNode) JSON.readTree("{" + rest.replace('\'', '"') + "}");
        request.putObject("filter")
                .put("query", query)
                .put("from", Long.toString(from))
                .put("to", Long.toString(to))
                .putArray("indexes")
                .add(index);
        return api.json("POST", route, request).at(route.equals(SEARCH) ? "/data" : "/data/buckets");
    }
}
