package dev.millrace.flowfiles.aws;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.AwsSession;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Trouble;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.secretsmanager.model.GetSecretValueResponse;

/** A secret in Secrets Manager. It is fetched when it is first asked for, and again once it is old. */
final class Secret {
    private static final Duration AFTER_FAILURE = Duration.ofMinutes(1);
    private static final ObjectMapper JSON = new ObjectMapper();

    private final String secretId;
    private final AwsOptions aws;
    private final Duration refreshInterval;
    private final boolean refreshed;
    private final Clock clock;
    private final Trouble trouble;
    private @Nullable String text;
    private Instant due = Instant.MIN;

    Secret(Options options, AwsOptions shared, Clock clock) {
        this.clock = clock;
        secretId = options.text("secret_id");
        aws = AwsSection.readPrefixed(options, "").or(shared).orRegion(AwsOptions.USUAL_REGION);
        refreshInterval = options.duration("refresh_interval", Duration.ofHours(1));
        refreshed = !options.flag("disable_refresh", false);
        options.needless("skip_validation_on_start");
        trouble = new Trouble("Refreshing the secret " + secretId);
    }

    synchronized String text() throws IOException {
        if (text == null || refreshed && clock.instant().isAfter(due)) {
            try {
                text = AwsCalls.interruptibly(this::fetch);
                due = clock.instant().plus(refreshInterval);
                trouble.clear();
            } catch (IOException e) {
                if (text == null) {
                    throw e;
                }
                due = clock.instant().plus(AFTER_FAILURE);
                trouble.report(e);
            }
        }
        return text;
    }

    String member(String key) throws IOException {
        JsonNode value;
        try {
            value = JSON.readTree(text()).path(key);
        } catch (JsonProcessingException e) {
            // The parser's message would quote the secret.
            throw new IOException("the secret " + secretId + " is not JSON, so it has no key \"" + key + "\"");
        }
        if (value.isMissingNode() || value.isNull()) {
            throw new IOException("the secret " + secretId + " has no key \"" + key + "\"");
        }
        return value.isContainerNode() ? value.toString() : value.asText();
    }

    private String fetch() throws IOException {
        try (AwsSession session = new AwsSession(aws)) {
            GetSecretValueResponse secret = session.client(SecretsManagerClient.builder(), null)
                    .getSecretValue(request -> request.secretId(secretId));
            return secret.secretString() != null
                    ? secret.secretString()
                    : secret.secretBinary().asUtf8String();
        }
    }
}
