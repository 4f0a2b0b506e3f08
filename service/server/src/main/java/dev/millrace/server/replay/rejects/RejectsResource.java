package dev.millrace.server.replay.rejects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Longs;
import dev.millrace.logs.Reject;
import dev.millrace.logs.RejectReason;
import dev.millrace.logs.store.RejectSearch;
import dev.millrace.rules.definition.Definition;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.query.reading.ReadRequest;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.masking.Maskers;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.glassfish.jersey.server.ManagedAsync;
import org.jspecify.annotations.Nullable;

/** The logs that were not indexed whole. */
@Path("/api/v2/logs/rejects")
@Produces(MediaType.APPLICATION_JSON)
public record RejectsResource(RuleBook rules, Replayer replayer) {
    private static final int MAX_PAGE = 1000;

    @GET
    @Requires(Permission.LOGS_READ_REJECTS)
    @ManagedAsync
    public Map<String, Object> list(
            @Auth Caller caller,
            @Context ReadRequest reading,
            @QueryParam("filter[reason]") @DefaultValue("") String reasons,
            @QueryParam("page[limit]") @DefaultValue("100") int limit,
            @QueryParam("page[cursor]") @Nullable String cursor)
            throws IOException {
        if (limit < 1 || limit > MAX_PAGE) {
            throw ApiException.badRequest("page[limit] must be from 1 to " + MAX_PAGE);
        }
        List<String> labels = reasons.isEmpty() ? List.of() : List.of(reasons.split(","));
        RejectSearch.Page page = reading.store()
                .rejects()
                .page(
                        new RejectSearch.Selection(caller.organization(), reasons("filter[reason]", labels), List.of()),
                        limit,
                        position("page[cursor]", cursor));
        return Map.of("data", page.rejects().stream().map(viewFor(caller)).toList(), "meta", meta(page.next()));
    }

    @GET
    @Path("counts")
    @Requires(Permission.LOGS_READ_REJECTS)
    @ManagedAsync
    public Map<String, Object> counts(@Auth Caller caller, @Context ReadRequest reading) throws IOException {
        return Map.of(
                "data",
                reading.store()
                        .rejects()
                        .counts(new RejectSearch.Selection(caller.organization(), List.of(), List.of())));
    }

    @GET
    @Path("{reject_id}")
    @Requires(Permission.LOGS_READ_REJECTS)
    @ManagedAsync
    public Map<String, Object> get(@Auth Caller caller, @Context ReadRequest reading, @PathParam("reject_id") String id)
            throws IOException {
        RejectSearch.Selection one = new RejectSearch.Selection(caller.organization(), List.of(), List.of(id));
        Reject reject = reading.store().rejects().page(one, 1, null).rejects().stream()
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("No such reject"));
        return Map.of("data", viewFor(caller).apply(reject));
    }

    /** Replays the rejects that have one of the ids and one of the reasons, where either is given. */
    @POST
    @Path("replay")
    @Requires(Permission.LOGS_REPLAY_REJECTS)
    @ManagedAsync
    public Map<String, Object> replay(@Auth Caller caller, @Context ReadRequest reading, @NotNull JsonNode body)
            throws IOException {
        Definition given = Definition.of(body).refuseUnknownKeys();
        List<String> ids = given.has("ids") ? given.texts("ids") : List.of();
        if (ids.size() > MAX_PAGE || ids.contains("")) {
            given.problem("ids", "must list at most " + MAX_PAGE + " ids, none of them empty");
        }
        List<String> labels = given.has("reasons") ? given.texts("reasons") : List.of();
        boolean ignoreDateWindow = given.flag("ignore_date_window", false);
        String cursor = given.optionalText("cursor");
        given.finish();

        RejectSearch.Selection selection =
                new RejectSearch.Selection(caller.organization(), reasons("reasons", labels), ids);
        Replayer.Result result =
                replayer.replay(caller, reading, selection, position("cursor", cursor), !ignoreDateWindow);
        Map<String, Object> meta = new TreeMap<>(meta(result.next()));
        if (!result.exclusions().isEmpty()) {
            meta.put("excluded", result.exclusions());
        }
        return Map.of("data", result.counts(), "meta", meta);
    }

    private Function<Reject, ObjectNode> viewFor(Caller caller) {
        return Maskers.hidesOriginalsFrom(caller, rules.latest(caller.organization()))
                ? RejectView::withheld
                : RejectView::of;
    }

    private static List<RejectReason> reasons(String field, List<String> labels) {
        return labels.stream()
                .map(label -> RejectReason.ofLabel(label)
                        .orElseThrow(() -> ApiException.badRequest(field + " must be among "
                                + Arrays.stream(RejectReason.values())
                                        .map(RejectReason::label)
                                        .toList())))
                .toList();
    }

    private static Map<String, Object> meta(RejectSearch.@Nullable Position next) {
        return next == null ? Map.of() : Map.of("page", Map.of("after", next.receivedAt() + "." + next.id()));
    }

    private static RejectSearch.@Nullable Position position(String field, @Nullable String cursor) {
        if (cursor == null || cursor.isEmpty()) {
            return null;
        }
        String[] parts = cursor.split("\\.", 2);
        Long receivedAt = Longs.tryParse(parts[0]);
        if (receivedAt == null || parts.length < 2) {
            throw ApiException.badRequest(field + " must be the meta.page.after of an earlier reply");
        }
        return new RejectSearch.Position(receivedAt, parts[1]);
    }
}
