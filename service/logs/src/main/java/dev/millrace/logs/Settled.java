package dev.millrace.logs;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * What became of a log in the end, which differs from what the rules intended if the store refused it.
 *
 * @param repeated whether an earlier delivery had stored it already
 * @param overtaken whether a newer delivery has decided otherwise, so that this one has taken its copies back
 * @param stored completes when it is stored. Rows for the Flex tier are written a moment later, if at all
 */
public record Settled(Outcome outcome, boolean repeated, boolean overtaken, CompletionStage<Void> stored) {
    private static final CompletionStage<Void> ALREADY = CompletableFuture.completedFuture(null);

    public Settled(Outcome outcome, boolean repeated, boolean overtaken) {
        this(outcome, repeated, overtaken, ALREADY);
    }

    public Settled once(CompletionStage<Void> later) {
        return new Settled(outcome, repeated, overtaken, later);
    }
}
