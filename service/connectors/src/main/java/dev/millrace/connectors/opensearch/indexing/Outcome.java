package dev.millrace.connectors.opensearch.indexing;

import dev.millrace.connectors.opensearch.logs.FacetFields;
import dev.millrace.connectors.opensearch.rejects.Reject;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.runtime.Received;
import org.jspecify.annotations.Nullable;

/**
 * What the rules made of one log.
 *
 * @param event the processed log, also if it is excluded; null if it is only a reject
 * @param index the index that the log was meant for, and whose quota it counts against; empty if none matched
 * @param document what to index, if anything
 * @param reject what to keep with the rejects, if anything; a truncated log has both
 * @param exclusion why nothing of the log is stored, if so
 */
public record Outcome(
        Received received,
        long rulesVersion,
        @Nullable Event event,
        String index,
        @Nullable Document document,
        @Nullable Reject reject,
        @Nullable Exclusion exclusion) {

    /** A processed log, and the name of the index that takes it. */
    public record Document(Event event, String index, EventLimits limits, FacetFields facets) {}

    /** Which of a user's rules kept a log out. */
    public enum Exclusion {
        NO_INDEX,
        EXCLUSION_FILTER,
        OVER_QUOTA
    }

    public static Outcome indexed(Received received, long rulesVersion, Document document, @Nullable Reject original) {
        return new Outcome(received, rulesVersion, document.event(), document.index(), document, original, null);
    }

    public static Outcome rejected(Reject reject, String index) {
        return new Outcome(reject.original(), reject.rulesVersion(), null, index, null, reject, null);
    }

    public Outcome excluded(Exclusion why) {
        return new Outcome(received, rulesVersion, event, index, null, null, why);
    }
}
