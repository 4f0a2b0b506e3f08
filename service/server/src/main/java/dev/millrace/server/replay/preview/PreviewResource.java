package dev.millrace.server.replay.preview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.kafka.RangeReader;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.processor.FilterQueries;
import dev.millrace.rules.query.Query;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.reading.LogSlices;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.ingest.indexing.Indexing;
import dev.millrace.server.query.reading.ReadRequest;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.RuleDocument;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.glassfish.jersey.server.ManagedAsync;

/** Runs a draft and the live rules over recent logs, and stores nothing. */
@Path("/api/v1/logs/config/pipelines/preview")
@Produces(MediaType.APPLICATION_JSON)
public record PreviewResource(RuleBook rules, Indexing indexing, Function<String, RangeReader> readers) {
    private static final int MAX_LOGS = 10_000;
    private static final int BLOCK = 25;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    /** A draft can reshape raw text so that masking misses it, which whoever may save pipelines could do anyway. */
    @POST
    @Requires(Permission.LOGS_WRITE_PIPELINES)
    @ManagedAsync
    public ObjectNode preview(@Auth Caller caller, @Context ReadRequest reading, @NotNull JsonNode request) {
        caller.requireUnconfined(Permission.LOGS_READ_DATA);
        reading.memory().reserve(RecentLogs.MEMORY_BYTES);
        try (RangeReader reader = readers.apply(caller.organization())) {
            return preview(caller.organization(), request, reader, reading.memory());
        }
    }

    private ObjectNode preview(String organization, JsonNode request, RangeReader reader, ReadMemory memory) {
        ActiveRules live = rules.latest(organization);
        Definition given = Definition.of(request, live.requestFilters()).refuseUnknownKeys();
        RuleDocument draft = ProposedRules.read(given, live);
        Query query = FilterQueries.parse(given.text("query", ""), given, "query");
        long limit = given.integer("limit", MAX_LOGS, 1, MAX_LOGS);
        given.finish();

        PreviewedRules before = new PreviewedRules(indexing, organization, live, live.document(), query);
        PreviewedRules after = new PreviewedRules(indexing, organization, live, draft, query);
        boolean everything = query.equals(Query.all());
        RecentLogs.Sample sample = RecentLogs.newest(
                reader, memory, (int) limit, log -> everything || before.selects(log) || after.selects(log));
        reader.dropFetched();
        memory.release(RangeReader.MEMORY_BYTES);
        Differences found = compare(sample.logs(), before, after, memory);
        return JsonNodeFactory.instance
                .objectNode()
                .put("logs", found.logs)
                .put("changed", found.changed)
                .put("newly_rejected", found.newlyRejected)
                .put("no_longer_rejected", found.noLongerRejected)
                .putPOJO("fields", found.fields())
                .putPOJO("before", before.summary())
                .putPOJO("after", after.summary())
                .putPOJO("examples", found.examples())
                .putPOJO("warnings", warnings(live, draft, sample, found));
    }

    private static Differences compare(
            List<Received> logs, PreviewedRules before, PreviewedRules after, ReadMemory memory) {
        long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
        Differences found = new Differences();
        boolean draftFirst = true;
        for (LogSlices.Slice<Received> slice : LogSlices.of(logs, log -> log, BLOCK, memory)) {
            if (System.nanoTime() - deadline >= 0) {
                break;
            }
            List<Received> block = slice.logs();
            long bothSides = Math.min(RangeReader.MEMORY_BYTES, 2 * slice.bytes());
            memory.reserve(bothSides);
            // Whichever goes first pays for cold caches, so they take turns.
            draftFirst = !draftFirst;
            List<PreviewedRules.Result> first = (draftFirst ? after : before).run(block);
            List<PreviewedRules.Result> second = (draftFirst ? before : after).run(block);
            for (int i = 0; i < block.size(); i++) {
                found.add((draftFirst ? second : first).get(i), (draftFirst ? first : second).get(i));
            }
            memory.release(bothSides);
        }
        return found;
    }

    private static List<String> warnings(
            ActiveRules live, RuleDocument draft, RecentLogs.Sample sample, Differences found) {
        List<String> warnings = new ArrayList<>();
        draft.pipelines().stream()
                .filter(pipeline ->
                        !pipeline.isEnabled() && !live.document().pipelines().contains(pipeline))
                .forEach(pipeline -> warnings.add("Pipeline \"" + pipeline.name()
                        + "\" is disabled in the draft; is_enabled is false when left out"));
        if (sample.cutShort()) {
            warnings.add("The search for logs reached its limit of time or size after the newest " + sample.scanned());
        } else if (sample.logs().isEmpty()) {
            warnings.add(sample.scanned() == 0 ? "Kafka holds no logs" : "No log that Kafka holds matches the query");
        }
        if (found.logs < sample.logs().size()) {
            warnings.add("The time ran out after " + found.logs + " of "
                    + sample.logs().size() + " logs");
        }
        if (found.fieldsLeftOut) {
            warnings.add("More fields change than are listed");
        }
        return warnings;
    }
}
