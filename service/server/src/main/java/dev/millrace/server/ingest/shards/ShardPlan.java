package dev.millrace.server.ingest.shards;

import dev.millrace.logs.StreamId;
import dev.millrace.logs.StreamType;
import dev.millrace.logs.routing.FlowNode;
import dev.millrace.logs.routing.StreamTemplate;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.server.ingest.retention.Retention;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleDocument;
import dev.millrace.server.rules.indexes.Indexes;
import dev.millrace.server.rules.indexes.StreamRetention;
import dev.millrace.server.rules.userflows.Flows;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** How many shards one organization has once each of its streams holds every day of its retention. */
final class ShardPlan {
    /** The parts of the rules that decide which streams there are, and for how long. */
    record Definitions(Indexes indexes, StreamRetention retention, Flows flows) {
        static Definitions in(ActiveRules rules) {
            return new Definitions(
                    rules.get(Indexes.SETTING), rules.get(StreamRetention.SETTING), rules.get(Flows.SETTING));
        }

        static Definitions in(RuleDocument document) {
            return new Definitions(
                    document.get(Indexes.SETTING), document.get(StreamRetention.SETTING), document.get(Flows.SETTING));
        }

        static boolean differ(RuleDocument one, RuleDocument other) {
            return Stream.of(Indexes.SETTING.name(), StreamRetention.SETTING.name(), Flows.SETTING.name())
                    .anyMatch(name -> !Objects.equals(
                            one.settings().get(name), other.settings().get(name)));
        }
    }

    private final Indexes indexes;
    private final StreamRetention retention;
    private final int shardsPerDay;
    private final boolean hasFlex;
    private final Set<StreamId> streams;

    /** The ends of flows whose names have fields, and which have no stream yet. Each counts as one. */
    private final List<StreamTemplate> unusedTemplates;

    private final long shards;

    /**
     * @param stored the organization's days
     * @param admitted streams that are about to be created
     */
    ShardPlan(
            Definitions definitions, Set<StoredDay> stored, Set<StreamId> admitted, int shardsPerDay, boolean hasFlex) {
        this.hasFlex = hasFlex;
        this.indexes = definitions.indexes();
        this.retention = definitions.retention();
        this.shardsPerDay = shardsPerDay;
        streams = new HashSet<>(admitted);
        indexes.all().forEach(index -> streams.add(StreamId.index(index.name())));
        long ofDeletedIndexes = 0;
        for (StoredDay day : stored) {
            StreamId stream = day.stream();
            if (stream != null) {
                if (stream.type() == StreamType.LOGS && indexes.deleted().containsKey(stream.name())) {
                    ofDeletedIndexes += shardsPerDay;
                } else {
                    streams.add(stream);
                }
            }
        }
        Map<String, StreamTemplate> ends = new HashMap<>();
        definitions.flows().all().stream()
                .flatMap(flow -> flow.all(FlowNode.StreamEnd.class))
                .forEach(end -> ends.put(end.stream().toString(), end.stream()));
        ends.values().forEach(end -> end.fixed().ifPresent(streams::add));
        unusedTemplates = ends.values().stream()
                .filter(end -> end.fixed().isEmpty() && streams.stream().noneMatch(end::mayBe))
                // Deleting an index must never need room.
                .filter(end ->
                        indexes.deleted().keySet().stream().map(StreamId::index).noneMatch(end::mayBe))
                .toList();
        shards = ofDeletedIndexes
                + shardsFor(Retention.REJECT_DAYS)
                + streams.stream().mapToLong(this::shardsOf).sum()
                + unusedTemplates.stream()
                        .mapToLong(end -> shardsFor(retention.daysOf(end.type())))
                        .sum();
    }

    long shards() {
        return shards;
    }

    boolean has(StreamId stream) {
        return streams.contains(stream);
    }

    /** What writing to this stream adds to the plan. */
    long addedBy(StreamId stream) {
        return has(stream) || unusedTemplates.stream().anyMatch(end -> end.mayBe(stream)) ? 0 : shardsOf(stream);
    }

    private long shardsOf(StreamId stream) {
        return indexes.named(stream.label())
                .filter(index -> hasFlex && index.hasFlexDays())
                .map(index -> index.standardDays() == 0 ? 0 : shardsFor(index.standardDays()))
                .orElseGet(() -> shardsFor(retention.daysOf(stream, indexes)));
    }

    /** Today is kept besides the days of retention. */
    private long shardsFor(int retentionDays) {
        return (retentionDays + 1L) * shardsPerDay;
    }
}
