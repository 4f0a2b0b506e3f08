package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.LogRows;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.logs.store.StandardStore;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Claim;
import dev.millrace.runtime.ClaimLostException;
import dev.millrace.runtime.Sink;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Stores a batch that no node has written before. Its counts are taken before its rows are live, which is safe because
 * they become valid only with the commit, and that waits for {@link #settled}.
 */
final class FirstDelivery implements Sink.Delivery {
    private final String organization;
    private final Claim claim;
    private final Set<LocalDate> days;
    private final List<LogRows> rows;
    private final Sink.Delivery toStandard;
    private final Flex flex;
    private final CompletableFuture<Void> inFiles = new CompletableFuture<>();
    private boolean triedStandard;
    private boolean inStandard;

    FirstDelivery(
            Batch<Outcome> batch,
            Claim claim,
            Predicate<Outcome.Document> forFlex,
            Flex flex,
            StandardStore standard,
            Consumer<Batch<Settled>> onSettled)
            throws IOException {
        this.organization = batch.lane();
        this.claim = claim;
        this.days = NewRows.daysOf(batch);
        this.rows = NewRows.of(batch, forFlex);
        this.toStandard = standard.sink(
                        done -> onSettled.accept(done.with(done.items().stream()
                                .map(log -> hasRows(log.outcome(), forFlex) ? log.once(inFiles) : log)
                                .toList())),
                        forFlex)
                .prepare(batch);
        this.flex = flex;
    }

    @Override
    public void attempt() throws IOException {
        claim.requireHeld();
        if (!inStandard) {
            if (triedStandard && flex.isMoving(organization, days)) {
                // What a failed attempt has stored moves with its day, and only a takeover looks for it in the files.
                throw new ClaimLostException();
            }
            triedStandard = true;
            toStandard.attempt();
            inStandard = true;
        }
        if (rows.isEmpty()) {
            inFiles.complete(null);
        } else {
            flex.writers.admit(organization, claim);
            flex.fresh.add(organization, claim, rows, inFiles);
        }
    }

    @Override
    public CompletableFuture<Void> settled() {
        return inFiles;
    }

    private static boolean hasRows(Outcome log, Predicate<Outcome.Document> forFlex) {
        Outcome.Document own = log.document();
        return own != null && forFlex.test(own);
    }
}
