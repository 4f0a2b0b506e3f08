package dev.millrace.server.identity.users;

import dev.millrace.server.platform.http.ApiException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;

/** Users and the hashes of their passwords. */
public record UserStore(Jdbi database) {
    private static final String SELECT =
            "SELECT users.*, organization_id AS organization, password_hash IS NOT NULL AS has_password FROM users WHERE ";

    public List<User> all(String organization) {
        return select("organization_id = ? ORDER BY email", organization);
    }

    public Optional<User> find(String organization, String id) {
        return select("organization_id = ? AND id = ?", organization, id).stream()
                .findFirst();
    }

    public Optional<User> findEnabled(String organization, String id) {
        return find(organization, id).filter(user -> !user.disabled());
    }

    public User existing(String organization, String id) {
        return find(organization, id).orElseThrow(() -> ApiException.notFound("No such user"));
    }

    /**
     * The account that a sign-in is for. Several organizations may have a user with one address, since a refusal would
     * tell one about another.
     *
     * @param organization its id, or empty for the oldest of the accounts
     */
    public Optional<User> signingIn(String email, String organization) {
        return select("email = ? AND NOT disabled AND password_hash IS NOT NULL" + " ORDER BY created_at, id", email)
                .stream()
                .filter(user -> organization.isEmpty() || user.organization().equals(organization))
                .findFirst();
    }

    public void add(User user) {
        database.useHandle(handle -> handle.createUpdate(
                        "INSERT INTO users (id, organization_id, email, name, disabled, created_at, modified_at)"
                                + " VALUES (:id, :organization, :email, :name, :disabled, :createdAt, :modifiedAt)")
                .bindMethods(user)
                .execute());
    }

    public void update(User user) {
        database.useHandle(handle -> handle.execute(
                "UPDATE users SET email = ?, name = ?, disabled = ?, modified_at = ? WHERE id = ?",
                user.email(),
                user.name(),
                user.disabled(),
                user.modifiedAt(),
                user.id()));
    }

    public Optional<String> passwordHash(User user) {
        return database.withHandle(handle -> handle.select("SELECT password_hash FROM users WHERE id = ?", user.id())
                .mapTo(String.class)
                .findOne());
    }

    public void setPasswordHash(User user, String hash) {
        database.useHandle(
                handle -> handle.execute("UPDATE users SET password_hash = ? WHERE id = ?", hash, user.id()));
    }

    public void dropPassword(User user) {
        database.useHandle(handle -> handle.execute("UPDATE users SET password_hash = NULL WHERE id = ?", user.id()));
    }

    private List<User> select(String condition, Object... arguments) {
        return database.withHandle(handle ->
                handle.select(SELECT + condition, arguments).mapTo(User.class).list());
    }
}
