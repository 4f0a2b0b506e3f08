package dev.millrace.server.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.server.access.Caller;
import dev.millrace.server.access.Permission;
import dev.millrace.server.access.Requires;
import dev.millrace.server.api.ApiException;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.RuleStore;
import dev.millrace.server.rules.StoredPipeline;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;

/** Datadog's pipelines API. */
@Path("/api/v1/logs/config/pipelines")
@Produces(MediaType.APPLICATION_JSON)
public final class PipelinesResource {
    private final RuleBook rules;

    public PipelinesResource(RuleBook rules) {
        this.rules = rules;
    }

    @GET
    @Requires(Permission.LOGS_READ_CONFIG)
    public List<ObjectNode> list(@Auth Caller caller) {
        return rules.latest(caller.organization()).document().pipelines().stream()
                .map(PipelinesResource::view)
                .toList();
    }

    @POST
    @Requires(Permission.LOGS_WRITE_PIPELINES)
    public ObjectNode create(@Auth Caller caller, @NotNull JsonNode body) {
        StoredPipeline pipeline = validated(caller, StoredPipeline.newId(), body);
        rules.change(caller.organization(), caller.name(), latest -> {
            try {
                latest.limits().checkPipelineCount(latest.document().pipelines().size() + 1);
            } catch (InvalidDefinitionException e) {
                throw invalid(e);
            }
            return new RuleStore.Change(latest.document().with(pipeline), "Created pipeline " + pipeline.name());
        });
        return view(pipeline);
    }

    @GET
    @Path("{pipeline_id}")
    @Requires(Permission.LOGS_READ_CONFIG)
    public ObjectNode get(@Auth Caller caller, @PathParam("pipeline_id") String id) {
        return view(existing(rules.latest(caller.organization()), id));
    }

    @PUT
    @Path("{pipeline_id}")
    @Requires(Permission.LOGS_WRITE_PIPELINES)
    public ObjectNode replace(@Auth Caller caller, @PathParam("pipeline_id") String id, @NotNull JsonNode body) {
        existing(rules.latest(caller.organization()), id);
        StoredPipeline pipeline = validated(caller, id, body);
        rules.change(caller.organization(), caller.name(), latest -> {
            StoredPipeline old = existing(latest, id);
            StoredPipeline kept = old.sha256().equals(pipeline.sha256()) ? old : pipeline;
            return new RuleStore.Change(latest.document().with(kept), "Changed pipeline " + pipeline.name());
        });
        return view(pipeline);
    }

    @DELETE
    @Path("{pipeline_id}")
    @Requires(Permission.LOGS_WRITE_PIPELINES)
    public Map<String, Object> delete(@Auth Caller caller, @PathParam("pipeline_id") String id) {
        rules.change(
                caller.organization(),
                caller.name(),
                latest -> new RuleStore.Change(
                        latest.document().without(id),
                        "Deleted pipeline " + existing(latest, id).name()));
        return Map.of();
    }

    /** Datadog answers 400 rather than 404, and Terraform relies on it. */
    static StoredPipeline existing(ActiveRules rules, String id) {
        return rules.document().pipeline(id).orElseThrow(() -> ApiException.badRequest("Non existing pipeline"));
    }

    private StoredPipeline validated(Caller caller, String id, JsonNode body) {
        ActiveRules current = rules.latest(caller.organization());
        try {
            return StoredPipeline.of(
                    id,
                    Pipeline.compile(body, current.limits(), current.resources())
                            .definition());
        } catch (InvalidDefinitionException e) {
            throw invalid(e);
        }
    }

    private static ApiException invalid(InvalidDefinitionException faults) {
        return ApiException.invalid("Invalid Pipeline", faults);
    }

    private static ObjectNode view(StoredPipeline pipeline) {
        ObjectNode view = JsonNodeFactory.instance.objectNode().put("id", pipeline.id());
        view.setAll(pipeline.definition());
        return view.put("type", "pipeline").put("is_read_only", false);
    }
}
