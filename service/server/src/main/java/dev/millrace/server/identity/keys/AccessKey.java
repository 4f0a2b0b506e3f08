package dev.millrace.server.identity.keys;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.identity.access.Envelope;
import dev.millrace.server.identity.access.Grants;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.PermissionLists;
import dev.millrace.server.platform.database.StoredJson;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a key that has not been revoked. The key itself is not.
 *
 * @param owner the id of an application key's user
 * @param scopes null for all that the owner may do
 */
public record AccessKey(
        String id,
        String organization,
        KeyKind kind,
        String name,
        String sha256,
        String last4,
        @Nullable String owner,
        @Nullable Set<Permission> scopes,
        long createdAt,
        long modifiedAt) {
    private static final int SHOWN_CHARACTERS = 4;

    /** @param user who owns the key, if it is an application key */
    public static AccessKey of(String organization, KeyKind kind, String name, String secret, @Nullable String user) {
        long now = System.currentTimeMillis();
        // A short key from the environment would be given away.
        String last4 =
                secret.length() < 4 * SHOWN_CHARACTERS ? "****" : secret.substring(secret.length() - SHOWN_CHARACTERS);
        return new AccessKey(
                UUID.randomUUID().toString(),
                organization,
                kind,
                name,
                StoredJson.sha256(secret),
                last4,
                kind == KeyKind.API ? null : user,
                null,
                now,
                now);
    }

    /** What is left of the owner's grants for this key. */
    public Grants narrow(Grants owners) {
        return scopes == null ? owners : owners.within(scopes);
    }

    AccessKey with(String otherName, @Nullable Set<Permission> otherScopes) {
        return new AccessKey(
                id,
                organization,
                kind,
                otherName,
                sha256,
                last4,
                owner,
                otherScopes,
                createdAt,
                System.currentTimeMillis());
    }

    ObjectNode view() {
        ObjectNode view = Envelope.item(kind.label() + "s", id);
        ObjectNode attributes = view.putObject("attributes")
                .put("name", name)
                .put("last4", last4)
                .put("created_at", Envelope.time(createdAt))
                .put("modified_at", Envelope.time(modifiedAt));
        if (owner != null) {
            attributes.putPOJO("scopes", scopes == null ? null : PermissionLists.labels(scopes));
            view.withObject("/relationships/owned_by").set("data", Envelope.item("users", owner));
        }
        return view;
    }

    /** For the audit trail. */
    public String describe() {
        return (kind == KeyKind.API ? "API key " : "application key ")
                + name
                + (scopes == null ? "" : " with the scopes " + PermissionLists.labels(scopes));
    }
}
