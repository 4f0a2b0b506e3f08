package dev.millrace.server.identity.keys;

import dev.millrace.server.identity.access.PermissionLists;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.platform.database.StoredJson;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** API and application keys. They are random and long, so a plain hash is all that needs to be stored. */
public record KeyStore(Jdbi database) {
    private static final String SELECT_LIVE = "SELECT * FROM access_keys WHERE revoked_at IS NULL AND kind = ?";

    /** Registers a key, and returns false if it is known already, revoked or not. */
    public boolean add(AccessKey key) {
        return Database.insertUnlessPresent(
                database,
                handle -> handle.createUpdate(
                                "INSERT INTO access_keys (id, organization_id, kind, name, sha256, last4, owner_id, scopes,"
                                        + " created_at) VALUES (:id, :organization, :kind, :name, :sha256, :last4, :owner,"
                                        + " :storedScopes, :createdAt)")
                        .bindMethods(key)
                        .bind("storedScopes", storedScopes(key))
                        .execute());
    }

    public Optional<AccessKey> find(KeyKind kind, String secret) {
        return select(" AND sha256 = ?", kind.name(), StoredJson.sha256(secret)).stream()
                .findFirst();
    }

    public Optional<AccessKey> withId(KeyKind kind, String id) {
        return select(" AND id = ?", kind.name(), id).stream().findFirst();
    }

    public List<AccessKey> all(KeyKind kind) {
        return select("", kind.name());
    }

    List<AccessKey> all(KeyKind kind, String organization) {
        return select(" AND organization_id = ? ORDER BY created_at, id", kind.name(), organization);
    }

    void update(AccessKey key) {
        database.useHandle(handle -> handle.createUpdate(
                        "UPDATE access_keys SET name = :name, scopes = :storedScopes, modified_at = :modifiedAt WHERE id = :id")
                .bindMethods(key)
                .bind("storedScopes", storedScopes(key))
                .execute());
    }

    void revoke(AccessKey key) {
        database.useHandle(handle -> handle.execute(
                "UPDATE access_keys SET revoked_at = ? WHERE id = ?", System.currentTimeMillis(), key.id()));
    }

    public void revokeAllOf(String owner) {
        database.useHandle(handle -> handle.execute(
                "UPDATE access_keys SET revoked_at = ? WHERE owner_id = ? AND revoked_at IS NULL",
                System.currentTimeMillis(),
                owner));
    }

    private List<AccessKey> select(String rest, Object... arguments) {
        return database.withHandle(handle -> handle.select(SELECT_LIVE + rest, arguments)
                .mapTo(Row.class)
                .map(Row::key)
                .list());
    }

    private static @Nullable String storedScopes(AccessKey key) {
        return key.scopes() == null ? null : PermissionLists.stored(key.scopes());
    }

    /** A key that was never changed has no {@code modified_at}. */
    public record Row(
            String id,
            String organizationId,
            KeyKind kind,
            String name,
            String sha256,
            String last4,
            @Nullable String ownerId,
            @Nullable String scopes,
            long createdAt,
            long modifiedAt) {
        AccessKey key() {
            return new AccessKey(
                    id,
                    organizationId,
                    kind,
                    name,
                    sha256,
                    last4,
                    ownerId,
                    scopes == null ? null : PermissionLists.fromStored(scopes),
                    createdAt,
                    Math.max(createdAt, modifiedAt));
        }
    }
}
