package dev.millrace.server.schedules;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.millrace.dates.IsoDates;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.rules.definition.Definition;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.jobs.FencedException;
import dev.millrace.server.query.reading.ReadRequest;
import dev.millrace.server.rules.timetable.TimeWindow;
import dev.millrace.server.rules.userflows.FlowRights;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import dev.millrace.server.rules.userflows.graph.QuerySource;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.glassfish.jersey.server.ManagedAsync;

/** The routes that only scheduled flows have. */
@Path("/api/v2/logs/config/flows")
@Produces(MediaType.APPLICATION_JSON)
public record SchedulesResource(Schedules schedules, TaskStore store) {
    private static final String FLOW = "flow_id";
    private static final String BACKFILL = "backfill_id";
    private static final int SHOWN_ROWS = 100;
    private static final int SHOWN_RUNS = 5;

    @POST
    @Path("try-query")
    @Requires(Permission.LOGS_LIST_FLOWS)
    @ManagedAsync
    public ObjectNode tryQuery(@Auth Caller caller, @Context ReadRequest reading, @NotNull ObjectNode body)
            throws IOException {
        QuerySource.confine(body.path("query"), caller);
        Definition given = Definition.of(body).refuseUnknownKeys();
        QuerySource query = QuerySource.read(given);
        given.finish();
        if (!query.isReadableBy(caller)) {
            throw ApiException.forbidden();
        }
        long time = schedules.now();
        TimeWindow window = query.timetable().latest(time);
        WindowResult result = schedules.trial(caller.organization(), query, window, "query.text", reading.memory());
        ObjectNode reply = ScheduleViews.window(window).put("row_count", result.rows());
        ArrayNode rows = reply.putArray("rows");
        if (result.rows() > 0) {
            WindowResult.rowsOf(result.parts().get(0), reading.memory().part()).stream()
                    .limit(SHOWN_ROWS)
                    .forEach(row -> rows.addRawValue(new RawValue(JsonWriter.toText(row))));
        }
        for (ArrayNode runs = reply.putArray("next_runs"); runs.size() < SHOWN_RUNS; ) {
            time = query.timetable().runAfter(time);
            runs.add(IsoDates.format(time));
        }
        return reply;
    }

    @GET
    @Path("{flow_id}/runs")
    @Requires(Permission.LOGS_LIST_FLOWS)
    public Map<String, Object> runs(@Auth Caller caller, @PathParam(FLOW) String id) {
        FlowDefinition flow = existing(caller, id);
        return Map.of(
                "runs",
                store.runs(caller.organization(), id).stream()
                        .map(run -> ScheduleViews.run(run, flow, caller))
                        .toList());
    }

    @GET
    @Path("{flow_id}/backfills")
    @Requires(Permission.LOGS_LIST_FLOWS)
    public Map<String, Object> backfills(@Auth Caller caller, @PathParam(FLOW) String id) {
        FlowDefinition flow = existing(caller, id);
        return Map.of(
                "backfills",
                backfillsOf(caller, id).stream()
                        .map(task -> ScheduleViews.backfill(task, flow, caller))
                        .toList());
    }

    @POST
    @Path("{flow_id}/backfills")
    @Requires(Permission.LOGS_UPDATE_FLOWS)
    public ObjectNode backfill(@Auth Caller caller, @PathParam(FLOW) String id, @NotNull ObjectNode body)
            throws IOException {
        FlowDefinition flow = owned(caller, id);
        Task task = new Backfills(store, schedules.services().stored(), schedules.clock()).start(caller, flow, body);
        return ScheduleViews.backfill(task, flow, caller);
    }

    @POST
    @Path("{flow_id}/backfills/{backfill_id}/pause")
    @Requires(Permission.LOGS_UPDATE_FLOWS)
    public ObjectNode pause(@Auth Caller caller, @PathParam(FLOW) String id, @PathParam(BACKFILL) String backfill) {
        return set(caller, owned(caller, id), backfill, Task.Status.PAUSED);
    }

    @POST
    @Path("{flow_id}/backfills/{backfill_id}/resume")
    @Requires(Permission.LOGS_UPDATE_FLOWS)
    public ObjectNode resume(@Auth Caller caller, @PathParam(FLOW) String id, @PathParam(BACKFILL) String backfill) {
        return set(caller, owned(caller, id), backfill, Task.Status.RUNNING);
    }

    @DELETE
    @Path("{flow_id}/backfills/{backfill_id}")
    @Requires(Permission.LOGS_UPDATE_FLOWS)
    public void delete(@Auth Caller caller, @PathParam(FLOW) String id, @PathParam(BACKFILL) String backfill) {
        store.delete(backfillOf(caller, owned(caller, id), backfill).key());
    }

    private ObjectNode set(Caller caller, FlowDefinition flow, String id, Task.Status status) {
        while (true) {
            Task task = backfillOf(caller, flow, id);
            if (task.status() == Task.Status.COMPLETED) {
                throw ApiException.conflict("The backfill is completed");
            }
            try {
                return ScheduleViews.backfill(
                        task.status() == status ? task : store.save(task.with(status)), flow, caller);
            } catch (FencedException advancedMeanwhile) {
                // Read it again.
            }
        }
    }

    private Task backfillOf(Caller caller, FlowDefinition flow, String id) {
        return backfillsOf(caller, flow.id()).stream()
                .filter(task -> task.key().backfill().equals(id))
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("No such backfill"));
    }

    /** Newest first. */
    private List<Task> backfillsOf(Caller caller, String flow) {
        return store.of(caller.organization(), flow).stream()
                .filter(task -> task.status() != Task.Status.SCHEDULED)
                .sorted(Comparator.comparingLong(task -> -task.createdAt()))
                .toList();
    }

    private FlowDefinition owned(Caller caller, String id) {
        FlowDefinition flow = existing(caller, id);
        FlowRights.requireAuthor(caller, Permission.LOGS_UPDATE_FLOWS, flow);
        return flow;
    }

    private FlowDefinition existing(Caller caller, String id) {
        return ScheduledJobs.flowsIn(schedules.services().rules().latest(caller.organization()))
                .filter(flow -> flow.id().equals(id))
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("No such scheduled flow"));
    }
}
