package dev.millrace.flowfiles.aws;

import com.google.common.collect.Maps;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.plugin.PluginContext;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where and as whom a plugin calls AWS. What is null is left to the SDK's own chain of settings.
 *
 * @param stsHeaders sent with the request that assumes the role
 * @param endpoint where every service is, STS included
 */
public record AwsOptions(
        @Nullable String region,
        @Nullable String roleArn,
        @Nullable String externalId,
        Map<String, String> stsHeaders,
        @Nullable URI endpoint) {
    public static final AwsOptions NONE = new AwsOptions(null, null, null, Map.of(), null);

    /** What Data Prepper assumes for OpenSearch, dead letters and secrets. */
    public static final String USUAL_REGION = "us-east-1";

    private static final Pattern ROLE = Pattern.compile("arn:[\\w-]+:iam::[^:]*:role/.+");

    /** Reads a plugin's {@code aws} section, and fills its gaps from the extension's configurations. */
    public static AwsOptions read(Options aws, PluginContext context) {
        Map<String, AwsOptions> shared = context.service(AwsExtension.class)
                .map(AwsExtension::configurations)
                .orElse(Map.of());
        String name = aws.text("configuration", AwsExtension.DEFAULT_CONFIGURATION);
        if (!shared.containsKey(name) && !name.equals(AwsExtension.DEFAULT_CONFIGURATION)) {
            aws.problem("configuration", "is not declared under the aws extension's \"configurations\"");
        }
        return readPrefixed(aws, "").or(shared.getOrDefault(name, NONE));
    }

    /** @param prefix what each key starts with, as in {@code aws_region} */
    public static AwsOptions readPrefixed(Options aws, String prefix) {
        Options headers = aws.object(
                prefix.isEmpty()
                        ? aws.spelling("sts_header_overrides", "aws_sts_header_overrides")
                        : prefix + "sts_header_overrides");
        Map<String, String> stsHeaders = Maps.toMap(headers.keys(), headers::text);
        return new AwsOptions(
                optional(aws, prefix + "region", AwsOptions::region),
                optional(aws, prefix + "sts_role_arn", AwsOptions::role),
                aws.optionalText(prefix + "sts_external_id"),
                stsHeaders,
                optional(aws, prefix + "endpoint", AwsOptions::address));
    }

    public AwsOptions orRegion(String fallback) {
        return region != null ? this : new AwsOptions(fallback, roleArn, externalId, stsHeaders, endpoint);
    }

    /** The account that the role belongs to. */
    public @Nullable String roleAccount() {
        return roleArn == null ? null : roleArn.split(":", -1)[4];
    }

    /** @throws IllegalArgumentException unless the text is an HTTP or HTTPS address */
    public static URI address(String text) {
        if (!text.matches("https?://[^/\\s]+(/\\S*)?")) {
            throw new IllegalArgumentException("must be an address that starts with https:// or http://");
        }
        return URI.create(text);
    }

    AwsOptions or(AwsOptions shared) {
        AwsOptions identity = roleArn != null ? this : shared;
        return new AwsOptions(
                region != null ? region : shared.region,
                identity.roleArn,
                externalId != null ? externalId : identity.externalId,
                stsHeaders.isEmpty() ? identity.stsHeaders : stsHeaders,
                endpoint != null ? endpoint : shared.endpoint);
    }

    private static <T> @Nullable T optional(Options aws, String key, Function<String, T> parser) {
        return Placeholders.parsed(aws, key, parser.andThen(Optional::of), Optional.<T>empty())
                .orElse(null);
    }

    private static String region(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("must name a region, such as " + USUAL_REGION);
        }
        return text.strip();
    }

    private static String role(String text) {
        if (!ROLE.matcher(text).matches()) {
            throw new IllegalArgumentException("must be a role, such as arn:aws:iam::123456789012:role/NAME");
        }
        return text;
    }
}
