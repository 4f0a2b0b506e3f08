package dev.millrace.server.identity.roles;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Envelope;
import dev.millrace.server.identity.access.Listing;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.identity.audit.AuditTrail;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.IfMatch;
import dev.millrace.server.platform.http.Tagged;
import dev.millrace.server.platform.http.TaggedItems;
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
import jakarta.ws.rs.core.Response;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Datadog's roles API. A caller must have all that a role gives, both before and after a change. */
@Path("/api/v2/roles")
@Produces(MediaType.APPLICATION_JSON)
public record RolesResource(RoleStore roles, AuditTrail audit) {
    private static final int MAX_ROLES = 500;

    @GET
    @Requires(Permission.USER_ACCESS_READ)
    @TaggedItems
    public Map<String, Object> list(@Auth Caller caller, @BeanParam Listing listing) {
        Multiset<String> members =
                HashMultiset.create(roles.memberships(caller.organization()).values());
        return listing.page(
                roles.all(caller.organization()), Role::name, role -> RoleJson.view(role, members.count(role.id())));
    }

    @POST
    @Requires(Permission.USER_ACCESS_MANAGE)
    @Tagged
    public Map<String, Object> create(@Auth Caller caller, @NotNull JsonNode body) {
        Role role = RoleJson.edited(Role.blank(), body);
        caller.requireAllOf(role.grants());
        audit.run(caller.organization(), () -> {
            Listing.requireRoom(roles.all(caller.organization()), MAX_ROLES, "roles");
            requireOwnName(caller, role);
            roles.add(caller.organization(), role);
            audit.record(caller, "role.created", role.id(), "Created role " + role.describe());
        });
        return shown(caller, role);
    }

    @GET
    @Path("{role_id}")
    @Requires(Permission.USER_ACCESS_READ)
    @Tagged
    public Map<String, Object> get(@Auth Caller caller, @PathParam("role_id") String id) {
        return shown(caller, roles.existing(caller.organization(), id));
    }

    @PATCH
    @Path("{role_id}")
    @Requires(Permission.USER_ACCESS_MANAGE)
    @Tagged
    public Map<String, Object> update(
            @Auth Caller caller, @PathParam("role_id") String id, @BeanParam IfMatch expected, @NotNull JsonNode body) {
        return shown(caller, change(caller, id, expected, role -> RoleJson.edited(role, body)));
    }

    @DELETE
    @Path("{role_id}")
    @Requires(Permission.USER_ACCESS_MANAGE)
    public void delete(@Auth Caller caller, @PathParam("role_id") String id, @BeanParam IfMatch expected) {
        audit.run(caller.organization(), () -> {
            Role role = changeable(caller, id);
            expected.require(shown(caller, role));
            roles.delete(caller.organization(), id);
            audit.record(caller, "role.deleted", id, "Deleted role " + role.describe());
        });
    }

    @GET
    @Path("{role_id}/permissions")
    @Requires(Permission.USER_ACCESS_READ)
    public Response permissions(@Auth Caller caller, @PathParam("role_id") String id) {
        return permissionsOf(caller, roles.existing(caller.organization(), id));
    }

    @POST
    @Path("{role_id}/permissions")
    @Requires(Permission.USER_ACCESS_MANAGE)
    public Response grant(
            @Auth Caller caller, @BeanParam IfMatch expected, @PathParam("role_id") String id, @NotNull JsonNode body) {
        return changePermissions(caller, id, expected, old -> Sets.union(old, RoleJson.permissionIn(body)));
    }

    @DELETE
    @Path("{role_id}/permissions")
    @Requires(Permission.USER_ACCESS_MANAGE)
    public Response revoke(
            @Auth Caller caller, @BeanParam IfMatch expected, @PathParam("role_id") String id, @NotNull JsonNode body) {
        return changePermissions(caller, id, expected, old -> Sets.difference(old, RoleJson.permissionIn(body)));
    }

    private Response changePermissions(
            Caller caller, String id, IfMatch expected, UnaryOperator<Set<Permission>> edit) {
        Role changed = change(
                caller, id, expected, role -> role.with(role.name(), edit.apply(role.permissions()), role.reach()));
        return permissionsOf(caller, changed);
    }

    private Response permissionsOf(Caller caller, Role role) {
        return IfMatch.taggedAs(shown(caller, role), RoleJson.views(role.permissions()));
    }

    private Role change(Caller caller, String id, IfMatch expected, UnaryOperator<Role> edit) {
        return audit.change(caller.organization(), () -> {
            Role old = changeable(caller, id);
            expected.require(shown(caller, old));
            Role role = edit.apply(old);
            caller.requireAllOf(role.grants());
            requireOwnName(caller, role);
            roles.update(caller.organization(), role);
            audit.record(caller, "role.changed", id, "Changed role " + old.describe() + " to " + role.describe());
            return role;
        });
    }

    private Role changeable(Caller caller, String id) {
        Role role = roles.existing(caller.organization(), id);
        if (role.builtIn() != null) {
            throw ApiException.badRequest("The role " + role.name() + " is built in; create a role of your own");
        }
        caller.requireAllOf(role.grants());
        return role;
    }

    private void requireOwnName(Caller caller, Role role) {
        if (roles.all(caller.organization()).stream()
                .anyMatch(other -> other.name().equalsIgnoreCase(role.name())
                        && !other.id().equals(role.id()))) {
            throw ApiException.conflict("data.attributes.name: another role has this name");
        }
    }

    private Map<String, Object> shown(Caller caller, Role role) {
        return Envelope.of(roles.view(caller.organization(), role));
    }
}
