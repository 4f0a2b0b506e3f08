package dev.millrace.connectors.http;

import com.google.common.hash.Hashing;
import java.security.MessageDigest;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Checks the {@code Authorization} header of requests against one login. */
public final class BasicAuth {
    private static final String SCHEME = "Basic ";

    private final byte[] digest;

    public BasicAuth(BasicLogin login) {
        digest = digest(login.credentials());
    }

    /** Compares digests, so that the time taken tells nothing of the password or of its length. */
    boolean accepts(@Nullable String authorization) {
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
        return Hashing.sha256().hashBytes(credentials).asBytes();
    }
}
