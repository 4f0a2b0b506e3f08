package dev.millrace.server.identity.keys;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.definition.Definition;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Envelope;
import dev.millrace.server.identity.access.Grants;
import dev.millrace.server.identity.access.Listing;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.PermissionLists;
import dev.millrace.server.identity.access.Reach;
import dev.millrace.server.identity.audit.AuditTrail;
import dev.millrace.server.identity.roles.RoleStore;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.IfMatch;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The keys that one family of routes works on, and what may be done to them.
 *
 * @param onlyOwn whether these are only the caller's own, or all of the organization's keys of the kind
 */
public record KeyOperations(KeyKind kind, boolean onlyOwn, KeyStore keys, RoleStore roles, AuditTrail audit) {
    private static final int MAX_KEYS = 1_000;

    Map<String, Object> list(Caller caller, Listing listing) {
        return listing.page(all(caller), AccessKey::name, AccessKey::view);
    }

    Map<String, Object> get(Caller caller, String id) {
        return Envelope.of(existing(caller, id).view());
    }

    /** The only reply that has the key itself. */
    Response create(Caller caller, JsonNode body) {
        String secret = kind.newKey();
        String user = Objects.requireNonNull(caller.user());
        AccessKey key = edited(AccessKey.of(caller.organization(), kind, "", secret, user), body);
        audit.run(caller.organization(), () -> {
            Listing.requireRoom(keys.all(kind, caller.organization()), MAX_KEYS, "keys of a kind");
            requireNoMoreThanOwn(caller, key);
            keys.add(key);
            audit.record(caller, kind.label() + ".created", key.id(), "Created " + key.describe());
        });
        ObjectNode view = key.view();
        view.withObjectProperty("attributes").put("key", secret);
        return Envelope.created(view);
    }

    Map<String, Object> update(Caller caller, String id, IfMatch expected, JsonNode body) {
        return audit.change(caller.organization(), () -> {
            AccessKey old = existing(caller, id);
            expected.require(old.view());
            AccessKey key = edited(old, body);
            if (!Objects.equals(old.scopes(), key.scopes())) {
                requireNoMoreThanOwn(caller, key);
            }
            keys.update(key);
            audit.record(caller, kind.label() + ".changed", id, "Changed " + old.describe() + " to " + key.describe());
            return Envelope.of(key.view());
        });
    }

    void revoke(Caller caller, String id, IfMatch expected) {
        audit.run(caller.organization(), () -> {
            AccessKey key = existing(caller, id);
            expected.require(key.view());
            keys.revoke(key);
            audit.record(caller, kind.label() + ".revoked", id, "Revoked " + key.describe());
        });
    }

    /** A scope that the owner lacks counts too, since it would come alive with the owner's next role. */
    private void requireNoMoreThanOwn(Caller caller, AccessKey key) {
        if (key.owner() != null) {
            caller.requireAllOf(key.narrow(roles.grantsOf(key.organization(), key.owner())));
        }
        if (key.scopes() != null) {
            caller.requireAllOf(Grants.of(key.scopes(), new Reach(Set.of(), Set.of())));
        }
    }

    private List<AccessKey> all(Caller caller) {
        return keys.all(kind, caller.organization()).stream()
                .filter(key -> !onlyOwn || Objects.equals(key.owner(), caller.user()))
                .toList();
    }

    private AccessKey existing(Caller caller, String id) {
        return all(caller).stream()
                .filter(key -> key.id().equals(id))
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("No such key"));
    }

    private AccessKey edited(AccessKey key, JsonNode body) {
        Definition given = Definition.of(body);
        Definition attributes = Envelope.strictData(given).object("attributes");
        String name = key.name().isEmpty()
                ? Envelope.name(attributes, "name")
                : Envelope.name(attributes, "name", key.name());
        Set<Permission> scopes = key.scopes();
        if (kind == KeyKind.APPLICATION) {
            attributes
                    .refuseUnknownKeys()
                    .ignore("scopes", "key", "last4", "created_at", "modified_at", "last_used_at");
            if (attributes.has("scopes")) {
                scopes = PermissionLists.read(attributes.texts("scopes", List.of()), attributes, "scopes");
            } else if (Envelope.mentions(body, "scopes")) {
                scopes = null;
            }
        }
        given.finish();
        return key.with(name, scopes);
    }
}
