package dev.millrace.server.routing.logmetrics;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Envelope;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.IfMatch;
import dev.millrace.server.platform.http.Tagged;
import dev.millrace.server.platform.http.TaggedItems;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.SettingEntries;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;

/** Datadog's routes for log-based metrics. */
@Path("/api/v2/logs/config/metrics")
@Produces(MediaType.APPLICATION_JSON)
public final class LogMetricsResource {
    private final SettingEntries metrics;

    public LogMetricsResource(RuleBook rules) {
        metrics = new SettingEntries(rules, LogMetrics.SETTING, "metrics", "logs_metrics");
    }

    @GET
    @Requires(Permission.LOGS_READ_CONFIG)
    @TaggedItems
    public Map<String, Object> list(@Auth Caller caller) {
        return Envelope.of(metrics.all(caller));
    }

    @POST
    @Requires(Permission.LOGS_GENERATE_METRICS)
    @Tagged
    public Map<String, Object> create(@Auth Caller caller, @NotNull JsonNode body) {
        String id = body.at("/data/id").asText("");
        return Envelope.of(metrics.add(caller, id, metrics.attributesOf(body), "Created the metric " + id));
    }

    @GET
    @Path("{metric_id}")
    @Requires(Permission.LOGS_READ_CONFIG)
    @Tagged
    public Map<String, Object> get(@Auth Caller caller, @PathParam("metric_id") String id) {
        return Envelope.of(metrics.get(caller, id));
    }

    @PATCH
    @Path("{metric_id}")
    @Requires(Permission.LOGS_GENERATE_METRICS)
    @Tagged
    public Map<String, Object> update(
            @Auth Caller caller,
            @PathParam("metric_id") String id,
            @BeanParam IfMatch expected,
            @NotNull JsonNode body) {
        ObjectNode changes = metrics.attributesOf(body);
        return Envelope.of(
                metrics.update(caller, id, expected, stored -> patch(stored, changes), "Changed the metric " + id));
    }

    @DELETE
    @Path("{metric_id}")
    @Requires(Permission.LOGS_GENERATE_METRICS)
    public void delete(@Auth Caller caller, @PathParam("metric_id") String id, @BeanParam IfMatch expected) {
        metrics.remove(caller, id, expected, "Deleted the metric " + id);
    }

    private static void patch(ObjectNode stored, ObjectNode changes) {
        ObjectNode compute = stored.withObjectProperty("compute");
        for (String fixed : List.of("aggregation_type", "path")) {
            if (compute.has(fixed)
                    && changes.path("compute").hasNonNull(fixed)
                    && !changes.path("compute").get(fixed).equals(compute.get(fixed))) {
                throw ApiException.badRequest(
                        "data.attributes.compute." + fixed + ": cannot be changed; create another metric");
            }
        }
        if (changes.get("compute") instanceof ObjectNode changed) {
            changes.set("compute", compute.setAll(changed));
        }
        stored.setAll(changes);
    }
}
