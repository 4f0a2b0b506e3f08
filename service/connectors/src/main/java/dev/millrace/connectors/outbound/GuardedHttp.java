package dev.millrace.connectors.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;

/** Posts to an address that a user gave. It follows no redirect, which would take the credentials elsewhere. */
public final class GuardedHttp implements Closeable {
    private static final int MAX_REPLY_BYTES = 4 * 1024 * 1024;
    private static final long DEADLINE_SECONDS = 90;
    private static final Http1Config BOUNDED_HEADERS = Http1Config.custom()
            .setMaxLineLength(16 * 1024)
            .setMaxHeaderCount(200)
            .build();

    /** @param retryAfter how long the server asked to be left alone; zero if it did not */
    public record Reply(int status, String body, Duration retryAfter) {
        public boolean isSuccess() {
            return status / 100 == 2;
        }
    }

    private final URI address;
    private final Map<String, String> headers;
    private final CloseableHttpClient client;

    public GuardedHttp(AddressGuard guard, URI address, Map<String, String> headers) {
        this.address = address;
        this.headers = headers;
        this.client = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(new Checked(guard, usesTls(address)))
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(BOUNDED_HEADERS)
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.ofSeconds(5))
                                .setSocketTimeout(Timeout.ofSeconds(DEADLINE_SECONDS))
                                .setValidateAfterInactivity(Timeout.ofSeconds(1))
                                .build())
                        .build())
                .setUserAgent("Millrace")
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableContentCompression()
                .disableCookieManagement()
                .build();
    }

    /** For another client of Apache's that is to keep to the guard. */
    public static DnsResolver resolver(AddressGuard guard, boolean tls) {
        return new Checked(guard, tls);
    }

    public static boolean usesTls(URI address) {
        return "https".equalsIgnoreCase(address.getScheme());
    }

    /** Sends the body with gzip. The reply is bounded in time and size. */
    public Reply post(byte[] body, String contentType) throws IOException {
        HttpPost request = new HttpPost(address);
        headers.forEach(request::setHeader);
        request.setEntity(new ByteArrayEntity(gzip(body), ContentType.create(contentType), "gzip"));
        CompletableFuture<Boolean> overdue =
                new CompletableFuture<Boolean>().completeOnTimeout(true, DEADLINE_SECONDS, TimeUnit.SECONDS);
        overdue.thenAccept(late -> request.cancel());
        try {
            return client.execute(request, response -> read(request, response));
        } finally {
            overdue.cancel(false);
        }
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
    }

    private static Reply read(HttpPost request, ClassicHttpResponse response) throws IOException {
        HttpEntity entity = response.getEntity();
        byte[] body = entity == null ? new byte[0] : entity.getContent().readNBytes(MAX_REPLY_BYTES);
        if (body.length == MAX_REPLY_BYTES) {
            request.cancel();
            throw new IOException("The reply has more than " + MAX_REPLY_BYTES + " bytes");
        }
        Header pause = response.getFirstHeader("Retry-After");
        long seconds = pause != null && pause.getValue().matches("[0-9]{1,9}") ? Long.parseLong(pause.getValue()) : 0;
        return new Reply(response.getCode(), new String(body, UTF_8), Duration.ofSeconds(seconds));
    }

    private static byte[] gzip(byte[] body) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new FastGzip(packed)) {
            out.write(body);
        }
        return packed.toByteArray();
    }

    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, 8192);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }

    private record Checked(AddressGuard guard, boolean tls) implements DnsResolver {
        @Override
        public InetAddress[] resolve(String host) throws UnknownHostException {
            return guard.resolve(host, tls);
        }

        @Override
        public String resolveCanonicalHostname(String host) {
            return host;
        }
    }
}
