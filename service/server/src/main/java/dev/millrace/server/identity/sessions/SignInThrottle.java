package dev.millrace.server.identity.sessions;

import dev.millrace.server.platform.database.Database;
import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.platform.http.ApiException;
import java.time.Clock;
import java.time.Duration;
import org.jdbi.v3.core.Jdbi;

/** Limits the guesses at one account's password, on all nodes together. It knows names, not accounts. */
public record SignInThrottle(Jdbi database, Clock clock) {
    static final int ATTEMPTS = 10;
    static final Duration WINDOW = Duration.ofMinutes(15);

    /** Counts a guess before it is checked, so that guesses made at once cannot outrun the count. */
    void count(String name) {
        String key = StoredJson.sha256(name);
        long now = clock.millis();
        execute("DELETE FROM sign_in_attempts WHERE sha256 = ? AND expires_at <= ?", key, now);
        Database.insertUnlessPresent(
                database,
                handle -> handle.execute(
                        "INSERT INTO sign_in_attempts (sha256, attempts, expires_at) VALUES (?, 0, ?)",
                        key,
                        now + WINDOW.toMillis()));
        if (execute(
                        "UPDATE sign_in_attempts SET attempts = attempts + 1 WHERE sha256 = ? AND attempts < ?",
                        key,
                        ATTEMPTS)
                == 0) {
            long until = database.withHandle(
                    handle -> handle.select("SELECT expires_at FROM sign_in_attempts WHERE sha256 = ?", key)
                            .mapTo(Long.class)
                            .findOne()
                            .orElse(now));
            throw ApiException.tooMany(
                    "Too many wrong passwords; wait, or ask an admin for a sign-in link",
                    Duration.ofMillis(until - now));
        }
    }

    /** Takes back the one guess that was right. The wrong ones before it may have been someone else's. */
    void refund(String name) {
        execute(
                "UPDATE sign_in_attempts SET attempts = attempts - 1 WHERE sha256 = ? AND attempts > 0",
                StoredJson.sha256(name));
    }

    public void dropExpired() {
        execute("DELETE FROM sign_in_attempts WHERE expires_at <= ?", clock.millis());
    }

    private int execute(String statement, Object... arguments) {
        return database.withHandle(handle -> handle.execute(statement, arguments));
    }
}
