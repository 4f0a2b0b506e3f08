package dev.millrace.connectors.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.nio.AsyncClientConnectionManager;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.json.jackson.JacksonJsonpMapper;
import org.opensearch.client.opensearch.OpenSearchClient;
import org.opensearch.client.opensearch.generic.Body;
import org.opensearch.client.opensearch.generic.Request;
import org.opensearch.client.opensearch.generic.Requests;
import org.opensearch.client.opensearch.generic.Response;
import org.opensearch.client.transport.httpclient5.ApacheHttpClient5TransportBuilder;
import org.opensearch.client.transport.httpclient5.ResponseException;

/** A connection to a cluster, safe on any thread. Nothing is sent before the first request. */
public final class OpenSearch implements Closeable {
    private static final ObjectMapper JSON = new ObjectMapper(new JsonFactoryBuilder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());
    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(5);
    // Longer than the minute for which OpenSearch itself waits for a shard.
    private static final Timeout RESPONSE_TIMEOUT = Timeout.ofSeconds(90);
    // Otherwise a bulk request goes out in pieces of 4 KB, with a system call for each.
    private static final Http1Config LARGE_WRITES =
            Http1Config.custom().setChunkSizeHint(64 * 1024).build();
    private static final int MAX_CONNECTIONS = 128;
    private static final int SERVICE_UNAVAILABLE = 503;
    private static final int SEARCH_ATTEMPTS = 8;
    private static final Duration BETWEEN_SEARCH_ATTEMPTS = Duration.ofMillis(250);

    private final OpenSearchClient client;

    public OpenSearch(OpenSearchSettings settings) throws IOException {
        AsyncClientConnectionManager connections = connections(settings.caCertificate());
        HttpHost[] hosts = settings.hosts().stream().map(HttpHost::create).toArray(HttpHost[]::new);
        ApacheHttpClient5TransportBuilder transport = ApacheHttpClient5TransportBuilder.builder(hosts)
                .setMapper(new JacksonJsonpMapper(JSON.copy()))
                .setRequestConfigCallback(request -> request.setResponseTimeout(RESPONSE_TIMEOUT))
                .setHttpClientConfigCallback(http -> http.setConnectionManager(connections)
                        .setHttp1Config(LARGE_WRITES)
                        .disableAutomaticRetries());
        String prefix = settings.hosts().get(0).getPath();
        if (prefix.length() > 1) {
            transport.setPathPrefix(prefix);
        }
        if (settings.username() != null) {
            // Sent at once: waiting for a challenge would upload every bulk twice.
            byte[] credentials = (settings.username() + ":" + settings.password()).getBytes(UTF_8);
            String basic = "Basic " + Base64.getEncoder().encodeToString(credentials);
            transport.setDefaultHeaders(new Header[] {new BasicHeader("Authorization", basic)});
        }
        client = new OpenSearchClient(transport.build());
    }

    public OpenSearchClient client() {
        return client;
    }

    /**
     * Sends a JSON request.
     *
     * @param path with its query string, if any; it must hold no user's text
     * @throws OpenSearchException on an error status
     */
    public JsonNode request(String method, String path, @Nullable JsonNode body) throws IOException {
        byte[] json = body == null ? null : JSON.writeValueAsBytes(body);
        return JSON.readTree(send(method, path, json, "application/json"));
    }

    /** Runs a search that must be answered whole, by every shard. */
    public JsonNode search(String indexes, JsonNode body) throws IOException {
        return JSON.readTree(searchRaw(indexes, "", JSON.writeValueAsBytes(body)));
    }

    /**
     * Like {@link #search}, in bytes. A new index's shards take a moment to start, during which it tries again.
     *
     * @param parameters further query parameters, each after an {@code &}
     */
    public byte[] searchRaw(String indexes, String parameters, byte[] body) throws IOException {
        String path = "/" + indexes + "/_search?allow_partial_search_results=false" + parameters;
        for (int attempt = 1; ; attempt++) {
            try {
                return send("POST", path, body, "application/json");
            } catch (OpenSearchException e) {
                if (e.status() != SERVICE_UNAVAILABLE || attempt == SEARCH_ATTEMPTS) {
                    throw e;
                }
            }
            try {
                Thread.sleep(BETWEEN_SEARCH_ATTEMPTS.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("Interrupted while waiting for OpenSearch");
            }
        }
    }

    /** Sends bytes as they are, and returns the reply's. */
    public byte[] send(String method, String path, byte @Nullable [] body, String contentType) throws IOException {
        return send(method, path, body == null ? null : Body.from(body, contentType));
    }

    byte[] send(String method, String path, @Nullable Body content) throws IOException {
        Request request = Requests.create(method, path, List.of(), Map.of(), content);
        try (Response response = client.generic().execute(request)) {
            byte[] reply = response.getBody().map(Body::bodyAsBytes).orElse(new byte[0]);
            if (response.getStatus() >= 300) {
                throw refusal(response.getStatus(), reply);
            }
            return reply;
        } catch (ResponseException e) {
            throw refusal(e.status(), new byte[0]);
        }
    }

    @Override
    public void close() throws IOException {
        client._transport().close();
    }

    private static OpenSearchException refusal(int status, byte[] reply) {
        try {
            return new OpenSearchException(status, JSON.readTree(reply).path("error"));
        } catch (IOException notJson) {
            return new OpenSearchException(status, MissingNode.getInstance());
        }
    }

    private static AsyncClientConnectionManager connections(@Nullable Path caCertificate) throws IOException {
        PoolingAsyncClientConnectionManagerBuilder pool = PoolingAsyncClientConnectionManagerBuilder.create()
                .setMaxConnPerRoute(MAX_CONNECTIONS)
                .setMaxConnTotal(MAX_CONNECTIONS)
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(CONNECT_TIMEOUT)
                        .build());
        if (caCertificate != null) {
            try (InputStream pem = Files.newInputStream(caCertificate)) {
                KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
                trusted.load(null, null);
                for (Certificate authority :
                        CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                    trusted.setCertificateEntry("authority-" + trusted.size(), authority);
                }
                pool.setTlsStrategy(new DefaultClientTlsStrategy(
                        SSLContexts.custom().loadTrustMaterial(trusted, null).build()));
            } catch (GeneralSecurityException e) {
                throw new IOException(caCertificate + " is not a PEM file of certificates: " + e.getMessage(), e);
            }
        }
        return pool.build();
    }
}
