package dev.millrace.connectors.opensearch.indexing;

import dev.millrace.connectors.opensearch.IndexNames;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** One log during its delivery: where it is being written. */
final class Placement {
    private static final int RANK_BITS = 20;
    private static final int EXCLUDED = 0;
    private static final int REJECTED = 1;
    private static final int INDEXED = 2;

    private Outcome outcome;
    private long version;
    private final List<String> aliases = new ArrayList<>(1);
    private boolean repeated;

    Placement(Outcome outcome) {
        this.outcome = outcome;
        this.version = versionOf(outcome);
    }

    Outcome outcome() {
        return outcome;
    }

    /** Starts over with another outcome, and none of the earlier one's places. */
    void replace(Outcome other) {
        // A reject that was written beside the document must not outrank the one that replaces it.
        version = outcome.reject() == null ? versionOf(other) : version;
        outcome = other;
        aliases.clear();
    }

    String id() {
        return outcome.received().id();
    }

    /** The external version of this delivery's writes and deletes. */
    long version() {
        return version;
    }

    LocalDate day() {
        return IndexNames.dayOf(outcome.received().log().receivedAt());
    }

    List<String> aliases() {
        return aliases;
    }

    void markRepeated() {
        repeated = true;
    }

    Settled settled() {
        return new Settled(outcome, repeated);
    }

    /**
     * The rule version, then a rank of the place. Two deliveries under the same rules can disagree, as when OpenSearch
     * refuses one. With equal versions, each would delete the other's copy.
     */
    private static long versionOf(Outcome outcome) {
        Outcome.Document document = outcome.document();
        int rank;
        if (document != null) {
            rank = INDEXED + Math.floorMod(document.index().hashCode(), (1 << RANK_BITS) - INDEXED);
        } else {
            rank = outcome.reject() == null ? EXCLUDED : REJECTED;
        }
        return outcome.rulesVersion() << RANK_BITS | rank;
    }
}
