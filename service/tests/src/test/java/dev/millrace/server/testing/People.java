package dev.millrace.server.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.identity.access.Envelope;
import dev.millrace.server.identity.keys.AccessKey;
import dev.millrace.server.identity.keys.KeyKind;
import dev.millrace.server.identity.keys.KeyStore;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Makes the keys, roles and users of an organization, for tests of what each may do. */
public final class People {
    private People() {}

    /** Another key of the same user, with only these scopes. */
    public static Api scoped(Api owner, String... scopes) {
        return owner.withKeys(
                owner.apiKey(),
                owner.post("/api/v2/current_user/application_keys", item("name", "Scoped", "scopes", scopes))
                        .expect(201)
                        .at("/data/attributes/key")
                        .asText());
    }

    /** A request to create a role. Null pipelines or indexes mean all. */
    public static ObjectNode role(List<String> pipelines, List<String> indexes, String... permissions) {
        ObjectNode role = item("name", UUID.randomUUID(), "pipelines", pipelines, "indexes", indexes);
        Envelope.relate(role.withObjectProperty("data"), "permissions", List.of(permissions));
        return role;
    }

    public static String create(Api admin, ObjectNode role) {
        return admin.post("/api/v2/roles", role).expect(200).at("/data/id").asText();
    }

    /** Creates a user with these roles, and returns the id. */
    public static String user(Api admin, String email, String... roleIds) {
        ObjectNode user = item("email", email);
        Envelope.relate(user.withObjectProperty("data"), "roles", List.of(roleIds));
        return admin.post("/api/v2/users", user).expect(201).at("/data/id").asText();
    }

    /** An unscoped key of a user of the shared service. */
    public static Api keyOf(Api organization, String user) {
        String secret = KeyKind.APPLICATION.newKey();
        new KeyStore(TestService.shared().node().database())
                .add(AccessKey.of(organization.organization(), KeyKind.APPLICATION, "Test", secret, user));
        return organization.withKeys(organization.apiKey(), secret);
    }

    /** The key of a new user who has only these new roles. */
    public static Api with(Api admin, ObjectNode... roles) {
        String[] ids = Stream.of(roles).map(role -> create(admin, role)).toArray(String[]::new);
        return keyOf(admin, user(admin, UUID.randomUUID() + "@example.com", ids));
    }

    /** @param attributes names and values in turn */
    public static ObjectNode item(Object... attributes) {
        ObjectNode body = Api.JSON.createObjectNode();
        for (int i = 0; i < attributes.length; i += 2) {
            body.withObject("/data/attributes").set((String) attributes[i], Api.JSON.valueToTree(attributes[i + 1]));
        }
        return body;
    }
}
