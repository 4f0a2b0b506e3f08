package dev.millrace.server.ingest.indexing;

import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.logs.routing.LogRouter;
import dev.millrace.logs.store.LogStore;
import dev.millrace.logs.store.LogsById;
import dev.millrace.rules.masking.Masker;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.query.Query;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Claim;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.Stage;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.ingest.usage.Usage;
import dev.millrace.server.ingest.usage.UsageCorrections;
import dev.millrace.server.platform.health.DiskGuard;
import dev.millrace.server.routing.OrganizationRouting;
import dev.millrace.server.routing.destinations.Forwarding;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.masking.Maskers;
import dev.millrace.server.rules.tables.LoadedTables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the routers and sinks that take logs into the store, for the built-in flow and for replays, previews and jobs. */
public record Indexing(
        LogStore store,
        RuleBook rules,
        Maskers maskers,
        DiskGuard disk,
        StreamCatalog catalog,
        Forwarding forwarding,
        Usage usage,
        LoadedTables tables) {
    /** For events that enter a stream or a flow directly. */
    public LogRouter router(String organization, ActiveRules active) {
        return router(organization, active, new Context(), false);
    }

    /** The middle of the built-in flow, in which logs count in statistics and against quotas. */
    public Stage<Received, Outcome> liveStage() {
        return batch -> {
            Claim claim = Objects.requireNonNull(batch.claim());
            tables.requireLoaded(batch.lane());
            ActiveRules active = rules.current(batch.lane());
            if (active.number() < claim.earlierRulesVersion()) {
                // The partition's last reader used newer rules, and the store would ignore writes made under older
                // ones.
                active = rules.latest(batch.lane());
            }
            claim.announceRulesVersion(active.number());
            return usage.admit(router(batch.lane(), active, new Context(), true).apply(batch), claim);
        };
    }

    /** A router for logs that the built-in flow handles too. It counts them in no statistics, so none counts twice. */
    public LogRouter again(String organization, ActiveRules active, boolean dateWindow) {
        return in(Context.uncounted(), organization, active, dateWindow);
    }

    /** Like {@link #again}, in the caller's context. A counting one is for rules that are {@link ActiveRules#apart}. */
    public LogRouter in(Context context, String organization, ActiveRules active, boolean dateWindow) {
        tables.requireLoaded(organization);
        return router(organization, active, context, dateWindow);
    }

    private LogRouter router(String organization, ActiveRules active, Context context, boolean dateWindow) {
        return new LogRouter(new OrganizationRouting(active), maskers.of(organization, active), context, dateWindow);
    }

    /** @param pipelineId a pipeline at whose filters every term of the query is tested too */
    public LogSelector selector(String organization, ActiveRules active, Query query, @Nullable String pipelineId) {
        return new LogSelector(query, pipelineId, active, maskers.of(organization, active));
    }

    public Masker masker(String organization, ActiveRules active) {
        return maskers.of(organization, active);
    }

    /** A sink into the indexes and rejects, which reports each batch once it is stored. */
    public Sink<Outcome> sink(Consumer<Batch<Settled>> onSettled) {
        return disk.guarding(catalog.guarding(store.sink(onSettled)));
    }

    /**
     * Stores logs that have been through before, removes each from wherever else it was, and moves it in the usage.
     *
     * @param memory of the reader, for looking up where the logs are now
     * @return what became of each
     */
    public List<Outcome> storeAgain(String organization, List<Outcome> logs, ReadMemory memory) throws IOException {
        List<String> ids = logs.stream().map(log -> log.received().id()).toList();
        List<Settled> settled = usage.corrections().apply(organization, ids, new UsageCorrections.Move() {
            @Override
            public Map<String, LogsById.Places> lookUp() throws IOException {
                try (ReadMemory ofLookup = memory.part()) {
                    LogStore stored = store.forReader(ofLookup);
                    stored.refresh(organization);
                    return stored.byId(organization).places(ids);
                }
            }

            @Override
            public List<Settled> store() throws IOException {
                List<Settled> stored = new ArrayList<>();
                forwardingSink(batch -> stored.addAll(batch.items()))
                        .prepare(new Batch<>(organization, logs, true))
                        .attempt();
                return stored;
            }
        });
        return settled.stream().map(Settled::outcome).toList();
    }

    /** Like {@link #sink}, outside the built-in flow. It first serves the destinations that users' flows end in. */
    public Sink<Outcome> forwardingSink(Consumer<Batch<Settled>> onSettled) {
        Sink<Outcome> indexes = sink(onSettled);
        return batch -> {
            Sink.Delivery forwarded = forwarding.prepareForFlows(batch);
            Sink.Delivery stored = indexes.prepare(batch);
            return () -> {
                forwarded.attempt();
                stored.attempt();
            };
        };
    }
}
