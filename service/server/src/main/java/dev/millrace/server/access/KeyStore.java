package dev.millrace.server.access;

import dev.millrace.server.database.Database;
import dev.millrace.server.database.StoredJson;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/** API and application keys. They are random and long, so a plain hash is all that needs to be stored. */
public final class KeyStore {
    /** A key that has not been revoked. */
    public record Key(String id, String organization, String name, String sha256) {}

    private static final String SELECT_LIVE =
            "SELECT id, organization_id, name, sha256 FROM access_keys WHERE revoked_at IS NULL AND kind = :kind";
    private static final org.jdbi.v3.core.mapper.RowMapper<Key> KEY = (row, context) -> new Key(
            row.getString("id"), row.getString("organization_id"), row.getString("name"), row.getString("sha256"));

    private final Jdbi database;

    public KeyStore(Jdbi database) {
        this.database = database;
    }

    /** Registers a key, and returns false if it is known already, revoked or not. */
    public boolean add(String organization, KeyKind kind, String name, String key) {
        try {
            database.useHandle(handle -> handle.execute(
                    "INSERT INTO access_keys (id, organization_id, kind, name, sha256, last4, created_at)"
                            + " VALUES (?, ?, ?, ?, ?, ?, ?)",
                    UUID.randomUUID().toString(),
                    organization,
                    kind.name(),
                    name,
                    StoredJson.sha256(key),
                    key.substring(Math.max(0, key.length() - 4)),
                    System.currentTimeMillis()));
            return true;
        } catch (JdbiException e) {
            if (Database.isDuplicate(e)) {
                return false;
            }
            throw e;
        }
    }

    public Optional<Key> find(KeyKind kind, String key) {
        return database.withHandle(handle -> handle.createQuery(SELECT_LIVE + " AND sha256 = :sha256")
                .bind("kind", kind.name())
                .bind("sha256", StoredJson.sha256(key))
                .map(KEY)
                .findOne());
    }

    public List<Key> all(KeyKind kind) {
        return database.withHandle(handle -> handle.createQuery(SELECT_LIVE)
                .bind("kind", kind.name())
                .map(KEY)
                .list());
    }
}
