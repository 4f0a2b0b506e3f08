package dev.millrace.runtime.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.rules.flow.Options;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A name and a password for HTTP's basic scheme. */
public record BasicLogin(String username, String password) {
    /** Reads {@code authentication: {http_basic: {username, password}}}. Null if absent or {@code unauthenticated}. */
    public static @Nullable BasicLogin ofAuthentication(Options options) {
        Map<String, Function<Options, Optional<BasicLogin>>> kinds =
                Map.of("http_basic", basic -> Optional.of(read(basic)), "unauthenticated", none -> Optional.empty());
        return options.plugin("authentication", kinds).flatMap(found -> found).orElse(null);
    }

    public static BasicLogin read(Options basic) {
        return new BasicLogin(basic.text("username"), basic.text("password"));
    }

    /** What the header carries, before it is encoded. */
    public byte[] credentials() {
        return (username + ":" + password).getBytes(UTF_8);
    }

    public String encoded() {
        return Base64.getEncoder().encodeToString(credentials());
    }

    public Map<String, String> header() {
        return Map.of("Authorization", "Basic " + encoded());
    }

    /** Leaves the password out. */
    @Override
    public String toString() {
        return username;
    }
}
