package dev.millrace.server.routing.archives;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.objects.UserBucket;
import dev.millrace.server.platform.database.StoredJson;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an archive's files are: its {@code destination}, with the secret sealed. */
public record ArchiveBucket(String archive, JsonNode json) {
    static final String KEY = "destination";
    static final String SECRET = "secret_access_key";

    /** Two archives with the same location have the same files. */
    public List<String> location() {
        return List.of(json.path("endpoint").asText(""), name(), prefix());
    }

    String name() {
        return json.path("bucket").asText();
    }

    /** Datadog's paths are written with or without slashes at their ends. */
    String prefix() {
        String path = CharMatcher.is('/').trimFrom(json.path("path").asText(""));
        return path.isEmpty() ? "" : path + "/";
    }

    @Nullable
    URI endpoint() {
        return json.hasNonNull("endpoint") ? URI.create(json.path("endpoint").asText()) : null;
    }

    String region() {
        return json.path("region").asText(AwsOptions.USUAL_REGION);
    }

    JsonNode integration() {
        return json.path("integration");
    }

    boolean usesRole() {
        return integration().has("role_name");
    }

    String keyId() {
        return integration().path("access_key_id").asText();
    }

    /** What the secret is bound to. It opens for nothing else, so nobody can point it at other files. */
    String purpose() {
        return StoredJson.write(List.of("archive", archive, location(), keyId()));
    }

    UserBucket.Uploads uploads() {
        String storageClass = json.path("storage_class").asText();
        String encryption = switch (json.at("/encryption/type").asText()) {
            case "SSE_S3" -> "AES256";
            case "SSE_KMS" -> "aws:kms";
            default -> null;
        };
        return new UserBucket.Uploads(
                storageClass.equals("STANDARD") ? null : storageClass,
                encryption,
                Strings.emptyToNull(json.at("/encryption/key").textValue()));
    }
}
