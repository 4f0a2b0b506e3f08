package dev.millrace.server.routing.archives;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.millrace.rules.definition.Definition;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;

/** Validates an archive's {@code destination}. */
final class BucketReader {
    private static final int MAX_PORT = 65_535;
    private static final List<String> STORAGE_CLASSES =
            List.of("STANDARD", "STANDARD_IA", "ONEZONE_IA", "INTELLIGENT_TIERING", "GLACIER_IR");

    private BucketReader() {}

    static void read(Definition given) {
        String type = given.text("type");
        if (type.equals("gcs") || type.equals("azure")) {
            given.problem(
                    "type", type + " is not supported; use s3, with an endpoint for a store that speaks S3's protocol");
        } else if (given.choice("type", List.of("s3")).equals("s3")) {
            s3(given.refuseUnknownKeys());
        }
    }

    private static void s3(Definition given) {
        matching(given, "bucket", "[A-Za-z0-9][A-Za-z0-9._-]{1,253}[A-Za-z0-9]", "must be a bucket's name");
        String path = given.text("path", "");
        if (!path.matches("[ -~]{0,512}") || path.contains("\\") || ("/" + path + "/").matches(".*/\\.\\.?/.*")) {
            given.problem(
                    "path",
                    "can have up to 512 printable ASCII characters, without '\\', and without '.' or '..' as a folder");
        }
        if (given.has("region")) {
            matching(given, "region", "[a-z0-9][a-z0-9-]{0,31}", "must be a region such as eu-west-1");
        }
        if (given.has("endpoint")) {
            endpoint(given);
        }
        given.choice("storage_class", STORAGE_CLASSES, "STANDARD");
        encryption(given.objectOrEmpty("encryption").refuseUnknownKeys());

        Definition integration = given.object("integration").refuseUnknownKeys();
        if (integration.has("account_id") || integration.has("role_name")) {
            role(integration);
            if (given.has("endpoint")) {
                given.problem("endpoint", "needs an access key; a role works only with the operator's store");
            }
        } else {
            keys(integration);
        }
    }

    private static void encryption(Definition given) {
        boolean kms = given.choice("type", List.of("NO_OVERRIDE", "SSE_S3", "SSE_KMS"), "NO_OVERRIDE")
                .equals("SSE_KMS");
        String key = given.optionalText("key");
        if (key != null && !key.matches(kms ? "[!-~]{0,2048}" : "")) {
            given.problem("key", kms ? "must be the id or the ARN of a key" : "needs the type SSE_KMS");
        }
    }

    private static void role(Definition given) {
        matching(given, "account_id", "[0-9]{12}", "must be 12 digits");
        matching(given, "role_name", "[\\w+=,.@/-]{1,512}", "must be a role's name");
    }

    /** The secret is text as a user gives it, or the object that it was sealed into. No fault quotes it. */
    private static void keys(Definition given) {
        matching(given, "access_key_id", "[\\w+=.@:-]{1,128}", "must be the id of an access key");
        if (!given.has(ArchiveBucket.SECRET)) {
            given.problem(
                    ArchiveBucket.SECRET,
                    "is required; a stored one is kept only while its endpoint, bucket, path and key stay the same");
        }
        JsonNode secret = given.read(ArchiveBucket.SECRET, json -> json, JsonNodeFactory.instance.objectNode());
        if (!secret.isObject() && !secret.asText().matches("[!-~]{1,1024}")) {
            given.problem(ArchiveBucket.SECRET, "must be from 1 to 1024 printable ASCII characters");
        }
    }

    private static void endpoint(Definition given) {
        String fault = "must be only a scheme, a host and a port, such as https://s3.example.com:9000";
        String text = matching(given, "endpoint", "https?://[^/?#@\\s]{1,260}/?", fault);
        try {
            URI address = new URI(text);
            if (address.getHost() == null || address.getPort() > MAX_PORT) {
                given.problem("endpoint", fault);
            }
        } catch (URISyntaxException e) {
            given.problem("endpoint", fault);
        }
    }

    private static String matching(Definition given, String key, String pattern, String fault) {
        String text = given.text(key);
        if (!text.matches(pattern)) {
            given.problem(key, fault);
        }
        return text;
    }
}
