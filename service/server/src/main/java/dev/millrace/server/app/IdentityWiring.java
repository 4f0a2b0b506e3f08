package dev.millrace.server.app;

import dev.millrace.server.identity.access.Authentication;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Credentials;
import dev.millrace.server.identity.audit.AuditResource;
import dev.millrace.server.identity.audit.AuditTrail;
import dev.millrace.server.identity.keys.ApiKeys;
import dev.millrace.server.identity.keys.ApiKeysResource;
import dev.millrace.server.identity.keys.ApplicationKeysResource;
import dev.millrace.server.identity.keys.KeyKind;
import dev.millrace.server.identity.keys.KeyOperations;
import dev.millrace.server.identity.keys.KeyStore;
import dev.millrace.server.identity.keys.OwnKeysResource;
import dev.millrace.server.identity.organizations.Accounts;
import dev.millrace.server.identity.organizations.CurrentUserResource;
import dev.millrace.server.identity.organizations.FirstKeys;
import dev.millrace.server.identity.organizations.StoredCredentials;
import dev.millrace.server.identity.roles.PermissionsResource;
import dev.millrace.server.identity.roles.RoleStore;
import dev.millrace.server.identity.roles.RolesResource;
import dev.millrace.server.identity.sessions.Passwords;
import dev.millrace.server.identity.sessions.SessionResource;
import dev.millrace.server.identity.sessions.SignInLinksResource;
import dev.millrace.server.identity.sessions.SignInThrottle;
import dev.millrace.server.identity.users.RoleMembersResource;
import dev.millrace.server.identity.users.UserStore;
import dev.millrace.server.identity.users.UsersResource;
import io.dropwizard.auth.AuthValueFactoryProvider;
import java.time.Duration;

/** Authentication, and the routes for keys, users, roles, sessions and the audit trail. */
final class IdentityWiring {
    final Accounts accounts;
    final FirstKeys firstKeys;
    final Credentials credentials;
    final ApiKeys apiKeys;

    /** @param dev whether to make new keys at each start */
    IdentityWiring(Node node, boolean dev) {
        accounts = Accounts.in(node.database);
        firstKeys = FirstKeys.establish(accounts, node.variables, dev);
        apiKeys = new ApiKeys(accounts.keys());
        apiKeys.refresh();
        node.every(Duration.ofSeconds(1), "Reading the keys", apiKeys::refresh);
        credentials = new StoredCredentials(accounts, apiKeys);
        node.serve(new Authentication(credentials));
        node.serve(new AuthValueFactoryProvider.Binder<>(Caller.class));

        UserStore users = accounts.users();
        RoleStore roles = accounts.roles();
        AuditTrail audit = accounts.audit();
        KeyStore keys = accounts.keys();
        node.serve(new ApiKeysResource(new KeyOperations(KeyKind.API, false, keys, roles, audit), apiKeys));
        node.serve(new ApplicationKeysResource(new KeyOperations(KeyKind.APPLICATION, false, keys, roles, audit)));
        node.serve(new OwnKeysResource(new KeyOperations(KeyKind.APPLICATION, true, keys, roles, audit)));

        SignInThrottle throttle = new SignInThrottle(node.database, node.clock);
        node.every(Duration.ofMinutes(5), "Dropping old sessions", () -> {
            accounts.sessions().dropExpired();
            throttle.dropExpired();
        });
        node.serve(new SessionResource(users, accounts.sessions(), new Passwords(throttle), audit));
        node.serve(new SignInLinksResource(users, roles, accounts.sessions(), audit));
        node.serve(new UsersResource(users, roles, accounts.userChanges()));
        node.serve(new RoleMembersResource(users, roles, accounts.userChanges()));
        node.serve(new CurrentUserResource(users, roles, accounts.organizations()));
        node.serve(new RolesResource(roles, audit));
        node.serve(new PermissionsResource());
        node.serve(new AuditResource(audit));
    }

    /** The id of the operator's organization. */
    String operator() {
        return firstKeys.organization();
    }
}
