package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.LogRows;
import dev.millrace.runtime.Claim;
import dev.millrace.runtime.Sink;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Stores a batch that no node has written before. Its counts are taken before its rows are live, which is safe because
 * they become valid only with the commit, and that waits for {@link #settled}.
 */
final class FirstDelivery implements Sink.Delivery {
    private final String organization;
    private final Claim claim;
    private final List<LogRows> rows;
    private final Sink.Delivery toStandard;
    private final Flex flex;
    private boolean inStandard;
    private CompletableFuture<Void> inFiles = CompletableFuture.completedFuture(null);

    FirstDelivery(String organization, Claim claim, List<LogRows> rows, Sink.Delivery toStandard, Flex flex) {
        this.organization = organization;
        this.claim = claim;
        this.rows = rows;
        this.toStandard = toStandard;
        this.flex = flex;
    }

    @Override
    public void attempt() throws IOException {
        claim.requireHeld();
        if (!inStandard) {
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
}
