package dev.millrace.connectors.opensearch.indexing;

import dev.millrace.connectors.opensearch.IndexNames;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** One log during its delivery: where it is being written. */
final class Placement {
    private Outcome outcome;
    private final List<String> aliases = new ArrayList<>(1);
    private boolean repeated;

    Placement(Outcome outcome) {
        this.outcome = outcome;
    }

    Outcome outcome() {
        return outcome;
    }

    /** Starts over with another outcome, and none of the earlier one's places. */
    void replace(Outcome other) {
        outcome = other;
        aliases.clear();
    }

    String id() {
        return outcome.received().id();
    }

    long version() {
        return outcome.rulesVersion();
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
}
