package dev.millrace.server.replay.reprocess;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.kafka.OffsetRange;
import dev.millrace.connectors.kafka.RangeReader;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.processor.FilterQueries;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Envelope;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.query.search.SearchTimes;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;

/** Jobs that run logs from Kafka through the current rules again, and correct the indexes. */
@Path("/api/v2/logs/reprocess")
@Produces(MediaType.APPLICATION_JSON)
public record ReprocessResource(
        ReprocessJobStore jobs, RuleBook rules, Function<String, RangeReader> readers, Clock clock) {

    @POST
    @Requires(Permission.LOGS_REPROCESS)
    public Response start(@Auth Caller caller, @NotNull JsonNode request) {
        // The counts of a job say how many logs match a query.
        caller.requireUnconfined(Permission.LOGS_READ_DATA);
        ActiveRules latest = rules.latest(caller.organization());
        Definition given = Definition.of(request, latest.requestFilters()).refuseUnknownKeys();
        String query = given.text("query", "");
        FilterQueries.parse(query, given, "query");
        SearchTimes times = new SearchTimes(clock.instant(), ZoneOffset.UTC);
        long from = time(given, "from", times::start, 0);
        long to = time(given, "to", times::end, Long.MAX_VALUE);
        if (from > to) {
            given.problem("from", "is later than to");
        }
        String pipelineId = given.optionalText("pipeline_id");
        if (pipelineId != null && latest.document().find(pipelineId).isEmpty()) {
            given.problem("pipeline_id", "is no pipeline's id");
        }
        boolean ignoreDateWindow = given.flag("ignore_date_window", false);
        given.finish();

        jobs.requireRoom(caller.organization());
        ReprocessJob.Progress plan = plan(caller.organization(), from, to);
        // With a version of its own, the job's writes replace all earlier ones even if no rule has changed.
        rules.advance(caller.organization(), caller.name(), "Reprocessed logs");
        ReprocessJob.Order order = new ReprocessJob.Order(
                query, from, to, ignoreDateWindow, caller.name(), plan.recordsLeft(), pipelineId);
        return Response.accepted(Envelope.of(ReprocessJobView.of(jobs.add(caller.organization(), order, plan))))
                .build();
    }

    @GET
    @Requires(Permission.LOGS_REPROCESS)
    public Map<String, Object> list(@Auth Caller caller) {
        return Envelope.of(jobs.newestOf(caller.organization()).stream()
                .map(ReprocessJobView::of)
                .toList());
    }

    @GET
    @Path("{job_id}")
    @Requires(Permission.LOGS_REPROCESS)
    public Map<String, Object> get(@Auth Caller caller, @PathParam("job_id") String id) {
        return Envelope.of(ReprocessJobView.of(
                jobs.find(caller.organization(), uuid(id)).orElseThrow(ReprocessResource::unknown)));
    }

    @POST
    @Path("{job_id}/cancel")
    @Requires(Permission.LOGS_REPROCESS)
    public Map<String, Object> cancel(@Auth Caller caller, @PathParam("job_id") String id) {
        jobs.cancel(caller.organization(), uuid(id));
        return get(caller, id);
    }

    private ReprocessJob.Progress plan(String organization, long from, long to) {
        List<OffsetRange> spans = new ArrayList<>();
        Set<String> warnings = new TreeSet<>();
        Map<String, Optional<Duration>> retentions = new HashMap<>();
        try (RangeReader reader = readers.apply(organization)) {
            for (OffsetRange held : reader.held()) {
                OffsetRange span = reader.narrowed(held, from, to);
                Optional<Instant> keptSince = retentions
                        .computeIfAbsent(held.topic(), reader::retention)
                        .map(clock.instant().truncatedTo(ChronoUnit.SECONDS)::minus)
                        .filter(Instant.ofEpochMilli(from)::isBefore);
                if (keptSince.isPresent()) {
                    warnings.add("The range is older than Kafka's retention of " + held.topic()
                            + ", which reaches back to " + keptSince.get().truncatedTo(ChronoUnit.MINUTES)
                            + "; logs that Kafka no longer holds stay as they are");
                } else if (held.offset() > 0 && span.offset() == held.offset()) {
                    warnings.add(
                            "The range begins before the oldest log that Kafka's retention has left in a partition of "
                                    + held.topic() + "; if it removed logs of the range, they stay as they are");
                }
                if (span.records() > 0) {
                    spans.add(span);
                }
            }
        }
        return new ReprocessJob.Progress(spans, Map.of(), warnings);
    }

    private static long time(Definition given, String key, Function<String, Long> reader, long fallback) {
        if (!given.has(key)) {
            given.problem(key, "is required");
        }
        return given.read(
                key,
                json -> {
                    try {
                        return reader.apply(json.asText());
                    } catch (IllegalArgumentException e) {
                        throw new InvalidDefinitionException("", String.valueOf(e.getMessage()));
                    }
                },
                fallback);
    }

    private static UUID uuid(String id) {
        try {
            return UUID.fromString(id);
        } catch (IllegalArgumentException e) {
            throw unknown();
        }
    }

    private static ApiException unknown() {
        return ApiException.notFound("No such job");
    }
}
