package dev.millrace.logs.store;

import dev.millrace.logs.Fate;
import dev.millrace.logs.Outcome;
import dev.millrace.runtime.Claim;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides between two deliveries of one log, the same way in every tier. The higher version wins. */
public final class DeliveryVersions {
    // The parts of a version, from the highest bits down. Without the first, it is of release 0.1.0.
    private static final long LAYOUT = 1L << 62;
    private static final int RULES_SHIFT = 31;
    private static final int TAKEOVERS_SHIFT = 21;
    private static final int MAX_TAKEOVERS = (1 << RULES_SHIFT - TAKEOVERS_SHIFT) - 1;
    private static final int RANK_BITS = 20;

    /** Added to a version once the store has refused a document of that delivery. */
    public static final long AFTER_REFUSAL = 1L << RANK_BITS;

    private static final int EXCLUDED = 0;
    private static final int REJECTED = 1;
    private static final int INDEXED = 2;

    private DeliveryVersions() {}

    /** Whether this is the delivery that will be counted, so that the store must come to match it exactly. */
    public static boolean isDecisive(@Nullable Claim claim) {
        return claim != null && !claim.isCounted();
    }

    /**
     * The rule version, the takeovers, then a rank of the places. Two deliveries under the same rules can disagree, as when
     * the store refuses one. With equal versions, each would delete the other's copy.
     */
    public static long of(Outcome outcome, @Nullable Claim claim) {
        // A replay or a job comes after the built-in flow, however often that had to try.
        int takeovers =
                claim != null && isDecisive(claim) ? Math.min(claim.takeovers(), MAX_TAKEOVERS - 1) : MAX_TAKEOVERS;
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
        return LAYOUT | outcome.rules().number() << RULES_SHIFT | (long) takeovers << TAKEOVERS_SHIFT | rank;
    }

    /**
     * Whether a delivery leaves an earlier copy in a place to which it writes nothing. A decisive one never does. Any other
     * leaves what was stored while a quota had room, or before the store came to refuse it.
     *
     * @param isThere whether a document is meant for that place
     */
    public static boolean leavesCopy(Outcome outcome, @Nullable Claim claim, Predicate<Outcome.Document> isThere) {
        return !isDecisive(claim)
                && (outcome.exclusion() == Fate.Exclusion.OVER_QUOTA
                        || (outcome.document() != null
                                && outcome.branches().unwritten().stream().anyMatch(isThere)));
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
