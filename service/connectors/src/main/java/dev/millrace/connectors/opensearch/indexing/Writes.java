package dev.millrace.connectors.opensearch.indexing;

import dev.millrace.connectors.opensearch.Bulk;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.logs.LogDocument;
import dev.millrace.connectors.opensearch.rejects.RejectDocument;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Reject;
import dev.millrace.logs.RejectReason;
import dev.millrace.logs.StreamType;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Claim;
import dev.millrace.runtime.ClaimLostException;
import dev.millrace.runtime.Failures;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The documents and rejects of one batch. What OpenSearch refuses for good is written again as a reject. */
final class Writes implements Bulk.Listener<Writes.Write> {
    /** One of a log's documents, or else its reject. */
    record Write(
            Placement placement,
            Outcome.@Nullable Document document,
            @Nullable Reject reject,
            long version) {}

    private record Refusal(Write write, String reason) {}

    private record Target(StreamType type, String index, LocalDate day) {}

    private final String organization;
    private final DailyIndexes indexes;
    private final Predicate<Outcome.Document> elsewhere;
    private final List<Placement> placements;
    private final Bulk<Write> bulk = new Bulk<>();
    private final LogDocument documents = new LogDocument();
    private final Map<Target, String> logAliases = new HashMap<>();
    private final Map<String, FacetFields> facetsByAlias = new HashMap<>();
    private final Set<String> undeclared = new HashSet<>();
    private final Deque<Refusal> refusals = new ArrayDeque<>();
    private final long startedAt = System.nanoTime();
    private final @Nullable Claim claim;
    private final boolean redelivered;
    /** The alias of this delivery's writer, under each alias that it writes to. */
    private final Map<String, String> writerAliases = new LinkedHashMap<>();

    private boolean othersAreShutOut;
    private int attempts;

    Writes(Batch<Outcome> batch, DailyIndexes indexes, Predicate<Outcome.Document> elsewhere) throws IOException {
        this.elsewhere = elsewhere;
        this.organization = batch.lane();
        this.indexes = indexes;
        this.claim = batch.claim();
        this.redelivered = batch.redelivered();
        this.placements = batch.items().stream()
                .map(outcome -> new Placement(outcome, claim))
                .toList();
        for (Placement placement : placements) {
            add(placement);
        }
    }

    List<Placement> placements() {
        return placements;
    }

    /** Whether this took so long that another node may have taken over, and nothing would have stopped these writes. */
    boolean wasHeldUp() {
        return claim == null && System.nanoTime() - startedAt > Batch.HELD_UP_AFTER.toNanos();
    }

    void send(OpenSearch cluster) throws IOException {
        attempts++;
        if (claim != null) {
            claim.requireHeld();
            shutOut(cluster, claim.earlierWriters());
        }
        for (Map.Entry<String, FacetFields> target : facetsByAlias.entrySet()) {
            indexes.addFacets(target.getKey(), target.getValue());
        }
        do {
            while (!refusals.isEmpty()) {
                park(refusals.removeFirst());
            }
            if (claim != null) {
                addWriterAliases(cluster, claim);
            }
            bulk.send(cluster, this);
        } while (!refusals.isEmpty());
    }

    @Override
    public void settled(Write write, Bulk.Result result, String reason) {
        Placement placement = write.placement();
        if (result == Bulk.Result.OUTDATED
                && placement.aliases().size() > 1
                && write.version() == placement.version()) {
            placement.markOvertaken();
        }
        if (result == Bulk.Result.REFUSED) {
            refusals.add(new Refusal(write, reason));
        } else if (result != Bulk.Result.CREATED
                && attempts == 1
                && !bulk.wasResent()
                && (claim == null || redelivered)) {
            // Otherwise, what is there may be this delivery's own write whose reply was lost.
            placement.markRepeated();
        }
    }

    @Override
    public void createIndex(String alias) throws IOException {
        if (claim != null) {
            // The writer has been shut out, or the index was dropped. Either way the logs must be read again.
            throw new ClaimLostException();
        }
        create(alias);
    }

    /** Removes earlier writers' aliases, so that no late write of theirs can land after this delivery's sweep. */
    private void shutOut(OpenSearch cluster, List<String> writers) throws IOException {
        if (!writers.isEmpty() && !othersAreShutOut) {
            for (LocalDate day :
                    placements.stream().map(Placement::day).distinct().toList()) {
                WriterAliases.remove(cluster, writers, IndexNames.dayPattern(organization, day));
            }
            othersAreShutOut = true;
        }
    }

    private void addWriterAliases(OpenSearch cluster, Claim held) throws IOException {
        for (String alias : writerAliases.keySet()) {
            held.setUp(alias, () -> WriterAliases.add(cluster, held.writer(), alias, () -> create(alias)));
        }
    }

    private void create(String alias) throws IOException {
        FacetFields facets = facetsByAlias.get(alias);
        if (facets == null) {
            indexes.create(List.of(alias), RejectDocument.newIndex());
        } else {
            indexes.createForLogs(
                    alias, facets, undeclared.contains(alias) ? IndexNames.undeclared(organization) : null);
        }
    }

    private void add(Placement placement) throws IOException {
        Outcome outcome = placement.outcome();
        if (outcome.document() != null) {
            writeDocument(placement, outcome.document());
            List<Outcome.Document> copies = outcome.branches().copies();
            for (int i = 0; i < copies.size(); i++) {
                writeDocument(placement, copies.get(i));
            }
        }
        Reject reject = placement.outcome().reject();
        if (reject != null) {
            writeReject(placement, reject);
        }
    }

    private void writeDocument(Placement placement, Outcome.Document document) {
        if (elsewhere.test(document)) {
            return;
        }
        String alias = aliasOf(placement, document);
        facetsByAlias.put(alias, document.facets());
        if (!document.routing().declared()) {
            undeclared.add(alias);
        }
        try {
            write(
                    new Write(placement, document, null, placement.version()),
                    alias,
                    out -> documents.write(
                            document.shownId(placement.id()),
                            document.event(),
                            placement.outcome().rules().number(),
                            document.limits(),
                            document.facets(),
                            out));
        } catch (IOException | RuntimeException e) {
            placement.replace(
                    placement.outcome().refused(document, RejectReason.PROCESSING_FAILED, Failures.describe(e)), alias);
        }
    }

    private String aliasOf(Placement placement, Outcome.Document document) {
        return logAliases.computeIfAbsent(
                new Target(document.routing().type(), document.index(), placement.day()),
                target -> IndexNames.stream(organization, target.type(), target.index(), target.day()));
    }

    private void park(Refusal refusal) throws IOException {
        Placement placement = refusal.write().placement();
        Reject refused = refusal.write().reject();
        if (refused == null) {
            Outcome.Document document = Objects.requireNonNull(refusal.write().document());
            placement.replace(
                    placement.outcome().refused(document, RejectReason.REFUSED_BY_OPENSEARCH, refusal.reason()),
                    aliasOf(placement, document));
            writeReject(placement, Objects.requireNonNull(placement.outcome().reject()));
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

    private void writeReject(Placement placement, Reject reject) throws IOException {
        Outcome outcome = placement.outcome();
        Reject stored =
                reject.with(outcome.document() != null, outcome.branches().destinations());
        write(
                new Write(placement, null, stored, placement.version()),
                IndexNames.rejects(organization, placement.day()),
                out -> RejectDocument.write(stored, outcome.index(), out));
    }

    private void write(Write write, String alias, Bulk.Document document) throws IOException {
        Placement placement = write.placement();
        String target = claim == null ? alias : writerAliases.get(alias);
        if (target == null) {
            target = IndexNames.forWriter(Objects.requireNonNull(claim).writer(), alias);
            writerAliases.put(alias, target);
        }
        bulk.index(write, target, placement.id(), placement.version(), document);
        if (!placement.aliases().contains(alias)) {
            placement.aliases().add(alias);
        }
    }
}
