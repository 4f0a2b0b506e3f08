package dev.millrace.server.ingest.streams;

import dev.millrace.logs.DirectEvents;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.StreamType;
import dev.millrace.logs.routing.FlowGraph;
import dev.millrace.logs.routing.LogRouter;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.plugin.Organizations;
import dev.millrace.server.identity.organizations.Organization;
import dev.millrace.server.identity.organizations.OrganizationStore;
import dev.millrace.server.ingest.indexing.Indexing;
import dev.millrace.server.ingest.usage.Quotas;
import dev.millrace.server.ingest.usage.Usage;
import dev.millrace.server.platform.counters.Tallies;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.indexes.StreamRetention;
import dev.millrace.server.rules.userflows.Flows;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Writes events that do not come through Kafka: operators' traces and metrics, and the rows of scheduled flows. Masking,
 * limits, real-time flows, exclusion filters and quotas apply; pipelines and the date window do not.
 */
public record StreamWriter(OrganizationStore organizations, RuleBook rules, Indexing indexing, Usage usage)
        implements Organizations {
    /**
     * Writing it again changes nothing, provided that both its id and its event's receive time, which chooses the
     * day's index, are the same. The writer takes the event over, and changes it.
     */
    public record Entry(String id, Event event) {}

    /**
     * Puts events into a stream, by way of its real-time flow. The delivery is attempted until it returns.
     *
     * @param again whether some may have been written before, so that copies made under other rules must be removed
     */
    public Sink.Delivery into(String organization, StreamId stream, List<Entry> entries, boolean again)
            throws IOException {
        if (!stream.isLegal()) {
            throw new IllegalArgumentException("The name of a stream " + stream.nameRule());
        }
        LogRouter router = indexing.router(organization, rules.current(organization));
        return prepare(
                organization,
                again,
                usage,
                entries.stream()
                        .map(entry -> router.into(
                                stream, DirectEvents.into(stream, entry.id(), entry.event()), entry.event()))
                        .toList());
    }

    /**
     * Takes events from the start of a scheduled flow to its ends: once into each stream, and at least once to each
     * destination. To replace what was written under the same ids with other content, advance the rules first.
     *
     * @param active the version that the flow is from
     * @param onCounted is given the counts of what an attempt has stored, for the caller to save with its progress
     */
    public Sink.Delivery through(
            String organization,
            ActiveRules active,
            FlowDefinition flow,
            List<Entry> entries,
            boolean again,
            Consumer<Tallies> onCounted)
            throws IOException {
        LogRouter router = indexing.router(organization, active);
        FlowGraph graph = active.get(Flows.SETTING).graph(flow, active);
        return prepare(
                organization,
                again,
                batch -> onCounted.accept(usage.count(batch.items().stream())),
                entries.stream()
                        .map(entry -> router.through(
                                graph,
                                DirectEvents.through(flow.id(), entry.id(), entry.event()),
                                entry.event(),
                                (table, row) -> {}))
                        .toList());
    }

    @Override
    public Optional<String> organizationOf(String idOrName) {
        if (rules.all().containsKey(idOrName)) {
            return Optional.of(idOrName);
        }
        List<String> ids = organizations.all().stream()
                .filter(each -> each.id().equals(idOrName) || each.name().equals(idOrName))
                .map(Organization::id)
                .toList();
        return ids.size() == 1 ? Optional.of(ids.get(0)) : Optional.empty();
    }

    int retentionDays(String organization, StreamType type) {
        return rules.current(organization).get(StreamRetention.SETTING).daysOf(type);
    }

    private Sink.Delivery prepare(
            String organization, boolean again, Consumer<Batch<Settled>> onSettled, List<Outcome> outcomes)
            throws IOException {
        if (outcomes.isEmpty()) {
            return () -> {};
        }
        Quotas.Admission admission = usage.quotas().admit(new Batch<>(organization, outcomes, again));
        // Only a delivery that is under way or done holds its part of the quotas, since the caller may give it up.
        admission.reservation().release();
        Sink.Delivery delivery = indexing.forwardingSink(onSettled).prepare(admission.batch());
        return () -> {
            admission.reservation().hold();
            try {
                delivery.attempt();
            } catch (IOException | RuntimeException e) {
                admission.reservation().release();
                throw e;
            }
        };
    }
}
