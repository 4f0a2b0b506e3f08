package dev.millrace.server.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.server.faults.NumberedLogs.Kind;
import dev.millrace.server.testing.Api;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Reads one organization's documents and rejects back from both tiers, and compares their numbers with its ledger. */
final class StoredLogs {
    private static final int PAGE = 10_000;
    private static final int REJECTS_PAGE = 2000;
    private static final String SCROLL =
            "scroll=5m&filter_path=_scroll_id,hits.hits._index,hits.hits.fields,hits.hits._source";

    final Organization organization;
    final BitSet lost = new BitSet();
    final BitSet duplicated = new BitSet();
    final BitSet misplaced = new BitSet();
    final Map<String, Long> byIndex = new TreeMap<>();
    final Map<String, Long> rejectsByReason = new TreeMap<>();
    final Map<String, Long> rejectsByIndex = new TreeMap<>();
    final long kept;
    /** The logs that are stored nowhere, and that some version of the rules excludes. */
    final long excluded;

    long inFlex;

    private final OpenSearch cluster;
    private final List<String> movedDays;
    private final BitSet found = new BitSet();

    StoredLogs(OpenSearch cluster, FlexTier flex, Organization organization) throws IOException {
        this.movedDays = flex.movedDays();
        this.cluster = cluster;
        this.organization = organization;
        ObjectNode numbers = Api.JSON.createObjectNode().put("size", PAGE).put("stored_fields", "_none_");
        numbers.putArray("docvalue_fields").add("host").add("service");
        scroll(IndexNames.logsPattern(organization.id(), "*"), numbers, this::countDocument);
        scroll(
                IndexNames.rejectsPattern(organization.id()),
                Api.JSON.createObjectNode().put("size", REJECTS_PAGE),
                this::countReject);
        flex.forEachLog(organization, (index, number) -> {
            inFlex++;
            countIndexed(index, number, !index.equals(Rules.MAIN));
        });
        BitSet absent = organization.ledger().kept(found);
        kept = absent.cardinality();
        absent.andNot(found);
        absent.stream().filter(number -> !Kind.of(number).mayBeExcluded()).forEach(lost::set);
        excluded = absent.cardinality() - lost.cardinality();
    }

    private void countDocument(JsonNode hit) {
        JsonNode fields = hit.path("fields");
        int number = NumberedLogs.numberOf(
                fields.path("host").path(0).asText(),
                fields.path("service").path(0).asText());
        String day = hit.path("_index").asText();
        String index = IndexNames.indexOf(day);
        if (!movedDays.contains(day)) {
            countIndexed(index, number, !(organization.rules().usesFlex && index.equals(Rules.THIRD)));
        }
    }

    private void countIndexed(String index, int number, boolean isInItsTier) {
        byIndex.merge(index, 1L, Long::sum);
        count(number, isInItsTier && Kind.of(number).mayBeIn(index));
    }

    private void countReject(JsonNode hit) {
        JsonNode reject = hit.path("_source");
        byte[] original = Base64.getDecoder().decode(reject.path("original").asText());
        JsonNode log = Api.json(new String(original, StandardCharsets.UTF_8));
        int number = NumberedLogs.numberOf(
                log.path("host").asText(), log.path("service").asText());
        String reason = reject.path("reason").asText();
        rejectsByReason.merge(reason, 1L, Long::sum);
        rejectsByIndex.merge(reject.path("index").asText(), 1L, Long::sum);
        count(
                number,
                switch (reason) {
                    case "date_too_old" -> Kind.of(number).mayBeTooOld();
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
        cluster.request("DELETE", "/_search/scroll/_all", null);
    }
}
