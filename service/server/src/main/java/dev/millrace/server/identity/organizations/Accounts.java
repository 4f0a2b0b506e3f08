package dev.millrace.server.identity.organizations;

import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.audit.AuditTrail;
import dev.millrace.server.identity.keys.KeyStore;
import dev.millrace.server.identity.roles.RoleStore;
import dev.millrace.server.identity.users.SessionStore;
import dev.millrace.server.identity.users.UserChanges;
import dev.millrace.server.identity.users.UserStore;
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

    public UserChanges userChanges() {
        return new UserChanges(users, roles, sessions, audit);
    }

    /** Writes to the operator's audit trail and to the organization's, which does not learn who the operator's users are. */
    public void recordOfOperator(Caller caller, Organization organization, String action, String summary) {
        audit().record(caller, action, organization.id(), summary);
        if (!organization.isOperator()) {
            audit().record(organization.id(), OrganizationSetup.OPERATOR, action, organization.id(), summary);
        }
    }
}
