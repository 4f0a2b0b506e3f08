package dev.millrace.server.routing.archives;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.definition.Definition;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.identity.roles.Role;
import dev.millrace.server.identity.roles.RoleStore;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.IfMatch;
import dev.millrace.server.rules.SettingEntries;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The roles that may restore from an archive. While it names none, any role with the permission may. */
@Path("/api/v2/logs/config/archives/{archive_id}/readers")
@Produces(MediaType.APPLICATION_JSON)
public record ArchiveReadersResource(SettingEntries archives, RoleStore roles) {

    @GET
    @Requires(Permission.LOGS_READ_ARCHIVES)
    public Response list(@Auth Caller caller, @PathParam(ArchivesResource.ID) String id) {
        ObjectNode archive = archives.get(caller, id);
        List<ObjectNode> readers = Archives.texts(archive.path("attributes").path(Archives.READERS)).stream()
                .map(role -> view(caller, role))
                .toList();
        return IfMatch.taggedAs(archive, Map.of("data", readers));
    }

    @POST
    @Requires(Permission.LOGS_WRITE_ARCHIVES)
    public void add(
            @Auth Caller caller,
            @PathParam(ArchivesResource.ID) String id,
            @BeanParam IfMatch expected,
            @NotNull JsonNode body) {
        String role = roleIn(body);
        boolean exists = roles.find(caller.organization(), role).isPresent();
        change(caller, id, expected, "Added a reader to the archive " + id, readers -> {
            if (!exists) {
                throw ApiException.badRequest("data.id: is no role's id");
            }
            readers.add(role);
        });
    }

    @DELETE
    @Requires(Permission.LOGS_WRITE_ARCHIVES)
    public void remove(
            @Auth Caller caller,
            @PathParam(ArchivesResource.ID) String id,
            @BeanParam IfMatch expected,
            @NotNull JsonNode body) {
        String role = roleIn(body);
        change(caller, id, expected, "Removed a reader from the archive " + id, readers -> readers.remove(role));
    }

    private void change(Caller caller, String id, IfMatch expected, String summary, Consumer<Set<String>> edit) {
        archives.update(
                caller,
                id,
                expected,
                stored -> {
                    Set<String> readers = new LinkedHashSet<>(Archives.texts(stored.path(Archives.READERS)));
                    edit.accept(readers);
                    readers.forEach(stored.putArray(Archives.READERS)::add);
                },
                summary);
    }

    /** A deleted role stays a reader, since an archive that lost its last one would open to all. */
    private ObjectNode view(Caller caller, String id) {
        ObjectNode view =
                JsonNodeFactory.instance.objectNode().put("type", "roles").put("id", id);
        view.putObject("attributes")
                .put(
                        "name",
                        roles.find(caller.organization(), id).map(Role::name).orElse("A deleted role"));
        return view;
    }

    private static String roleIn(JsonNode body) {
        Definition request = Definition.of(body);
        Definition data = request.object("data");
        data.choice("type", List.of("roles"), "roles");
        String id = data.text("id");
        if (!id.matches("[\\w-]{1,200}")) {
            data.problem("id", "is no role's id");
        }
        request.finish();
        return id;
    }
}
