package dev.millrace.server.users;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.SetMultimap;
import dev.millrace.server.access.Caller;
import dev.millrace.server.access.Envelope;
import dev.millrace.server.access.Listing;
import dev.millrace.server.access.Permission;
import dev.millrace.server.access.Requires;
import dev.millrace.server.roles.RoleStore;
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
import java.util.List;
import java.util.Map;

/** The users of a role. */
@Path("/api/v2/roles/{role_id}/users")
@Produces(MediaType.APPLICATION_JSON)
public final class RoleMembersResource {
    private final UserStore users;
    private final RoleStore roles;
    private final UserChanges changes;

    public RoleMembersResource(UserStore users, RoleStore roles, UserChanges changes) {
        this.users = users;
        this.roles = roles;
        this.changes = changes;
    }

    @GET
    @Requires(Permission.USER_ACCESS_READ)
    public Map<String, Object> list(@Auth Caller caller, @PathParam("role_id") String id, @BeanParam Listing listing) {
        roles.existing(caller.organization(), id);
        SetMultimap<String, String> memberships = roles.memberships(caller.organization());
        List<User> members = users.all(caller.organization()).stream()
                .filter(user -> memberships.containsEntry(user.id(), id))
                .toList();
        return listing.page(members, User::searchText, user -> user.view(memberships.get(user.id())));
    }

    @POST
    @Requires(Permission.USER_ACCESS_MANAGE)
    public Map<String, Object> add(@Auth Caller caller, @PathParam("role_id") String id, @NotNull JsonNode body) {
        changes.giveRole(caller, id, Envelope.id(body));
        return list(caller, id, new Listing());
    }

    @DELETE
    @Requires(Permission.USER_ACCESS_MANAGE)
    public Map<String, Object> remove(@Auth Caller caller, @PathParam("role_id") String id, @NotNull JsonNode body) {
        changes.takeRole(caller, id, Envelope.id(body));
        return list(caller, id, new Listing());
    }
}
