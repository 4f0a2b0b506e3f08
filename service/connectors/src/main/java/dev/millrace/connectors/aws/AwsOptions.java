package dev.millrace.connectors.aws;

import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and as whom AWS is called. What is null is left to the SDK's own chain of settings.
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

    public AwsOptions or(AwsOptions shared) {
        AwsOptions identity = roleArn != null ? this : shared;
        return new AwsOptions(
                region != null ? region : shared.region,
                identity.roleArn,
                externalId != null ? externalId : identity.externalId,
                stsHeaders.isEmpty() ? identity.stsHeaders : stsHeaders,
                endpoint != null ? endpoint : shared.endpoint);
    }
}
