package dev.millrace.flowfiles.http;

import dev.millrace.connectors.compression.Compression;
import dev.millrace.connectors.http.BasicAuth;
import dev.millrace.connectors.http.BasicLogin;
import dev.millrace.connectors.http.BindAddress;
import dev.millrace.connectors.http.ServerSettings;
import dev.millrace.connectors.http.ServerSettings.Health;
import dev.millrace.connectors.http.ServerSettings.Limits;
import dev.millrace.connectors.http.Tls;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.plugin.PluginContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the options that the network sources of a flow file share. */
public final class ServerOptions {
    private static final List<String> COMPRESSIONS = List.of("none", "gzip", "zstd");

    private static final int MOST_REQUEST_BYTES = 1 << 30;

    private static final int MOST = 1_000_000;

    private ServerOptions() {}

    public static ServerSettings read(Options options, PluginContext context, int defaultPort, int defaultBytes) {
        Health health = options.flag("unauthenticated_health_check", false) ? Health.OPEN : Health.AUTHENTICATED;
        return new ServerSettings(
                host(options, context),
                options.integer("port", defaultPort, 0, 65_535),
                tls(options),
                auth(options),
                options.flag("health_check_service", false) ? health : Health.OFF,
                Compression.valueOf(
                        options.choice("compression", COMPRESSIONS, "none").toUpperCase(Locale.ROOT)),
                limits(options, defaultBytes));
    }

    /** Null for all interfaces. */
    public static @Nullable BindAddress host(Options options, PluginContext context) {
        BindAddress own = options.parsed("host", BindAddress::parse).orElse(null);
        return context.service(BindAddress.class)
                .map(usual -> usual.narrowedBy(own))
                .orElse(own);
    }

    /**
     * Reads {@code ssl}, the PEM files under their two spellings, and {@code ssl_key_password}. Naming a file turns TLS
     * on, unless {@code ssl} is false. Null if it is off.
     */
    public static @Nullable Tls tls(Options options) {
        String certificate = options.spelling("ssl_certificate_file", "sslKeyCertChainFile");
        String key = options.spelling("ssl_key_file", "sslKeyFile");
        String password = options.optionalText("ssl_key_password");
        String acm = options.spelling("use_acm_certificate_for_ssl", "useAcmCertForSSL", "use_acm_cert_for_ssl");
        options.needless("acm_certificate_arn", "acm_private_key_password", "acm_certificate_timeout_millis");
        options.needless("acmCertificateArn", "acmPrivateKeyPassword", "acmCertIssueTimeOutMillis");
        options.needless("aws_region", "awsRegion");
        if (!options.flag("ssl", options.has(certificate) || options.has(key) || options.flag(acm, false))) {
            return null;
        } else if (options.flag(acm, false)) {
            options.unsupported(acm);
            return null;
        }
        return Tls.ofPem(
                options.parsed(options.required(certificate), ServerOptions::localFile, Path.of("")),
                options.parsed(options.required(key), ServerOptions::localFile, Path.of("")),
                password);
    }

    /** Null if the options ask for no authentication. */
    static @Nullable BasicAuth auth(Options options) {
        BasicLogin login = authentication(options);
        return login == null ? null : new BasicAuth(login);
    }

    /** Reads {@code authentication: {http_basic: {username, password}}}. Null if absent or {@code unauthenticated}. */
    public static @Nullable BasicLogin authentication(Options options) {
        Map<String, Function<Options, Optional<BasicLogin>>> kinds =
                Map.of("http_basic", basic -> Optional.of(login(basic)), "unauthenticated", none -> Optional.empty());
        return options.plugin("authentication", kinds).flatMap(found -> found).orElse(null);
    }

    public static BasicLogin login(Options basic) {
        return new BasicLogin(basic.text("username"), basic.text("password"));
    }

    static Limits limits(Options options, int usualBytes) {
        Duration timeout = options.millis("request_timeout", Limits.DEFAULT.timeout());
        if (timeout.toMillis() < 1) {
            options.problem("request_timeout", "must be at least 1 ms");
        }
        long bytes = options.bytes("max_request_length", usualBytes);
        int connections = options.integer("max_connection_count", Limits.DEFAULT.connections(), 0, Integer.MAX_VALUE);
        return new Limits(
                timeout,
                (int) (bytes == 0 ? MOST_REQUEST_BYTES : Math.min(bytes, MOST_REQUEST_BYTES)),
                connections == 0 ? Integer.MAX_VALUE : connections,
                options.integer("thread_count", Limits.DEFAULT.threads(), 0, MOST),
                options.integer("max_pending_requests", Limits.DEFAULT.pendingRequests(), 0, Integer.MAX_VALUE));
    }

    private static Path localFile(String name) {
        if (name.regionMatches(true, 0, "s3://", 0, "s3://".length())) {
            throw new IllegalArgumentException("a file in S3 is not supported here; name a local one");
        }
        return Path.of(name);
    }
}
