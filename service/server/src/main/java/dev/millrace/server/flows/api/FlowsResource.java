package dev.millrace.server.flows.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.Node;
import dev.millrace.server.access.Caller;
import dev.millrace.server.access.Permission;
import dev.millrace.server.access.Requires;
import dev.millrace.server.api.ApiException;
import dev.millrace.server.api.IfMatch;
import dev.millrace.server.api.Tagged;
import dev.millrace.server.flows.FlowRights;
import dev.millrace.server.flows.Flows;
import dev.millrace.server.flows.References;
import dev.millrace.server.flows.graph.FlowDefinition;
import dev.millrace.server.flows.run.FlowCounts;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Users' flows. A role that is confined to indexes sees and changes only the flows on those. */
@Path("/api/v2/logs/config/flows")
@Produces(MediaType.APPLICATION_JSON)
public final class FlowsResource {
    private static final String ID = "flow_id";

    private final RuleBook rules;
    private final FlowCounts counts;

    private FlowsResource(RuleBook rules, FlowCounts counts) {
        this.rules = rules;
        this.counts = counts;
    }

    public static void install(Node node, RuleBook rules, FlowCounts counts) {
        rules.declare(Flows.SETTING);
        rules.require(References::check);
        node.serve(new FlowsResource(rules, counts));
        node.serve(new FunctionsResource(rules));
    }

    @GET
    @Requires(value = Permission.LOGS_LIST_FLOWS, confinable = true)
    public Map<String, Object> list(@Auth Caller caller) {
        ActiveRules latest = rules.latest(caller.organization());
        Function<FlowDefinition, FlowCounts.Status> statuses = counts.of(caller.organization());
        return Map.of(
                "flows",
                visible(caller, latest)
                        .map(flow -> Drafts.view(flow, latest).putPOJO("status", statuses.apply(flow)))
                        .toList());
    }

    @POST
    @Tagged
    @Requires(value = Permission.LOGS_CREATE_FLOWS, confinable = true)
    public ObjectNode create(@Auth Caller caller, @NotNull ObjectNode body) {
        String id = UUID.randomUUID().toString();
        return save(
                caller, id, "Created", latest -> Drafts.acknowledged(Drafts.read(body, id, true, references(latest))));
    }

    @GET
    @Path("{flow_id}")
    @Tagged
    @Requires(value = Permission.LOGS_LIST_FLOWS, confinable = true)
    public ObjectNode get(@Auth Caller caller, @PathParam(ID) String id) {
        ActiveRules latest = rules.latest(caller.organization());
        return Drafts.view(existing(caller, Permission.LOGS_LIST_FLOWS, latest, id), latest);
    }

    @PUT
    @Path("{flow_id}")
    @Tagged
    @Requires(value = Permission.LOGS_UPDATE_FLOWS, confinable = true)
    public ObjectNode replace(
            @Auth Caller caller, @PathParam(ID) String id, @BeanParam IfMatch expected, @NotNull ObjectNode body) {
        return save(caller, id, "Changed", latest -> {
            expected.require(Drafts.view(existing(caller, Permission.LOGS_UPDATE_FLOWS, latest, id), latest));
            return Drafts.acknowledged(Drafts.read(body, id, false, references(latest)));
        });
    }

    @DELETE
    @Path("{flow_id}")
    @Requires(value = Permission.LOGS_DELETE_FLOWS, confinable = true)
    public void delete(@Auth Caller caller, @PathParam(ID) String id, @BeanParam IfMatch expected) {
        Drafts.save(rules, caller, latest -> {
            FlowDefinition flow = existing(caller, Permission.LOGS_DELETE_FLOWS, latest, id);
            expected.require(Drafts.view(flow, latest));
            return new Drafts.Edit(latest.get(Flows.SETTING).withoutFlow(id), "Deleted flow " + flow.name());
        });
    }

    @POST
    @Path("{flow_id}/pause")
    @Tagged
    @Requires(value = Permission.LOGS_UPDATE_FLOWS, confinable = true)
    public ObjectNode pause(@Auth Caller caller, @PathParam(ID) String id) {
        return save(caller, id, "Paused", latest -> switched(caller, latest, id, false));
    }

    @POST
    @Path("{flow_id}/resume")
    @Tagged
    @Requires(value = Permission.LOGS_UPDATE_FLOWS, confinable = true)
    public ObjectNode resume(@Auth Caller caller, @PathParam(ID) String id) {
        return save(caller, id, "Resumed", latest -> switched(caller, latest, id, true));
    }

    @GET
    @Path("{flow_id}/status")
    @Requires(value = Permission.LOGS_LIST_FLOWS, confinable = true)
    public FlowCounts.Status status(@Auth Caller caller, @PathParam(ID) String id) {
        FlowDefinition flow = existing(caller, Permission.LOGS_LIST_FLOWS, rules.latest(caller.organization()), id);
        return counts.of(caller.organization()).apply(flow);
    }

    @POST
    @Path("try")
    @Requires(value = Permission.LOGS_LIST_FLOWS, confinable = true)
    public ObjectNode tryOut(@Auth Caller caller, @NotNull ObjectNode body) {
        return Trial.run(caller, rules.latest(caller.organization()), body);
    }

    @GET
    @Path("export")
    @Requires(value = Permission.LOGS_LIST_FLOWS, confinable = true)
    public ObjectNode export(@Auth Caller caller, @QueryParam("id") List<String> ids) {
        ActiveRules latest = rules.latest(caller.organization());
        List<FlowDefinition> flows = ids.isEmpty()
                ? visible(caller, latest).toList()
                : ids.stream()
                        .distinct()
                        .map(id -> existing(caller, Permission.LOGS_LIST_FLOWS, latest, id))
                        .toList();
        return Transfer.export(flows, latest);
    }

    @POST
    @Path("import")
    @Requires(value = Permission.LOGS_CREATE_FLOWS, confinable = true)
    public Transfer.Report importFlows(
            @Auth Caller caller,
            @QueryParam("dry_run") boolean dryRun,
            @QueryParam(FlowDefinition.ACKNOWLEDGE_DROPS) boolean acknowledgeDrops,
            @NotNull JsonNode body) {
        Transfer transfer = new Transfer(caller, body, acknowledgeDrops);
        if (dryRun) {
            transfer.into(rules.latest(caller.organization()));
        } else {
            Drafts.save(rules, caller, transfer::into);
        }
        return transfer.report();
    }

    private ObjectNode save(Caller caller, String id, String verb, Function<ActiveRules, FlowDefinition> edit) {
        ActiveRules saved = Drafts.save(rules, caller, latest -> {
            FlowDefinition flow = edit.apply(latest);
            // Before it meets the other flows, whose names a fault would give away.
            FlowRights.requireAuthor(
                    caller,
                    latest.get(Flows.SETTING).flow(id).isPresent()
                            ? Permission.LOGS_UPDATE_FLOWS
                            : Permission.LOGS_CREATE_FLOWS,
                    flow);
            return new Drafts.Edit(latest.get(Flows.SETTING).with(flow), verb + " flow " + flow.name());
        });
        return Drafts.view(saved.get(Flows.SETTING).flow(id).orElseThrow(), saved);
    }

    private static FlowDefinition switched(Caller caller, ActiveRules latest, String id, boolean enabled) {
        return FlowDefinition.read(existing(caller, Permission.LOGS_UPDATE_FLOWS, latest, id)
                .json()
                .put("enabled", enabled));
    }

    private static References references(ActiveRules latest) {
        return References.in(latest, latest.get(Flows.SETTING));
    }

    private static Stream<FlowDefinition> visible(Caller caller, ActiveRules rules) {
        return rules.get(Flows.SETTING).all().stream()
                .filter(flow -> FlowRights.covers(caller, Permission.LOGS_LIST_FLOWS, flow));
    }

    private static FlowDefinition existing(Caller caller, Permission permission, ActiveRules rules, String id) {
        FlowDefinition flow =
                rules.get(Flows.SETTING).flow(id).orElseThrow(() -> ApiException.notFound("No such flow"));
        if (!FlowRights.covers(caller, permission, flow)) {
            throw ApiException.forbidden();
        }
        return flow;
    }
}
