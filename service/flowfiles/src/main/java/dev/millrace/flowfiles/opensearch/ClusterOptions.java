package dev.millrace.flowfiles.opensearch;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchSettings;
import dev.millrace.connectors.opensearch.Transport;
import dev.millrace.connectors.opensearch.Transport.Authorizer;
import dev.millrace.flowfiles.aws.AwsSection;
import dev.millrace.flowfiles.aws.Placeholders;
import dev.millrace.flowfiles.aws.SigV4;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The options of a sink that say how to reach its cluster. */
final class ClusterOptions {
    private static final Pattern THIS_MACHINE = Pattern.compile("(localhost|127[.\\d]+|\\[::1])(:\\d+)?");

    private final List<URI> hosts;
    private final @Nullable String certificate;
    private final @Nullable AwsOptions aws;
    private final boolean serverless;
    private final boolean insecure;
    private final @Nullable URI proxy;
    private final Duration connectTimeout;
    private final Duration socketTimeout;
    private final boolean compressed;
    private final Authorizer password;

    ClusterOptions(Options options, PluginContext context) {
        Options section = options.object("aws");
        AwsOptions older = AwsSection.readPrefixed(options, "aws_");
        boolean olderSigning = options.flag("aws_sigv4", false);
        if (options.mentions("aws") && (olderSigning || older.roleArn() != null)) {
            options.problem("aws", "cannot be combined with aws_sigv4 or aws_sts_role_arn");
        }
        aws = options.mentions("aws") ? AwsSection.read(section, context) : olderSigning ? older : null;
        serverless = section.flag("serverless", options.flag("serverless", false));
        section.unsupported("serverless_options");
        options.unsupported("serverless_options");

        certificate = options.optionalText("cert");
        insecure = options.flag("insecure", false);
        hosts = hosts(options, aws != null || certificate != null ? "https" : "http");
        proxy = options.parsedList("proxy", text -> address(text, "http")).stream()
                .findFirst()
                .orElse(null);
        connectTimeout = timeout(options, "connect_timeout", Transport.USUAL.connectTimeout());
        socketTimeout = timeout(options, "socket_timeout", Transport.USUAL.socketTimeout());
        compressed = options.flag(
                "enable_request_compression",
                !hosts.stream().map(URI::getAuthority).allMatch(THIS_MACHINE.asMatchPredicate()));
        password = password(options);
        if (options.choice("distribution_version", List.of("default", "opendistro", "es6"), "")
                .equals("es6")) {
            options.problem("distribution_version", "Elasticsearch 6 is not supported");
        }
    }

    boolean serverless() {
        return serverless;
    }

    /** Null unless requests are signed. */
    @Nullable
    SigV4 signer() throws IOException {
        return aws == null ? null : new SigV4(aws, serverless ? "aoss" : "es");
    }

    OpenSearch connect(@Nullable SigV4 signer) throws IOException {
        Path authorities = certificate == null ? null : Path.of(certificate);
        if (authorities != null && !Files.isReadable(authorities)) {
            throw new IOException("Cannot read the certificate " + authorities);
        }
        Authorizer authorizer = signer == null ? password : signer::headers;
        return new OpenSearch(
                new OpenSearchSettings(hosts, null, null, authorities),
                new Transport(insecure, proxy, connectTimeout, socketTimeout, compressed, authorizer));
    }

    private static List<URI> hosts(Options options, String scheme) {
        options.notEmpty("hosts", "needs at least one address");
        String path = options.text("path_prefix", "").replaceFirst("^/?(?=.)", "/");
        return options
                .parsedList(
                        options.required("hosts"),
                        text -> Arrays.stream(text.split(","))
                                .filter(host -> !Placeholders.excuse(options, host))
                                .map(host -> address(host.strip().replaceFirst("/$", "") + path, scheme))
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static URI address(String text, String scheme) {
        try {
            return OpenSearchSettings.of(new URI(text.contains("://") ? text : scheme + "://" + text))
                    .hosts()
                    .get(0);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("must be an address such as https://host:9200", e);
        }
    }

    /** A negative timeout means the default. */
    private static Duration timeout(Options options, String key, Duration usual) {
        return options.raw(key).asText().startsWith("-") ? usual : options.millis(key, usual);
    }

    private static Authorizer password(Options options) {
        Options section = options.object("authentication");
        options.unsupported("api_token");
        section.unsupported("api_token", "client_certificate", "client_key");
        if (options.has("authentication") && (options.has("username") || options.has("password"))) {
            options.problem("authentication", "cannot be combined with username and password");
        }
        Options holder = options.has("authentication") ? section : options;
        if (!holder.has("username") && !holder.has("password")) {
            return Authorizer.NONE;
        }
        Supplier<String> username = current(holder, "username");
        Supplier<String> password = current(holder, "password");
        return (method, address, body) -> Authorizer.basic(username.get(), password.get());
    }

    /** The value is filled in again for each request, so that a secret that is rotated takes effect. */
    private static Supplier<String> current(Options options, String key) {
        String first = options.text(key);
        String written = options.raw(key).asText();
        return () -> Objects.requireNonNullElse(options.variables().fill(written, true), first);
    }
}
