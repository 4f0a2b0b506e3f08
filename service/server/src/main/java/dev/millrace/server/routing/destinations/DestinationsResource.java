package dev.millrace.server.routing.destinations;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.kafka.Backlog;
import dev.millrace.connectors.kafka.DestinationBacklogs;
import dev.millrace.connectors.kafka.DestinationBacklogs.Key;
import dev.millrace.runtime.Failures;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Envelope;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.IfMatch;
import dev.millrace.server.platform.http.Tagged;
import dev.millrace.server.platform.http.TaggedItems;
import dev.millrace.server.rules.SettingEntries;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.time.Clock;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.common.KafkaException;

/** Datadog's routes for custom destinations, and how each is doing. */
@Path("/api/v2/logs/config/custom-destinations")
@Produces(MediaType.APPLICATION_JSON)
public record DestinationsResource(
        SettingEntries destinations, DestinationBacklogs backlogs, DeliveryStore store, Clock clock) {
    private static final String ID = "custom_destination_id";
    private static final int PAGE_SIZE = 100;

    /** Datadog's clients fail on a type that they do not know, so ours are listed only on request. */
    @GET
    @Requires(Permission.LOGS_READ_CONFIG)
    @TaggedItems
    public Map<String, Object> list(@Auth Caller caller, @QueryParam("all_types") boolean allTypes) {
        return Envelope.of(destinations.all(caller).stream()
                .filter(each -> allTypes
                        || !each.at("/attributes/forwarder_destination/type")
                                .asText()
                                .equals("kafka"))
                .toList());
    }

    @POST
    @Requires(Permission.LOGS_WRITE_FORWARDING_RULES)
    @Tagged
    public Map<String, Object> create(@Auth Caller caller, @NotNull JsonNode body) {
        String id = UUID.randomUUID().toString();
        return Envelope.of(
                destinations.add(caller, id, destinations.attributesOf(body), "Created the destination " + id));
    }

    @GET
    @Path("{custom_destination_id}")
    @Requires(Permission.LOGS_READ_CONFIG)
    @Tagged
    public Map<String, Object> get(@Auth Caller caller, @PathParam(ID) String id) {
        return Envelope.of(destinations.get(caller, id));
    }

    @PATCH
    @Path("{custom_destination_id}")
    @Requires(Permission.LOGS_WRITE_FORWARDING_RULES)
    @Tagged
    public Map<String, Object> update(
            @Auth Caller caller, @PathParam(ID) String id, @BeanParam IfMatch expected, @NotNull JsonNode body) {
        ObjectNode changes = destinations.attributesOf(body);
        return Envelope.of(destinations.update(
                caller, id, expected, stored -> stored.setAll(changes), "Changed the destination " + id));
    }

    @DELETE
    @Path("{custom_destination_id}")
    @Requires(Permission.LOGS_WRITE_FORWARDING_RULES)
    public void delete(@Auth Caller caller, @PathParam(ID) String id, @BeanParam IfMatch expected) {
        destinations.remove(caller, id, expected, "Deleted the destination " + id);
    }

    @GET
    @Path("{custom_destination_id}/status")
    @Requires(Permission.LOGS_READ_CONFIG)
    public Map<String, Object> status(@Auth Caller caller, @PathParam(ID) String id) {
        Key key = keyOf(caller, id);
        DeliveryStore.Status status = store.status(key);
        ObjectNode view = Envelope.item("custom_destination_status", id);
        ObjectNode attributes = view.putObject("attributes")
                .put("delivered", status.delivered())
                .put("refused", status.refused());
        try {
            Backlog backlog = backlogs.measure(key, clock.instant());
            attributes.put("backlog", backlog.records()).put("backlog_expiring", backlog.endangered());
        } catch (KafkaException e) {
            throw ApiException.unavailable("The backlog cannot be measured: " + Failures.describe(e));
        }
        if (status.deliveredAt() > 0) {
            attributes.put("last_delivered_at", Envelope.time(status.deliveredAt()));
        }
        if (status.error() != null) {
            attributes
                    .putObject("last_error")
                    .put("message", status.error())
                    .put("time", Envelope.time(status.failedAt()));
        }
        return Envelope.of(view);
    }

    @GET
    @Path("{custom_destination_id}/refused")
    @Requires(Permission.LOGS_READ_CONFIG)
    public Map<String, Object> refused(
            @Auth Caller caller, @PathParam(ID) String id, @QueryParam("page[offset]") @Min(0) int offset) {
        return Envelope.of(store.refusals(keyOf(caller, id), offset, PAGE_SIZE).stream()
                .map(DestinationsResource::view)
                .toList());
    }

    @POST
    @Path("{custom_destination_id}/refused/resend")
    @Requires(Permission.LOGS_WRITE_FORWARDING_RULES)
    public Map<String, Object> resend(@Auth Caller caller, @PathParam(ID) String id) throws IOException {
        Key key = keyOf(caller, id);
        return Map.of("resent", store.resend(key, logs -> backlogs.append(key, logs)) + backlogs.takeBack(key));
    }

    /** A destination's answers may quote any log. */
    private Key keyOf(Caller caller, String id) {
        caller.requireUnconfined(Permission.LOGS_READ_DATA);
        return new Key(
                caller.organization(), destinations.get(caller, id).path("id").asText());
    }

    private static ObjectNode view(DeliveryStore.Refusal refusal) {
        ObjectNode view = Envelope.item("refused_log", refusal.id());
        view.putObject("attributes")
                .put("time", Envelope.time(refusal.time()))
                .put("reason", refusal.reason())
                .put("log", refusal.log());
        return view;
    }
}
