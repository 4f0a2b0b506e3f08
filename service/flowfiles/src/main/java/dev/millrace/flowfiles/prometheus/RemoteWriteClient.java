package dev.millrace.flowfiles.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.http.BasicLogin;
import dev.millrace.connectors.outbound.GuardedHttp;
import dev.millrace.flowfiles.aws.AwsSection;
import dev.millrace.flowfiles.aws.SigV4;
import dev.millrace.flowfiles.http.ServerOptions;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** The remote-write endpoint of a Prometheus. */
final class RemoteWriteClient implements Closeable {
    private static final int MAX_REASON_BYTES = 500;

    private final URI url;
    private final Duration connectTimeout;
    private final Duration requestTimeout;
    private final Map<String, String> headers = new HashMap<>(Map.of(
            "Content-Type", "application/x-protobuf",
            "Content-Encoding", "snappy",
            "User-Agent", "Millrace",
            "X-Prometheus-Remote-Write-Version", "0.1.0"));
    private final @Nullable AwsOptions aws;
    private @Nullable HttpClient client;
    private @Nullable SigV4 signer;

    RemoteWriteClient(Options options, PluginContext context, boolean plainByDefault) {
        url = options.parsed(options.required("url"), AwsOptions::address, URI.create("https://unset.invalid"));
        if (!options.flag("insecure", plainByDefault) && !GuardedHttp.usesTls(url)) {
            options.problem("url", "must start with https://, unless insecure is true");
        }
        options.choice("encoding", List.of("snappy"), "");
        options.choice("content_type", List.of("application/x-protobuf"), "");
        options.choice("remote_write_version", List.of("0.1.0"), "");
        options.needless("idle_timeout");
        connectTimeout = options.millis("connection_timeout", Duration.ofSeconds(10));
        requestTimeout = options.millis("request_timeout", Duration.ofSeconds(60));
        aws = options.mentions("aws") ? AwsSection.read(options.object("aws"), context) : null;
        options.<BasicLogin>plugin("authentication", Map.of("http_basic", ServerOptions::login))
                .ifPresent(login -> headers.putAll(login.header()));
    }

    void open() throws IOException {
        client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(connectTimeout)
                .build();
        signer = aws == null ? null : new SigV4(aws, "aps");
    }

    /**
     * Returns why these samples are refused for good, or null if they were taken.
     *
     * @throws IOException if the same request may work later, also after its credentials are mended
     */
    @Nullable
    String write(byte[] request) throws IOException, InterruptedException {
        byte[] body = Snappy.compress(request);
        HttpRequest.Builder post =
                HttpRequest.newBuilder(url).timeout(requestTimeout).POST(HttpRequest.BodyPublishers.ofByteArray(body));
        headers.forEach(post::setHeader);
        if (signer != null) {
            signer.headers("POST", url, () -> new ByteArrayInputStream(body)).forEach((name, value) -> {
                if (!name.equalsIgnoreCase("Host")) {
                    post.setHeader(name, value);
                }
            });
        }
        HttpResponse<InputStream> reply =
                Objects.requireNonNull(client).send(post.build(), HttpResponse.BodyHandlers.ofInputStream());
        try (InputStream text = reply.body()) {
            int status = reply.statusCode();
            String reason = "Prometheus answered " + status + ": "
                    + new String(text.readNBytes(MAX_REASON_BYTES), UTF_8).strip();
            if (status == 400 || status == 409 || status == 413 || status == 422) {
                return reason;
            }
            if (status / 100 != 2) {
                throw new IOException(reason);
            }
            return null;
        }
    }

    @Override
    public void close() {
        if (signer != null) {
            signer.close();
        }
    }
}
