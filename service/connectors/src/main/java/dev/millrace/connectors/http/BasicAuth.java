package dev.millrace.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.rules.flow.Options;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One user's name and password, as HTTP's basic scheme carries them. */
public final class BasicAuth {
    private static final String SCHEME = "Basic ";

    private final byte[] digest;

    public BasicAuth(String username, String password) {
        digest = digest((username + ":" + password).getBytes(UTF_8));
    }

    /** Reads {@code authentication: {http_basic: {username, password}}}. Null if absent or {@code unauthenticated}. */
    public static @Nullable BasicAuth read(Options options) {
        Map<String, Function<Options, Optional<BasicAuth>>> kinds = Map.of(
                "http_basic", basic -> Optional.of(new BasicAuth(basic.text("username"), basic.text("password"))),
                "unauthenticated", none -> Optional.empty());
        return options.plugin("authentication", kinds).flatMap(found -> found).orElse(null);
    }

    /** Compares digests, so that the time taken tells nothing of the password or of its length. */
    public boolean accepts(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            return false;
        }
        try {
            String encoded = authorization.substring(SCHEME.length()).strip();
            return MessageDigest.isEqual(digest, digest(Base64.getDecoder().decode(encoded)));
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }

    private static byte[] digest(byte[] credentials) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(credentials);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
