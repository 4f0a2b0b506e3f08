package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.LogRows;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.runtime.Claim;
import dev.millrace.runtime.ClaimLostException;
import dev.millrace.runtime.Sink;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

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
    private boolean triedStandard;
    private boolean inStandard;
    private CompletableFuture<Void> inFiles = CompletableFuture.completedFuture(null);

    FirstDelivery(
            String organization,
            Claim claim,
            Set<LocalDate> days,
            List<LogRows> rows,
            Sink.Delivery toStandard,
            Flex flex) {
        this.organization = organization;
        this.claim = claim;
        this.days = days;
        this.rows = rows;
        this.toStandard = toStandard;
        this.flex = flex;
    }

    @Override
    public void attempt() throws IOException {
        claim.requireHeld();
        if (!inStandard) {
            if (triedStandard && isMoving()) {
                // What a failed attempt has stored moves with its day, and only a takeover looks for it in the files.
                throw new ClaimLostException();
            }
            triedStandard = true;
            toStandard.attempt();
            inStandard = true;
        }
        if (!rows.isEmpty()) {
            flex.writers.admit(organization, claim);
            inFiles = flex.fresh.add(organization, claim, rows);
        }
    }

    @Override
    public CompletableFuture<Void> settled() {
        return inFiles;
    }

    /** The database is asked only for past days, since no other can move. */
    private boolean isMoving() throws IOException {
        LocalDate today = StoredDay.dayOf(flex.list.clock().millis());
        return days.stream().anyMatch(today::isAfter)
                && flex.moves.of(organization).stream()
                        .anyMatch(move -> days.contains(move.day().day()));
    }
}
