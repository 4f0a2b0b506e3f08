package dev.millrace.server.identity.roles;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.millrace.server.identity.access.Grants;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.PermissionLists;
import dev.millrace.server.identity.access.Reach;
import dev.millrace.server.platform.database.AsJson;
import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.platform.http.ApiException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** Roles, and who has them. */
public record RoleStore(Jdbi database) {
    private static final String SELECT = "SELECT * FROM roles WHERE organization_id = ?";

    public void addBuiltIn(String organization, boolean isOperator) {
        Map.of(
                        "Admin", isOperator ? Permission.Rank.OPERATOR : Permission.Rank.ADMIN,
                        "Standard", Permission.Rank.STANDARD,
                        "Read Only", Permission.Rank.READ_ONLY)
                .forEach((name, rank) -> {
                    long now = System.currentTimeMillis();
                    add(
                            organization,
                            new Role(UUID.randomUUID().toString(), name, rank, Set.of(), Reach.EVERYTHING, now, now));
                });
    }

    List<Role> all(String organization) {
        return select(SELECT + " ORDER BY name", organization);
    }

    public Role existing(String organization, String id) {
        return find(organization, id).orElseThrow(() -> ApiException.notFound("No such role"));
    }

    public Optional<Role> find(String organization, String id) {
        return select(SELECT + " AND id = ?", organization, id).stream().findFirst();
    }

    public Role admin(String organization) {
        return all(organization).stream().filter(Role::isAdmin).findFirst().orElseThrow();
    }

    /** What a user's roles add up to. */
    public Grants grantsOf(String organization, String user) {
        return select(
                        SELECT
                                + " AND id IN (SELECT role_id FROM role_members WHERE organization_id = ? AND user_id = ?)",
                        organization,
                        organization,
                        user)
                .stream()
                .map(Role::grants)
                .reduce(Grants.NONE, Grants::plus);
    }

    /** The ids of each user's roles, by the user's id. */
    public SetMultimap<String, String> memberships(String organization) {
        SetMultimap<String, String> roles = LinkedHashMultimap.create();
        database.useHandle(handle -> handle.select(
                        "SELECT user_id, role_id FROM role_members WHERE organization_id = ? ORDER BY role_id",
                        organization)
                .mapTo(Member.class)
                .forEach(member -> roles.put(member.userId(), member.roleId())));
        return roles;
    }

    /** Returns false if the user had the role already. */
    public boolean addMember(String organization, String role, String user) {
        boolean had = removeMember(organization, role, user);
        database.useHandle(handle -> handle.execute(
                "INSERT INTO role_members (organization_id, user_id, role_id) VALUES (?, ?, ?)",
                organization,
                user,
                role));
        return !had;
    }

    /** Returns false if the user did not have the role. */
    public boolean removeMember(String organization, String role, String user) {
        return database.withHandle(handle -> handle.execute(
                        "DELETE FROM role_members WHERE organization_id = ? AND user_id = ? AND role_id = ?",
                        organization,
                        user,
                        role))
                > 0;
    }

    /** A role as the API shows it, which its version tag is made from. */
    public ObjectNode view(String organization, Role role) {
        return RoleJson.view(
                role, Collections.frequency(memberships(organization).values(), role.id()));
    }

    /** Gives a role a new version tag after its users have changed, even within one millisecond. */
    public void markModified(String organization, String role) {
        database.useHandle(handle -> handle.execute(
                "UPDATE roles SET modified_at = GREATEST(modified_at + 1, ?) WHERE organization_id = ? AND id = ?",
                System.currentTimeMillis(),
                organization,
                role));
    }

    void add(String organization, Role role) {
        write(
                "INSERT INTO roles (id, organization_id, name, built_in, permissions, pipelines, indexes, created_at,"
                        + " modified_at) VALUES (:id, :organization, :name, :builtIn, :permissions, :pipelines,"
                        + " :indexes, :created, :modified)",
                organization,
                role);
    }

    void update(String organization, Role role) {
        write(
                "UPDATE roles SET name = :name, permissions = :permissions, pipelines = :pipelines, indexes = :indexes,"
                        + " modified_at = :modified WHERE organization_id = :organization AND id = :id",
                organization,
                role);
    }

    void delete(String organization, String id) {
        database.useHandle(
                handle -> handle.execute("DELETE FROM roles WHERE organization_id = ? AND id = ?", organization, id));
    }

    private void write(String statement, String organization, Role role) {
        database.useHandle(handle -> handle.createUpdate(statement)
                .bind("id", role.id())
                .bind("organization", organization)
                .bind("name", role.name())
                .bind("builtIn", role.builtIn() == null ? null : role.builtIn().name())
                .bind("permissions", PermissionLists.stored(role.permissions()))
                .bind("pipelines", stored(role.reach().pipelines()))
                .bind("indexes", stored(role.reach().indexes()))
                .bind("created", role.createdAt())
                .bind("modified", role.modifiedAt())
                .execute());
    }

    private List<Role> select(String query, Object... arguments) {
        return database.withHandle(handle ->
                handle.select(query, arguments).mapTo(Row.class).map(Row::role).list());
    }

    public record Member(String userId, String roleId) {}

    public record Row(
            String id,
            String name,
            Permission.@Nullable Rank builtIn,
            String permissions,
            @AsJson @Nullable Set<String> pipelines,
            @AsJson @Nullable Set<String> indexes,
            long createdAt,
            long modifiedAt) {
        Role role() {
            Set<Permission> granted = builtIn == null
                    ? PermissionLists.fromStored(permissions)
                    : Grants.upTo(builtIn).permissions();
            return new Role(id, name, builtIn, granted, new Reach(pipelines, indexes), createdAt, modifiedAt);
        }
    }

    private static @Nullable String stored(@Nullable Set<String> names) {
        return names == null ? null : StoredJson.write(new TreeSet<>(names));
    }
}
