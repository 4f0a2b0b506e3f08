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
    private boolean overtaken;

    Placement(Outcome outcome) {
        this.outcome = outcome;
        this.version = versionOf(outcome);
    }

    Outcome outcome() {
        return outcome;
    }

    /** Goes on with an outcome that has lost the document at this alias. */
    void replace(Outcome other, String alias) {
        // A reject that was written beside the document must not outrank the one that replaces it.
        if (other.document() == null && outcome.reject() == null) {
            version = versionOf(other);
        }
        outcome = other;
        aliases.remove(alias);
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

    /** Whether a sweep must leave this log alone at an alias. */
    boolean keeps(String organization, String alias) {
        if (aliases.contains(alias)) {
            return true;
        }
        return outcome.document() != null
                && outcome.branches().unwritten().stream()
                        .anyMatch(each -> IndexNames.stream(
                                        organization, each.routing().type(), each.index(), day())
                                .equals(alias));
    }

    /** Notes that some index holds a higher version, which makes this delivery the stale one. */
    void markOvertaken() {
        overtaken = true;
    }

    boolean isOvertaken() {
        return overtaken;
    }

    void markRepeated() {
        repeated = true;
    }

    Settled settled() {
        return new Settled(outcome, repeated);
    }

    /**
     * The rule version, then a rank of the places. Two deliveries under the same rules can disagree, as when OpenSearch
     * refuses one. With equal versions, each would delete the other's copy.
     */
    private static long versionOf(Outcome outcome) {
        Outcome.Document document = outcome.document();
        int rank;
        if (document != null) {
            int places = hashOf(document)
                    + hashOf(outcome.branches().copies())
                    + hashOf(outcome.branches().unwritten());
            rank = INDEXED + Math.floorMod(places, (1 << RANK_BITS) - INDEXED);
        } else {
            rank = outcome.reject() == null ? EXCLUDED : REJECTED;
        }
        return outcome.rulesVersion() << RANK_BITS | rank;
    }

    private static int hashOf(List<Outcome.Document> documents) {
        int sum = 0;
        for (int i = 0; i < documents.size(); i++) {
            sum += hashOf(documents.get(i));
        }
        return sum;
    }

    private static int hashOf(Outcome.Document document) {
        return document.index().hashCode() + document.routing().type().ordinal();
    }
}
