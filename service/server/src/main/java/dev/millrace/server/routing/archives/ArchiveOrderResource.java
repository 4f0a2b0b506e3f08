package dev.millrace.server.routing.archives;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.definition.Definition;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.IfMatch;
import dev.millrace.server.platform.http.Tagged;
import dev.millrace.server.routing.archives.Archives.Archive;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.RuleStore;
import dev.millrace.server.rules.Setting;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;

/** The order in which a log is offered to the archives. */
@Path("/api/v2/logs/config/archive-order")
@Tagged
@Produces(MediaType.APPLICATION_JSON)
public record ArchiveOrderResource(RuleBook rules, Setting<Archives> setting) {
    private static final String TYPE = "archive_order";
    private static final String IDS = "archive_ids";

    @GET
    @Requires(Permission.LOGS_READ_ARCHIVES)
    public Map<String, Object> get(@Auth Caller caller) {
        return shown(rules.latest(caller.organization()));
    }

    @PUT
    @Requires(Permission.LOGS_WRITE_ARCHIVES)
    public Map<String, Object> replace(@Auth Caller caller, @BeanParam IfMatch expected, @NotNull JsonNode body) {
        Definition request = Definition.of(body);
        Definition data = request.object("data");
        data.choice("type", List.of(TYPE));
        List<String> order = data.object("attributes").texts(IDS, List.of());
        request.finish();

        return shown(rules.change(caller.organization(), caller.name(), latest -> {
            expected.require(shown(latest));
            List<String> ids = idsOf(latest);
            if (order.size() != ids.size() || !order.containsAll(ids)) {
                throw new ApiException(
                        HttpStatus.UNPROCESSABLE_ENTITY_422, IDS + " must list each of " + ids + " once");
            }
            JsonNode entries = latest.get(setting).definition().path(Archives.LIST);
            ObjectNode json = JsonNodeFactory.instance.objectNode();
            ArrayNode ordered = json.putArray(Archives.LIST);
            order.forEach(id -> ordered.add(entries.path(ids.indexOf(id))));
            return new RuleStore.Change(
                    setting.written(json, latest.document(), caller, latest), "Reordered the archives");
        }));
    }

    private Map<String, Object> shown(ActiveRules active) {
        return Map.of("data", Map.of("type", TYPE, "attributes", Map.of(IDS, idsOf(active))));
    }

    private List<String> idsOf(ActiveRules active) {
        return active.get(setting).all().stream().map(Archive::id).toList();
    }
}
