package dev.millrace.server.ingest.retention;

import dev.millrace.connectors.flex.DayMover;
import dev.millrace.connectors.flex.Merger;
import dev.millrace.runtime.Each;
import dev.millrace.server.platform.background.Leases;
import dev.millrace.server.rules.RuleBook;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The Flex tier's background work. A lease keeps nodes from doing the same work, which would be safe but wasteful. */
public record FlexUpkeep(Merger merger, DayMover mover, RuleBook rules, IndexTiers tiers, Leases leases) {
    private static final Duration LEASE = Duration.ofSeconds(30);

    /** Organizations take turns until none has a merge left. Nodes share the work, since a lease lasts for one turn. */
    public void merge() throws IOException {
        List<String> merged = new ArrayList<>();
        do {
            merged.clear();
            Each.run(organizations(), organization -> {
                String lease = "flex-merge/" + organization;
                if (merger.hasMerges(organization) && leases.hold(lease, LEASE)) {
                    try {
                        merger.merge(organization);
                        merged.add(organization);
                    } finally {
                        leases.release(lease);
                    }
                }
            });
        } while (!merged.isEmpty());
    }

    public void moveDays() throws IOException {
        Each.run(organizations(), organization -> {
            if (holdsMoves()) {
                mover.moveDueDays(organization, tiers.of(rules.latest(organization)), this::holdsMoves);
            }
        });
    }

    public void endMoves() throws IOException {
        if (!organizations().isEmpty() && leases.hold("flex-end-moves", LEASE)) {
            Each.run(
                    organizations(),
                    organization -> mover.endMoves(organization, tiers.of(rules.latest(organization))));
        }
    }

    public void deleteUnused() throws IOException {
        if (!organizations().isEmpty() && leases.hold("flex-delete", LEASE.multipliedBy(2))) {
            merger.deleteUnused();
        }
    }

    private boolean holdsMoves() {
        return leases.hold("flex-move", LEASE);
    }

    private List<String> organizations() {
        return rules.all().keySet().stream()
                .filter(organization -> tiers.current(organization).usesFlex())
                .toList();
    }
}
