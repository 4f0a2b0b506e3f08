package dev.millrace.connectors.opensearch.indexing;

import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.logs.store.DeliveryVersions;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.runtime.Claim;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One log during its delivery: where it is being written. */
final class Placement {
    private final @Nullable Claim claim;
    private Outcome outcome;
    private long version;
    private final List<String> aliases = new ArrayList<>(1);
    private boolean repeated;
    private boolean overtaken;
    private boolean refused;

    Placement(Outcome outcome, @Nullable Claim claim) {
        this.claim = claim;
        this.outcome = outcome;
        this.version = DeliveryVersions.of(outcome, claim);
    }

    Outcome outcome() {
        return outcome;
    }

    /** Goes on with an outcome that has lost the document at this alias. */
    void replace(Outcome other, String alias) {
        if (DeliveryVersions.isDecisive(claim)) {
            // An attempt whose reply was lost may have stored the document after all.
            version |= DeliveryVersions.AFTER_REFUSAL;
        } else if (other.document() == null && outcome.reject() == null) {
            // A reject that was written beside the document must not outrank the one that replaces it.
            version = DeliveryVersions.of(other, claim);
        }
        refused = true;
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
        return StoredDay.dayOf(outcome.received().log().receivedAt());
    }

    List<String> aliases() {
        return aliases;
    }

    boolean wasRefused() {
        return refused;
    }

    /** Whether even a first delivery may have left this log somewhere else. */
    boolean mayBeElsewhere() {
        return refused || overtaken;
    }

    /** Whether a sweep must leave this log alone at an alias. */
    boolean keeps(String organization, String alias) {
        return aliases.contains(alias)
                || DeliveryVersions.leavesCopy(
                        outcome,
                        claim,
                        each -> IndexNames.stream(organization, each.routing().type(), each.index(), day())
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
        return new Settled(outcome, repeated, overtaken);
    }
}
