package dev.millrace.server.identity.organizations;

import dev.millrace.server.identity.keys.AccessKey;
import dev.millrace.server.identity.keys.KeyKind;
import dev.millrace.server.identity.users.User;
import dev.millrace.server.platform.database.Database;

/** Gives an organization its built-in roles, its first admin and that admin's keys, and gives them back once lost. */
public record OrganizationSetup(Accounts accounts) {
    /** The author, in an organization's trail, of what the operator does to it. */
    public static final String OPERATOR = "The operator";

    public static final String FIRST_KEY = "First key";

    /** An admin and their new keys. Only the hashes of the keys are stored, so they cannot be shown again. */
    public record AdminKeys(User admin, String apiKey, String applicationKey) {
        @Override
        public String toString() {
            return "keys of " + admin.organization();
        }
    }

    public AdminKeys create(String name) {
        return accounts.database()
                .inTransaction(
                        handle -> createKeys(founder(accounts.organizations().create(name)), FIRST_KEY));
    }

    /** Makes the first admin an enabled admin again, with fresh keys. */
    public AdminKeys recover(String organization) {
        return accounts.audit().change(organization, () -> createKeys(restore(organization), "Recovery key"));
    }

    /** Returns the token of a sign-in link for the first admin. */
    public String signInLink(String organization) {
        return accounts.audit().change(organization, () -> {
            User admin = founder(organization);
            record(admin, "user.link_created", admin.id(), "Created a sign-in link for " + admin.email());
            return accounts.sessions().newLink(admin);
        });
    }

    /** Creates the operator's organization, and returns false if another node was first. */
    boolean createOperator() {
        return Database.insertUnlessPresent(
                accounts.database(),
                handle -> handle.useTransaction(
                        same -> founder(accounts.organizations().createOperator())));
    }

    /** The first admin, who is created along with the roles when first asked for. */
    User founder(String organization) {
        return accounts.audit()
                .change(
                        organization,
                        () -> accounts.organizations()
                                .founder(organization)
                                .map(id -> accounts.users().existing(organization, id))
                                .orElseGet(() -> addRolesAndAdmin(
                                        accounts.organizations().existing(organization))));
    }

    void register(User admin, KeyKind kind, String name, String secret) {
        AccessKey key = AccessKey.of(admin.organization(), kind, name, secret, admin.id());
        if (accounts.keys().add(key)) {
            record(admin, kind.label() + ".created", key.id(), "Created " + key.describe());
        }
    }

    /** The old password, keys and sessions are dropped, since the account may have been disabled to shut someone out. */
    private User restore(String organization) {
        User founder = founder(organization);
        if (makeAdmin(founder) || founder.disabled()) {
            accounts.keys().revokeAllOf(founder.id());
            accounts.users().dropPassword(founder);
            accounts.sessions().endAllOf(founder);
            accounts.users().update(founder.with(founder.email(), founder.name(), false));
            record(
                    founder,
                    "user.restored",
                    founder.id(),
                    "Made " + founder.email() + " an admin again, without the old password and keys");
        }
        return founder;
    }

    private User addRolesAndAdmin(Organization organization) {
        String id = organization.id();
        User admin = User.named(id, "admin@" + (organization.isOperator() ? "localhost" : id), "Admin");
        accounts.roles().addBuiltIn(id, organization.isOperator());
        accounts.users().add(admin);
        makeAdmin(admin);
        accounts.organizations().setFounder(id, admin.id());
        record(
                admin,
                "organization.created",
                id,
                "Created organization " + organization.name() + " with the admin " + admin.email());
        return admin;
    }

    private boolean makeAdmin(User user) {
        return accounts.roles()
                .addMember(
                        user.organization(),
                        accounts.roles().admin(user.organization()).id(),
                        user.id());
    }

    private AdminKeys createKeys(User admin, String keyName) {
        AdminKeys keys = new AdminKeys(admin, KeyKind.API.newKey(), KeyKind.APPLICATION.newKey());
        register(admin, KeyKind.API, keyName, keys.apiKey());
        register(admin, KeyKind.APPLICATION, keyName, keys.applicationKey());
        return keys;
    }

    private void record(User admin, String action, String target, String summary) {
        accounts.audit().record(admin.organization(), OPERATOR, action, target, summary);
    }
}
