package dev.millrace.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.Failures;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8DecryptorProviderBuilder;
import org.bouncycastle.openssl.jcajce.JcePEMDecryptorProviderBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pkcs.PKCSException;
import org.jspecify.annotations.Nullable;

/** Certificates and keys in PEM files. One file may hold both. */
final class Pem {
    private Pem() {}

    /** In the file's order, and at least one. */
    static List<X509Certificate> certificates(Path file) throws IOException {
        List<X509Certificate> chain = new ArrayList<>();
        for (Object block : blocks(file)) {
            if (block instanceof X509CertificateHolder certificate) {
                try {
                    chain.add(new JcaX509CertificateConverter().getCertificate(certificate));
                } catch (GeneralSecurityException e) {
                    throw new IOException(file + " holds a certificate that cannot be read", e);
                }
            }
        }
        if (chain.isEmpty()) {
            throw new IOException(file + " holds no PEM certificate");
        }
        return chain;
    }

    /** The first key in PKCS#8, PKCS#1 or SEC 1 form, encrypted or not. */
    static PrivateKey privateKey(Path file, @Nullable String password) throws IOException {
        for (Object block : blocks(file)) {
            Object plain = block instanceof PEMEncryptedKeyPair || block instanceof PKCS8EncryptedPrivateKeyInfo
                    ? decrypt(block, file, password)
                    : block;
            if ((plain instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : plain) instanceof PrivateKeyInfo key) {
                return new JcaPEMKeyConverter().getPrivateKey(key);
            }
        }
        throw new IOException(file + " holds no PEM private key");
    }

    private static Object decrypt(Object block, Path file, @Nullable String password) throws IOException {
        if (password == null) {
            throw new IOException(file + " is encrypted, and no password is given");
        }
        Provider ciphers = new BouncyCastleProvider();
        try {
            if (block instanceof PEMEncryptedKeyPair pair) {
                return pair.decryptKeyPair(new JcePEMDecryptorProviderBuilder()
                        .setProvider(ciphers)
                        .build(password.toCharArray()));
            }
            return ((PKCS8EncryptedPrivateKeyInfo) block)
                    .decryptPrivateKeyInfo(new JceOpenSSLPKCS8DecryptorProviderBuilder()
                            .setProvider(ciphers)
                            .build(password.toCharArray()));
        } catch (IOException | OperatorCreationException | PKCSException e) {
            throw new IOException(file + " cannot be decrypted with the given password", e);
        }
    }

    private static List<Object> blocks(Path file) throws IOException {
        String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
        List<Object> blocks = new ArrayList<>();
        try (PEMParser parser = new PEMParser(new StringReader(text))) {
            for (Object block; (block = parser.readObject()) != null; ) {
                blocks.add(block);
            }
        } catch (IOException | IllegalStateException e) {
            throw new IOException(file + " is not valid PEM: " + Failures.describe(e), e);
        }
        return blocks;
    }
}
