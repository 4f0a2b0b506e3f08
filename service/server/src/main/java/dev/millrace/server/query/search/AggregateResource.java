package dev.millrace.server.query.search;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.logs.store.Aggregation;
import dev.millrace.logs.store.LogSearch;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.query.reading.ReadRequest;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.Facets;
import dev.millrace.server.rules.RuleBook;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.glassfish.jersey.server.ManagedAsync;

/** Datadog's log aggregation. */
@Path("/api/v2/logs/analytics/aggregate")
@Produces(MediaType.APPLICATION_JSON)
public record AggregateResource(RuleBook rules) {

    @POST
    @Requires(value = Permission.LOGS_READ_DATA, confinable = true)
    @ManagedAsync
    public ObjectNode aggregate(@Auth Caller caller, @Context ReadRequest reading, @NotNull ObjectNode body)
            throws IOException {
        long started = System.nanoTime();
        ActiveRules active = rules.current(caller.organization());
        LogSearch.Request search = SearchParameters.read(
                        body.deepCopy().retain("filter", "options"),
                        caller.organization(),
                        active.units(),
                        Instant.now())
                .within(caller)
                .request();
        Facets facets = active.get(Facets.SETTING);
        Aggregation aggregation = new AggregationReader(facets, search.to() - search.from()).read(body);

        aggregation.requireFewBuckets(search.to() - search.from());
        return view(reading.store().aggregate(search, aggregation, facets.fields(), active.limits()), started);
    }

    private static ObjectNode view(Aggregation.Result result, long started) {
        ObjectNode reply = JsonNodeFactory.instance.objectNode();
        ArrayNode buckets = reply.putObject("data").putArray("buckets");
        for (Aggregation.Bucket bucket : result.buckets()) {
            ObjectNode shown = buckets.addObject().set("by", bucket.by());
            ObjectNode computes = shown.putObject("computes");
            for (int i = 0; i < bucket.values().size(); i++) {
                if (!bucket.values().get(i).isNull()) {
                    computes.set("c" + i, bucket.values().get(i));
                }
            }
        }
        ObjectNode meta = reply.putObject("meta")
                .put("elapsed", Duration.ofNanos(System.nanoTime() - started).toMillis())
                .put("request_id", UUID.randomUUID().toString())
                .put("status", "done");
        result.warnings().forEach(warning -> meta.withArrayProperty("warnings").addPOJO(warning));
        return reply;
    }
}
