package dev.millrace.server.rejects;

import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.indexing.DailyIndexes;
import dev.millrace.server.background.Chores;
import dev.millrace.server.background.Leases;
import dev.millrace.server.rules.RuleBook;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;

/** Drops rejects after 14 days. OpenSearch's own index management is a plugin that a cluster may not have. */
public final class RejectRetention implements Chores.Task {
    public static final Duration INTERVAL = Duration.ofMinutes(1);

    private static final int DAYS = 14;

    private final DailyIndexes indexes;
    private final RuleBook rules;
    private final Leases leases;
    private final Clock clock;

    public RejectRetention(DailyIndexes indexes, RuleBook rules, Leases leases, Clock clock) {
        this.indexes = indexes;
        this.rules = rules;
        this.leases = leases;
        this.clock = clock;
    }

    @Override
    public void run() throws IOException {
        if (leases.hold("retention", INTERVAL.multipliedBy(3))) {
            for (String organization : rules.all().keySet()) {
                drop(indexes, organization, clock.instant());
            }
        }
    }

    static void drop(DailyIndexes indexes, String organization, Instant now) throws IOException {
        LocalDate firstKept = IndexNames.dayOf(now.toEpochMilli()).minusDays(DAYS);
        indexes.dropBefore(IndexNames.rejectsPattern(organization), firstKept);
    }
}
