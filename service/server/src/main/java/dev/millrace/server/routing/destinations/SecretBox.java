package dev.millrace.server.routing.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.hash.Hashing;
import dev.millrace.server.platform.config.ConfigurationFault;
import dev.millrace.server.platform.config.Variables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.keygen.KeyGenerators;

/** Encrypts secrets with AES-256-GCM. Each is bound to its purpose, and opens for no other. */
public final class SecretBox {
    static final String VARIABLE = "MILLRACE_SECRET_KEY";

    private static final int FORMAT = 1;
    private static final int KEY_LENGTH = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final Path file;
    private @Nullable String key;

    public SecretBox(Variables variables) {
        file = variables.data().resolve("secret.key");
        key = variables.get(VARIABLE).map(text -> longEnough(text, VARIABLE)).orElse(null);
    }

    public JsonNode seal(String secret, String purpose) {
        byte[] nonce = KeyGenerators.secureRandom(NONCE_BYTES).generateKey();
        Base64.Encoder base64 = Base64.getEncoder();
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, purpose).doFinal(secret.getBytes(UTF_8));
            return JsonNodeFactory.instance
                    .objectNode()
                    .put("format", FORMAT)
                    .put("key", fingerprint())
                    .put("nonce", base64.encodeToString(nonce))
                    .put("sealed", base64.encodeToString(sealed));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** @throws IOException with a message for the user */
    public String open(JsonNode sealed, String purpose) throws IOException {
        if (sealed.path("format").asInt() == FORMAT
                && !sealed.path("key").asText().equals(fingerprint())) {
            throw new IOException(
                    "The secrets were encrypted with another key than this node's. Give every node the same " + VARIABLE
                            + " (a generated one is in secret.key under MILLRACE_DATA), or save the secrets again");
        }
        try {
            byte[] nonce = Base64.getDecoder().decode(sealed.path("nonce").asText());
            byte[] encrypted = Base64.getDecoder().decode(sealed.path("sealed").asText());
            return new String(cipher(Cipher.DECRYPT_MODE, nonce, purpose).doFinal(encrypted), UTF_8);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException("The secrets were not given for this address; give them again, as text");
        }
    }

    private Cipher cipher(int mode, byte[] nonce, String purpose) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(derived("encryption"), "AES"), new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(purpose.getBytes(UTF_8));
        return cipher;
    }

    private String fingerprint() {
        return HexFormat.of().formatHex(derived("fingerprint"), 0, Long.BYTES);
    }

    private byte[] derived(String use) {
        return Hashing.hmacSha256(key().getBytes(UTF_8)).hashString(use, UTF_8).asBytes();
    }

    private synchronized String key() {
        if (key == null) {
            try {
                if (!Files.exists(file)) {
                    generate();
                }
                key = longEnough(Files.readString(file).strip(), file.toString());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return key;
    }

    /** The file appears whole or not at all, and only its owner can ever read it. */
    private void generate() throws IOException {
        Path draft = Files.createTempFile(
                Files.createDirectories(file.getParent()),
                "secret",
                null,
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        try {
            byte[] fresh = KeyGenerators.secureRandom(KEY_LENGTH).generateKey();
            Files.writeString(
                    draft, HexFormat.of().formatHex(fresh), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, file);
        } catch (FileAlreadyExistsException madeMeanwhile) {
            Files.delete(draft);
        }
    }

    private static String longEnough(String text, String origin) {
        if (text.length() < KEY_LENGTH) {
            throw new ConfigurationFault(origin + " needs at least " + KEY_LENGTH
                    + " random characters, such as `openssl rand -hex 32` gives");
        }
        return text;
    }
}
