package dev.millrace.connectors.http;

import dev.millrace.runtime.Failures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;

/** Loads a server's identity, and fails at once on one with which no handshake could work. */
final class KeyManagers {
    private static final char[] NO_PASSWORD = {};
    private static final Map<String, String> SIGNATURES =
            Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA");

    private KeyManagers() {}

    static KeyManagerFactory fromPem(Path chainFile, Path keyFile, @Nullable String password) throws IOException {
        List<X509Certificate> chain = Pem.certificates(chainFile);
        PrivateKey key = Pem.privateKey(keyFile, password);
        try {
            if (!belongTogether(key, chain.get(0))) {
                throw new IOException(keyFile + " is not the key of the first certificate in " + chainFile);
            }
            // This store never leaves memory, and JKS spends no time on protecting it.
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setKeyEntry("server", key, NO_PASSWORD, chain.toArray(X509Certificate[]::new));
            return of(store, NO_PASSWORD);
        } catch (GeneralSecurityException e) {
            throw new IOException(keyFile + " cannot be used with " + chainFile + ": " + Failures.describe(e), e);
        }
    }

    static KeyManagerFactory fromStore(Path file, String storePassword, String keyPassword) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(new ByteArrayInputStream(bytes), storePassword.toCharArray());
            for (String alias : Collections.list(store.aliases())) {
                if (store.isKeyEntry(alias)) {
                    return of(store, keyPassword.toCharArray());
                }
            }
        } catch (GeneralSecurityException | IOException e) {
            throw new IOException(file + " cannot be opened as a key store: " + e.getMessage(), e);
        }
        throw new IOException(file + " holds no private key");
    }

    private static boolean belongTogether(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        String algorithm = SIGNATURES.get(key.getAlgorithm());
        if (algorithm == null
                || !key.getAlgorithm().equals(certificate.getPublicKey().getAlgorithm())) {
            return algorithm == null;
        }
        Signature signature = Signature.getInstance(algorithm);
        signature.initSign(key);
        signature.update(certificate.getEncoded());
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        signature.update(certificate.getEncoded());
        return signature.verify(signed);
    }

    private static KeyManagerFactory of(KeyStore store, char[] password) throws GeneralSecurityException {
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, password);
        return managers;
    }
}
