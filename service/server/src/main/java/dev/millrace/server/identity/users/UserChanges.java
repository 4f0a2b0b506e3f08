package dev.millrace.server.identity.users;

import com.google.common.collect.SetMultimap;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Listing;
import dev.millrace.server.identity.audit.AuditTrail;
import dev.millrace.server.identity.roles.Role;
import dev.millrace.server.identity.roles.RoleStore;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.IfMatch;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What may be done to users and their roles. Each change is one transaction, and leaves an admin. */
public record UserChanges(UserStore users, RoleStore roles, SessionStore sessions, AuditTrail audit) {
    private static final int MAX_USERS = 5_000;

    /** @param roleIds all the roles that the user is to have, or empty to leave them as they are */
    public record Edit(User user, Optional<List<String>> roleIds) {}

    public void create(Caller caller, User user, List<String> roleIds) {
        audit.run(caller.organization(), () -> {
            Listing.requireRoom(users.all(caller.organization()), MAX_USERS, "users");
            requireOwnEmail(user);
            users.add(user);
            audit.record(caller, "user.created", user.id(), "Created user " + user.email());
            giveRoles(caller, user, roleIds);
        });
    }

    public User change(Caller caller, String id, IfMatch expected, Function<User, Edit> editor) {
        return audit.change(caller.organization(), () -> {
            User old = users.existing(caller.organization(), id);
            caller.requireAllOf(roles.grantsOf(caller.organization(), id));
            Set<String> held = roles.memberships(caller.organization()).get(id);
            expected.require(old.view(held));
            Edit edit = editor.apply(old);
            User user = edit.user();
            requireOwnEmail(user);
            users.update(user);
            edit.roleIds().ifPresent(wanted -> {
                giveRoles(caller, user, wanted);
                held.stream()
                        .filter(role -> !wanted.contains(role))
                        .forEach(role -> take(caller, within(caller, role), user));
            });
            requireAnAdmin(caller.organization());
            if (user.disabled()) {
                sessions.endAllOf(user);
            }
            String verb = user.disabled() == old.disabled() ? "Changed" : user.disabled() ? "Disabled" : "Enabled";
            String renamed = user.email().equals(old.email()) ? "" : ", formerly " + old.email();
            audit.record(caller, "user." + verb.toLowerCase(Locale.ROOT), id, verb + " user " + user.email() + renamed);
            return user;
        });
    }

    void giveRole(Caller caller, String roleId, String userId, IfMatch expected) {
        audit.run(caller.organization(), () -> {
            Role role = within(caller, roleId);
            expected.require(roles.view(caller.organization(), role));
            give(caller, role, users.existing(caller.organization(), userId));
        });
    }

    public void takeRole(Caller caller, String roleId, String userId, IfMatch expected) {
        audit.run(caller.organization(), () -> {
            Role role = within(caller, roleId);
            expected.require(roles.view(caller.organization(), role));
            take(caller, role, users.existing(caller.organization(), userId));
            requireAnAdmin(caller.organization());
        });
    }

    private void giveRoles(Caller caller, User user, List<String> roleIds) {
        for (String id : roleIds) {
            if (roles.find(caller.organization(), id).isEmpty()) {
                throw ApiException.badRequest("data.relationships.roles: " + id + " is unknown");
            }
            give(caller, within(caller, id), user);
        }
    }

    private void give(Caller caller, Role role, User user) {
        if (roles.addMember(caller.organization(), role.id(), user.id())) {
            roles.markModified(caller.organization(), role.id());
            audit.record(caller, "role.given", role.id(), "Gave role " + role.name() + " to " + user.email());
        }
    }

    private void take(Caller caller, Role role, User user) {
        if (roles.removeMember(caller.organization(), role.id(), user.id())) {
            roles.markModified(caller.organization(), role.id());
            audit.record(caller, "role.taken", role.id(), "Took role " + role.name() + " from " + user.email());
        }
    }

    private Role within(Caller caller, String roleId) {
        Role role = roles.existing(caller.organization(), roleId);
        caller.requireAllOf(role.grants());
        return role;
    }

    private void requireOwnEmail(User user) {
        if (users.all(user.organization()).stream()
                .anyMatch(other ->
                        other.email().equals(user.email()) && !other.id().equals(user.id()))) {
            throw ApiException.conflict("data.attributes.email: another user has this address");
        }
    }

    private void requireAnAdmin(String organization) {
        String admin = roles.admin(organization).id();
        SetMultimap<String, String> memberships = roles.memberships(organization);
        if (users.all(organization).stream()
                .noneMatch(user -> !user.disabled() && memberships.containsEntry(user.id(), admin))) {
            throw ApiException.badRequest("This is the last admin; give the Admin role to another user first");
        }
    }
}
