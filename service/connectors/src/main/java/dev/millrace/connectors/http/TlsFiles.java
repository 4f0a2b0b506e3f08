package dev.millrace.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManager;
import nl.altindag.ssl.exception.GenericSecurityException;
import nl.altindag.ssl.pem.util.PemUtils;
import nl.altindag.ssl.util.KeyManagerUtils;
import nl.altindag.ssl.util.KeyStoreUtils;
import org.jspecify.annotations.Nullable;

/** Loads certificates and keys. A file with which no handshake could work fails at once, with its name. */
public final class TlsFiles {
    private static final Map<String, String> SIGNATURES =
            Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA");

    private TlsFiles() {}

    /** In the order of the PEM file, and at least one. */
    public static List<X509Certificate> certificates(Path file) throws IOException {
        try {
            return PemUtils.parseCertificate(text(file));
        } catch (GenericSecurityException e) {
            throw new IOException(file + " is not a PEM file of certificates: " + Failures.describe(e));
        }
    }

    static KeyManager fromPem(Path chainFile, Path keyFile, @Nullable String password) throws IOException {
        List<X509Certificate> chain = certificates(chainFile);
        PrivateKey key = privateKey(keyFile, password);
        try {
            if (!belongTogether(key, chain.get(0))) {
                throw new IOException(keyFile + " is not the key of the first certificate in " + chainFile);
            }
            return KeyManagerUtils.createKeyManager(key, chain.toArray(X509Certificate[]::new));
        } catch (GeneralSecurityException | GenericSecurityException e) {
            throw new IOException(keyFile + " cannot be used with " + chainFile + ": " + Failures.describe(e), e);
        }
    }

    static KeyManager fromStore(Path file, String storePassword, String keyPassword) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            KeyStore store = KeyStoreUtils.loadKeyStore(in, storePassword.toCharArray());
            if (KeyStoreUtils.countAmountOfIdentityMaterial(store) == 0) {
                throw new IOException(file + " holds no private key");
            }
            return KeyManagerUtils.createKeyManager(store, keyPassword.toCharArray());
        } catch (GenericSecurityException e) {
            throw new IOException(file + " cannot be opened as a key store: " + e.getMessage());
        }
    }

    private static PrivateKey privateKey(Path file, @Nullable String password) throws IOException {
        String pem = text(file);
        boolean encrypted = pem.contains("ENCRYPTED");
        if (encrypted && password == null) {
            throw new IOException(file + " is encrypted, and no password is given");
        }
        try {
            return PemUtils.parsePrivateKey(pem, password == null ? null : password.toCharArray());
        } catch (GenericSecurityException e) {
            throw new IOException(
                    file + (encrypted ? " cannot be decrypted with the given password" : " holds no PEM private key"));
        }
    }

    private static String text(Path file) throws IOException {
        if (!Files.isReadable(file)) {
            throw new IOException(file + " does not exist, or may not be read");
        }
        return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
    }

    /** TLS itself would notice a wrong key only at the first handshake, and on the client's side. */
    private static boolean belongTogether(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        String algorithm = SIGNATURES.get(certificate.getPublicKey().getAlgorithm());
        if (algorithm == null) {
            return true;
        }
        Signature signature = Signature.getInstance(algorithm);
        try {
            signature.initSign(key);
        } catch (InvalidKeyException ofAnotherAlgorithm) {
            return false;
        }
        signature.update(certificate.getEncoded());
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        signature.update(certificate.getEncoded());
        return signature.verify(signed);
    }
}
