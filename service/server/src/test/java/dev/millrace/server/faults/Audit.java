package dev.millrace.server.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.server.testing.Api;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Reads every document and reject back from OpenSearch, and compares their numbers with the acknowledged ones. */
final class Audit {
    private static final int PAGE = 10_000;
    private static final int REJECTS_PAGE = 2000;
    private static final String SCROLL = "scroll=5m&filter_path=_scroll_id,hits.hits.fields,hits.hits._source";

    private final OpenSearch cluster;
    private final BitSet acknowledged;
    private final BitSet found = new BitSet();
    private final BitSet duplicated = new BitSet();
    private final BitSet misplaced = new BitSet();
    private final Map<String, Long> rejects = new TreeMap<>();
    private long indexed;

    Audit(OpenSearch cluster, String organization, BitSet acknowledged) throws IOException {
        this.cluster = cluster;
        this.acknowledged = acknowledged;
        cluster.request("POST", "/_refresh", null);
        ObjectNode numbers = Api.JSON.createObjectNode().put("size", PAGE).put("stored_fields", "_none_");
        numbers.putArray("docvalue_fields").add("host").add("service");
        scroll(IndexNames.logsPattern(organization, "*"), numbers, this::countDocument);
        scroll(
                IndexNames.rejectsPattern(organization),
                Api.JSON.createObjectNode().put("size", REJECTS_PAGE),
                this::countReject);
    }

    BitSet lost() {
        BitSet lost = (BitSet) acknowledged.clone();
        lost.andNot(found);
        return lost;
    }

    boolean isClean() {
        return lost().isEmpty() && duplicated.isEmpty() && misplaced.isEmpty();
    }

    @Override
    public String toString() {
        int keptUnacknowledged = found.cardinality() - acknowledged.cardinality() + lost().cardinality();
        return String.join(
                "\n",
                "acknowledged: " + acknowledged.cardinality(),
                "kept without an acknowledgement: " + keptUnacknowledged,
                "indexed: " + indexed,
                "rejected: " + rejects,
                "lost: " + describe(lost()),
                "duplicated: " + describe(duplicated),
                "in the wrong place or with the wrong reason: " + describe(misplaced));
    }

    private static String describe(BitSet numbers) {
        List<Integer> first = numbers.stream().limit(10).boxed().toList();
        return numbers.cardinality() + (first.isEmpty() ? "" : ", such as " + first);
    }

    private void countDocument(JsonNode hit) {
        JsonNode fields = hit.path("fields");
        int number = Ledger.numberOf(
                fields.path("host").path(0).asText(),
                fields.path("service").path(0).asText());
        indexed++;
        count(number, !Ledger.isTooOld(number));
    }

    private void countReject(JsonNode hit) {
        JsonNode reject = hit.path("_source");
        byte[] original = Base64.getDecoder().decode(reject.path("original").asText());
        JsonNode log = Api.json(new String(original, StandardCharsets.UTF_8));
        int number =
                Ledger.numberOf(log.path("host").asText(), log.path("service").asText());
        String reason = reject.path("reason").asText();
        rejects.merge(reason, 1L, Long::sum);
        count(
                number,
                switch (reason) {
                    case "date_too_old" -> Ledger.isTooOld(number) || Ledger.dependsOnRules(number);
                    case "refused_by_opensearch" ->
                        reject.path("detail").asText().endsWith("injected");
                    default -> false;
                });
    }

    private void count(int number, boolean belongsThere) {
        (found.get(number) ? duplicated : found).set(number);
        if (!belongsThere) {
            misplaced.set(number);
        }
    }

    private void scroll(String pattern, ObjectNode request, Consumer<JsonNode> each) throws IOException {
        request.putArray("sort").add("_doc");
        JsonNode page = cluster.request(
                "POST", "/" + pattern + "/_search?allow_partial_search_results=false&" + SCROLL, request);
        while (!page.at("/hits/hits").isEmpty()) {
            page.at("/hits/hits").forEach(each);
            ObjectNode next = Api.JSON
                    .createObjectNode()
                    .put("scroll_id", page.path("_scroll_id").asText());
            page = cluster.request("POST", "/_search/scroll?" + SCROLL, next);
        }
    }
}
