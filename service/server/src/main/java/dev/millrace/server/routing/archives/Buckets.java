package dev.millrace.server.routing.archives;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.GuardedS3;
import dev.millrace.connectors.objects.UserBucket;
import dev.millrace.connectors.outbound.AddressGuard;
import dev.millrace.connectors.outbound.GuardedHttp;
import dev.millrace.runtime.Failures;
import dev.millrace.server.routing.destinations.SecretBox;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;

/** Opens archives' buckets, within what the operator allows. */
public record Buckets(AddressGuard guard, SecretBox box, ArchiveOptions options) {
    private static final String NO_ROLES =
            "Roles work only if the operator has set archives.assumeRoles; give access_key_id and secret_access_key";
    private static final int MAX_MESSAGE_LENGTH = 500;

    /** @throws IOException with a message for the user */
    public UserBucket open(String organization, ArchiveBucket bucket) throws IOException {
        URI endpoint = bucket.endpoint() == null ? options.endpoint() : bucket.endpoint();
        GuardedS3 s3 = new GuardedS3(guard, endpoint, bucket.region(), login(organization, bucket));
        return new UserBucket(s3, bucket.name(), bucket.prefix(), bucket.uploads());
    }

    /** What a user's server has said, cut short. */
    public static String describe(Throwable failure) {
        String message = Failures.describe(failure);
        return message.substring(0, Math.min(message.length(), MAX_MESSAGE_LENGTH));
    }

    /** Replaces, in place, a secret that was given as text. */
    void seal(ArchiveBucket bucket) {
        if (bucket.integration() instanceof ObjectNode holder
                && holder.path(ArchiveBucket.SECRET).isValueNode()) {
            holder.set(
                    ArchiveBucket.SECRET,
                    box.seal(holder.path(ArchiveBucket.SECRET).asText(), bucket.purpose()));
        }
    }

    /** Why it cannot be saved. */
    Optional<String> objection(ArchiveBucket bucket) {
        URI endpoint = bucket.endpoint();
        return whyLocked(bucket)
                .or(() -> endpoint == null
                        ? Optional.empty()
                        : guard.objection(endpoint.getHost(), GuardedHttp.usesTls(endpoint)));
    }

    /** Why this node cannot sign in to it. */
    Optional<String> whyLocked(ArchiveBucket bucket) {
        if (bucket.usesRole()) {
            return options.assumeRoles() ? Optional.empty() : Optional.of(NO_ROLES);
        }
        try {
            keys(bucket);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(Failures.describe(e));
        }
    }

    /** No user can choose the external id, so a role that demands its owner's is closed to other organizations. */
    private GuardedS3.Login login(String organization, ArchiveBucket bucket) throws IOException {
        if (!bucket.usesRole()) {
            return keys(bucket);
        }
        if (!options.assumeRoles()) {
            throw new IOException(NO_ROLES);
        }
        String role = "arn:%s:iam::%s:role/%s"
                .formatted(
                        partitionOf(bucket.region()),
                        bucket.integration().path("account_id").asText(),
                        bucket.integration().path("role_name").asText());
        return new GuardedS3.AssumedRole(
                new AwsOptions(bucket.region(), role, "millrace-" + organization, Map.of(), null));
    }

    private GuardedS3.Keys keys(ArchiveBucket bucket) throws IOException {
        return new GuardedS3.Keys(
                bucket.keyId(), box.open(bucket.integration().path(ArchiveBucket.SECRET), bucket.purpose()));
    }

    private static String partitionOf(String region) {
        if (region.startsWith("cn-")) {
            return "aws-cn";
        }
        return region.startsWith("us-gov-") ? "aws-us-gov" : "aws";
    }
}
