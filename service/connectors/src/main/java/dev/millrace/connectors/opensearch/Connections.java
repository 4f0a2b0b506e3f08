package dev.millrace.connectors.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.List;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.DefaultHttpClientConnectionOperator;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.impl.io.MonitoringResponseOutOfOrderStrategy;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Makes the HTTP client that {@link OpenSearchSettings} describe. */
final class Connections {
    /** Longer than the minute for which OpenSearch itself waits for a shard. */
    static final Timeout RESPONSE_TIMEOUT = Timeout.ofSeconds(90);

    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(5);
    private static final Timeout CHECKED_AFTER_IDLING = Timeout.ofSeconds(1);
    private static final int MAX_CONNECTIONS = 128;

    /** Each look for an early reply waits a millisecond. */
    private static final long BYTES_BETWEEN_LOOKS = 512 * 1024;

    private Connections() {}

    static CloseableHttpClient open(OpenSearchSettings settings) throws IOException {
        HttpClientBuilder client = HttpClients.custom()
                .setConnectionManager(pool(tls(settings.caCertificate())))
                .setUserAgent("Millrace")
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableContentCompression()
                .disableCookieManagement();
        if (settings.username() != null) {
            // Sent at once: waiting for a challenge would upload every bulk twice.
            byte[] credentials = (settings.username() + ":" + settings.password()).getBytes(UTF_8);
            String basic = "Basic " + Base64.getEncoder().encodeToString(credentials);
            client.setDefaultHeaders(List.of(new BasicHeader("Authorization", basic)));
        }
        return client.build();
    }

    private static PoolingHttpClientConnectionManager pool(TlsSocketStrategy tls) {
        // Unlike a plain socket, that of a channel lets go of a thread that is interrupted.
        DefaultHttpClientConnectionOperator sockets = new DefaultHttpClientConnectionOperator(
                socks -> SocketChannel.open().socket(), null, null, scheme -> scheme.equals("https") ? tls : null);
        // A refusal such as 413 can come in the middle of an upload, from a server that then stops reading.
        ManagedHttpClientConnectionFactory watchful = ManagedHttpClientConnectionFactory.builder()
                .responseOutOfOrderStrategy(new MonitoringResponseOutOfOrderStrategy(BYTES_BETWEEN_LOOKS))
                .build();
        PoolingHttpClientConnectionManager pool =
                new PoolingHttpClientConnectionManager(sockets, null, null, null, watchful);
        pool.setMaxTotal(MAX_CONNECTIONS);
        pool.setDefaultMaxPerRoute(MAX_CONNECTIONS);
        pool.setDefaultConnectionConfig(ConnectionConfig.custom()
                .setConnectTimeout(CONNECT_TIMEOUT)
                .setSocketTimeout(RESPONSE_TIMEOUT)
                .setValidateAfterInactivity(CHECKED_AFTER_IDLING)
                .build());
        return pool;
    }

    private static TlsSocketStrategy tls(@Nullable Path caCertificate) throws IOException {
        if (caCertificate == null) {
            return DefaultClientTlsStrategy.createDefault();
        }
        try (InputStream pem = Files.newInputStream(caCertificate)) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate authority : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                trusted.setCertificateEntry("authority-" + trusted.size(), authority);
            }
            return new DefaultClientTlsStrategy(
                    SSLContexts.custom().loadTrustMaterial(trusted, null).build());
        } catch (GeneralSecurityException e) {
            throw new IOException(caCertificate + " is not a PEM file of certificates: " + e.getMessage(), e);
        }
    }
}
