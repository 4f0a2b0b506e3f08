package dev.millrace.connectors.opensearch.indexing;

import dev.millrace.connectors.opensearch.Bulk;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.logs.FacetFields;
import dev.millrace.connectors.opensearch.logs.LogDocument;
import dev.millrace.connectors.opensearch.rejects.Reject;
import dev.millrace.connectors.opensearch.rejects.RejectReason;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Failures;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The documents and rejects of one batch. What OpenSearch refuses for good is written again as a reject. */
final class Writes implements Bulk.Listener<Writes.Write> {
    /** @param reject null for the log's document */
    record Write(Placement placement, @Nullable Reject reject) {}

    private record Refusal(Write write, String reason) {}

    private record Target(String index, LocalDate day) {}

    private final String organization;
    private final DailyIndexes indexes;
    private final List<Placement> placements;
    private final Bulk<Write> bulk;
    private final LogDocument documents = new LogDocument();
    private final Map<Target, String> logAliases = new HashMap<>();
    private final Map<String, FacetFields> facetsByAlias = new HashMap<>();
    private final Deque<Refusal> refusals = new ArrayDeque<>();
    private final long startedAt = System.nanoTime();
    private int attempts;
    private boolean createdIndex;

    Writes(Batch<Outcome> batch, DailyIndexes indexes) throws IOException {
        this.organization = batch.lane();
        this.indexes = indexes;
        this.placements = batch.items().stream().map(Placement::new).toList();
        this.bulk = new Bulk<>(placements.size());
        for (Placement placement : placements) {
            add(placement);
        }
    }

    List<Placement> placements() {
        return placements;
    }

    boolean wasHeldUp() {
        return attempts > 1 || createdIndex || System.nanoTime() - startedAt > Batch.HELD_UP_AFTER.toNanos();
    }

    void send(OpenSearch cluster) throws IOException {
        attempts++;
        for (Map.Entry<String, FacetFields> target : facetsByAlias.entrySet()) {
            indexes.addFacets(target.getKey(), target.getValue());
        }
        do {
            while (!refusals.isEmpty()) {
                park(refusals.removeFirst());
            }
            bulk.send(cluster, this);
        } while (!refusals.isEmpty());
    }

    @Override
    public void settled(Write write, Bulk.Result result, String reason) {
        if (result == Bulk.Result.REFUSED) {
            refusals.add(new Refusal(write, reason));
        } else if (result != Bulk.Result.CREATED && attempts == 1) {
            // On a later attempt, what is there may be this delivery's own write whose reply was lost.
            write.placement().markRepeated();
        }
    }

    @Override
    public void createIndex(String alias) throws IOException {
        FacetFields facets = facetsByAlias.get(alias);
        if (facets == null) {
            indexes.create(alias, Reject.mapping());
        } else {
            indexes.createForLogs(alias, facets);
        }
        createdIndex = true;
    }

    private void add(Placement placement) throws IOException {
        Outcome outcome = placement.outcome();
        Outcome.Document document = outcome.document();
        if (document != null) {
            String alias = logAliases.computeIfAbsent(
                    new Target(document.index(), placement.day()),
                    target -> IndexNames.logs(organization, target.index(), target.day()));
            facetsByAlias.put(alias, document.facets());
            try {
                write(
                        new Write(placement, null),
                        alias,
                        out -> documents.write(
                                placement.id(),
                                document.event(),
                                outcome.rulesVersion(),
                                document.limits(),
                                document.facets(),
                                out));
            } catch (IOException | RuntimeException e) {
                reject(placement, RejectReason.PROCESSING_FAILED, Failures.describe(e));
                return;
            }
        }
        if (outcome.reject() != null) {
            writeReject(placement, outcome.reject());
        }
    }

    private void park(Refusal refusal) throws IOException {
        Placement placement = refusal.write().placement();
        Reject refused = refusal.write().reject();
        if (refused == null) {
            reject(placement, RejectReason.REFUSED_BY_OPENSEARCH, refusal.reason());
            return;
        }
        Reject shortened = refused.shortened();
        if (refused.isWhole() && !shortened.isWhole()) {
            writeReject(placement, shortened);
            return;
        }
        // There is nowhere else to keep it, so the batch waits until OpenSearch takes it.
        writeReject(placement, refused);
        throw new IOException("A reject cannot be stored: " + refusal.reason());
    }

    private void reject(Placement placement, RejectReason reason, String detail) throws IOException {
        Outcome intended = placement.outcome();
        placement.replace(Outcome.rejected(
                Reject.of(intended.received(), reason, detail, intended.rulesVersion()), intended.index()));
        add(placement);
    }

    private void writeReject(Placement placement, Reject reject) throws IOException {
        write(new Write(placement, reject), IndexNames.rejects(organization, placement.day()), reject::write);
    }

    private void write(Write write, String alias, Bulk.Document document) throws IOException {
        Placement placement = write.placement();
        bulk.index(write, alias, placement.id(), placement.version(), document);
        if (!placement.aliases().contains(alias)) {
            placement.aliases().add(alias);
        }
    }
}
