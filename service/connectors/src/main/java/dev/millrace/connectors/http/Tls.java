package dev.millrace.connectors.http;

import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Where a server's certificate and key are. Nothing is read before they are asked for. */
@FunctionalInterface
public interface Tls {
    KeyManagerFactory keyManagers() throws IOException;

    static Tls ofPem(Path certificateChain, Path key, @Nullable String keyPassword) {
        return () -> KeyManagers.fromPem(certificateChain, key, keyPassword);
    }

    /** PKCS#12 or JKS. An empty key password stands for the store's. */
    static Tls ofKeyStore(Path store, String storePassword, String keyPassword) {
        return () -> KeyManagers.fromStore(store, storePassword, keyPassword.isEmpty() ? storePassword : keyPassword);
    }

    /**
     * Reads {@code ssl}, the PEM files under their two spellings, and {@code ssl_key_password}. Naming a file turns TLS
     * on, unless {@code ssl} is false. Null if it is off.
     */
    static @Nullable Tls read(Options options, boolean onByDefault) {
        String certificate = options.spelling("ssl_certificate_file", "sslKeyCertChainFile");
        String key = options.spelling("ssl_key_file", "sslKeyFile");
        String password = options.optionalText("ssl_key_password");
        String acm = options.spelling("use_acm_certificate_for_ssl", "useAcmCertForSSL", "use_acm_cert_for_ssl");
        options.needless("acm_certificate_arn", "acm_private_key_password", "acm_certificate_timeout_millis");
        options.needless("acmCertificateArn", "acmPrivateKeyPassword", "acmCertIssueTimeOutMillis");
        options.needless("aws_region", "awsRegion");
        if (!options.flag(
                "ssl", onByDefault || options.has(certificate) || options.has(key) || options.flag(acm, false))) {
            return null;
        } else if (options.flag(acm, false)) {
            options.unsupported(acm);
            return null;
        }
        return ofPem(
                options.parsed(options.required(certificate), Tls::localFile, Path.of("")),
                options.parsed(options.required(key), Tls::localFile, Path.of("")),
                password);
    }

    default SSLContext context() throws IOException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keyManagers().getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException("TLS cannot be set up: " + Failures.describe(e), e);
        }
    }

    private static Path localFile(String name) {
        if (name.regionMatches(true, 0, "s3://", 0, "s3://".length())) {
            throw new IllegalArgumentException("a file in S3 is not supported here; name a local one");
        }
        return Path.of(name);
    }
}
