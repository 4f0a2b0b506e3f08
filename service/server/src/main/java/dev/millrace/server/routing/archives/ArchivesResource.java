package dev.millrace.server.routing.archives;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.kafka.Backlog;
import dev.millrace.connectors.kafka.DestinationBacklogs;
import dev.millrace.connectors.kafka.DestinationBacklogs.Key;
import dev.millrace.dates.IsoDates;
import dev.millrace.runtime.Failures;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.IfMatch;
import dev.millrace.server.platform.http.Tagged;
import dev.millrace.server.platform.http.TaggedItems;
import dev.millrace.server.routing.destinations.DeliveryStore;
import dev.millrace.server.rules.SettingEntries;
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
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.common.KafkaException;

/** Datadog's routes for archives, and how each is doing. */
@Path("/api/v2/logs/config/archives")
@Produces(MediaType.APPLICATION_JSON)
public record ArchivesResource(
        SettingEntries archives, DestinationBacklogs backlogs, DeliveryStore store, Clock clock) {
    static final String ID = "archive_id";
    private static final int ID_LENGTH = 24;

    @GET
    @Requires(Permission.LOGS_READ_ARCHIVES)
    @TaggedItems
    public Map<String, Object> list(@Auth Caller caller) {
        return Map.of(
                "data",
                archives.all(caller).stream()
                        .map(each -> withState(caller, each))
                        .toList());
    }

    @POST
    @Requires(Permission.LOGS_WRITE_ARCHIVES)
    @Tagged
    public Map<String, Object> create(@Auth Caller caller, @NotNull JsonNode body) {
        String id = UUID.randomUUID().toString().replace("-", "").substring(0, ID_LENGTH);
        return Map.of(
                "data",
                withState(caller, archives.add(caller, id, archives.attributesOf(body), "Created the archive " + id)));
    }

    @GET
    @Path("{archive_id}")
    @Requires(Permission.LOGS_READ_ARCHIVES)
    @Tagged
    public Map<String, Object> get(@Auth Caller caller, @PathParam(ID) String id) {
        return Map.of("data", withState(caller, archives.get(caller, id)));
    }

    @PUT
    @Path("{archive_id}")
    @Requires(Permission.LOGS_WRITE_ARCHIVES)
    @Tagged
    public Map<String, Object> replace(
            @Auth Caller caller, @PathParam(ID) String id, @BeanParam IfMatch expected, @NotNull JsonNode body) {
        ObjectNode given = archives.attributesOf(body);
        ObjectNode saved = archives.update(
                caller, id, expected, stored -> replace(id, stored, given), "Changed the archive " + id);
        return Map.of("data", withState(caller, saved));
    }

    @DELETE
    @Path("{archive_id}")
    @Requires(Permission.LOGS_WRITE_ARCHIVES)
    public void delete(@Auth Caller caller, @PathParam(ID) String id, @BeanParam IfMatch expected) {
        archives.remove(caller, id, expected, "Deleted the archive " + id);
    }

    @GET
    @Path("{archive_id}/status")
    @Requires(Permission.LOGS_READ_ARCHIVES)
    public Map<String, Object> status(@Auth Caller caller, @PathParam(ID) String id) {
        Key key = keyOf(caller, archives.get(caller, id));
        DeliveryStore.Status status = store.status(key);
        ObjectNode attributes = JsonNodeFactory.instance
                .objectNode()
                .put("state", stateOf(status))
                .put("archived", status.delivered());
        try {
            Backlog backlog = backlogs.measure(key, clock.instant());
            attributes.put("backlog", backlog.records()).put("backlog_expiring", backlog.endangered());
        } catch (KafkaException e) {
            throw ApiException.unavailable("The backlog cannot be measured: " + Failures.describe(e));
        }
        if (status.deliveredAt() > 0) {
            attributes.put("last_written_at", IsoDates.format(status.deliveredAt()));
        }
        if (status.error() != null) {
            attributes
                    .putObject("last_error")
                    .put("message", status.error())
                    .put("time", IsoDates.format(status.failedAt()));
        }
        return Map.of("data", Map.of("id", id, "type", "archive_status", "attributes", attributes));
    }

    /** Datadog's clients know neither the readers nor the secret as attributes, so leaving them out keeps them. */
    private static void replace(String id, ObjectNode stored, ObjectNode given) {
        ObjectNode next = given.deepCopy();
        if (!next.hasNonNull(Archives.READERS)) {
            next.set(Archives.READERS, stored.get(Archives.READERS));
        }
        ArchiveBucket before = new ArchiveBucket(id, stored.path(ArchiveBucket.KEY));
        ArchiveBucket after = new ArchiveBucket(id, next.path(ArchiveBucket.KEY));
        if (after.integration() instanceof ObjectNode integration
                && !integration.hasNonNull(ArchiveBucket.SECRET)
                && !before.usesRole()
                && after.purpose().equals(before.purpose())) {
            integration.set(ArchiveBucket.SECRET, before.integration().get(ArchiveBucket.SECRET));
        }
        stored.removeAll().setAll(next);
    }

    private ObjectNode withState(Caller caller, ObjectNode archive) {
        archive.withObjectProperty("attributes").put("state", stateOf(store.status(keyOf(caller, archive))));
        return archive;
    }

    private static Key keyOf(Caller caller, ObjectNode archive) {
        return Key.ofArchive(caller.organization(), archive.path("id").asText());
    }

    private static String stateOf(DeliveryStore.Status status) {
        if (status.failedAt() > status.deliveredAt()) {
            return "FAILING";
        }
        return status.deliveredAt() > 0 ? "WORKING" : "UNKNOWN";
    }
}
