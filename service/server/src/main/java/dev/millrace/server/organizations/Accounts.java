package dev.millrace.server.organizations;

import dev.millrace.server.audit.AuditTrail;
import dev.millrace.server.keys.KeyStore;
import dev.millrace.server.roles.RoleStore;
import dev.millrace.server.sessions.SessionStore;
import dev.millrace.server.users.UserChanges;
import dev.millrace.server.users.UserStore;
import java.time.Clock;
import org.jdbi.v3.core.Jdbi;

/** The stores that say who may do what. */
public record Accounts(
        Jdbi database,
        OrganizationStore organizations,
        UserStore users,
        RoleStore roles,
        KeyStore keys,
        SessionStore sessions,
        AuditTrail audit) {
    public static Accounts in(Jdbi database) {
        return new Accounts(
                database,
                new OrganizationStore(database),
                new UserStore(database),
                new RoleStore(database),
                new KeyStore(database),
                new SessionStore(database, Clock.systemUTC()),
                new AuditTrail(database));
    }

    UserChanges userChanges() {
        return new UserChanges(users, roles, sessions, audit);
    }
}
