package dev.millrace.server.identity.users;

import dev.millrace.server.platform.database.StoredJson;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.reflect.ColumnName;
import org.springframework.security.crypto.keygen.KeyGenerators;

/** Sessions and one-time sign-in links. Only the hash of a token is stored. */
public record SessionStore(Jdbi database, Clock clock) {
    private static final int TOKEN_BYTES = 32;

    /** The names are stored. */
    public enum Kind {
        LINK(Duration.ofDays(1)),
        /** Begun with a link, so it may set a password without knowing the old one. */
        FROM_LINK(Duration.ofHours(12)),
        FROM_PASSWORD(Duration.ofHours(12));

        private final Duration life;

        Kind(Duration life) {
            this.life = life;
        }

        public Duration life() {
            return life;
        }
    }

    public record Session(
            @ColumnName("organization_id") String organization,
            @ColumnName("user_id") String user,
            Kind kind) {}

    /** The part of a sign-in link after the host. A browser sends no fragment, so no proxy logs the token. */
    public static String linkPath(String token) {
        return "/#/welcome?token=" + token;
    }

    /** Returns the token of a link, which replaces any earlier one of this user. */
    public String newLink(User user) {
        database.useHandle(handle ->
                handle.execute("DELETE FROM sessions WHERE user_id = ? AND kind = ?", user.id(), Kind.LINK.name()));
        return begin(user, Kind.LINK);
    }

    public String begin(User user, Kind kind) {
        byte[] bytes = KeyGenerators.secureRandom(TOKEN_BYTES).generateKey();
        String token = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
        database.useHandle(handle -> handle.execute(
                "INSERT INTO sessions (sha256, organization_id, user_id, kind, expires_at) VALUES (?, ?, ?, ?, ?)",
                StoredJson.sha256(token),
                user.organization(),
                user.id(),
                kind.name(),
                clock.millis() + kind.life.toMillis()));
        return token;
    }

    public Optional<Session> find(String token) {
        return live(token).filter(session -> session.kind() != Kind.LINK);
    }

    /** Of several who redeem a link at once, one gets it. */
    public Optional<Session> redeem(String token) {
        return live(token).filter(link -> link.kind() == Kind.LINK && end(token));
    }

    public void endAllOf(User user) {
        database.useHandle(handle -> handle.execute("DELETE FROM sessions WHERE user_id = ?", user.id()));
    }

    public boolean end(String token) {
        return database.withHandle(
                        handle -> handle.execute("DELETE FROM sessions WHERE sha256 = ?", StoredJson.sha256(token)))
                > 0;
    }

    public void dropExpired() {
        database.useHandle(handle -> handle.execute("DELETE FROM sessions WHERE expires_at <= ?", clock.millis()));
    }

    private Optional<Session> live(String token) {
        return database.withHandle(handle -> handle.select(
                        "SELECT organization_id, user_id, kind FROM sessions WHERE sha256 = ? AND expires_at > ?",
                        StoredJson.sha256(token),
                        clock.millis())
                .mapTo(Session.class)
                .findOne());
    }
}
