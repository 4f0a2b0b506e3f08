package dev.millrace.connectors.opensearch.indexing;

import dev.millrace.connectors.opensearch.rejects.Reject;
import dev.millrace.connectors.opensearch.rejects.RejectReason;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.runtime.Received;
import org.jspecify.annotations.Nullable;

/**
 * What the rules made of one log. With neither a document nor a reject, a user's rule excluded it.
 *
 * @param document what to index, if anything
 * @param reject what to keep with the rejects, if anything; a truncated log has both
 */
public record Outcome(
        Received received,
        long rulesVersion,
        @Nullable Document document,
        @Nullable Reject reject) {
    /** A processed log, and the name of the index that takes it. */
    public record Document(Event event, String index, EventLimits limits) {}

    public static Outcome rejected(Received received, long rulesVersion, RejectReason reason, String detail) {
        return new Outcome(received, rulesVersion, null, Reject.of(received, reason, detail, rulesVersion));
    }
}
