package dev.millrace.flowfiles.aws;

import com.google.common.collect.Maps;
import dev.millrace.rules.flow.Options;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The accounts that buckets must belong to, which S3 checks with each request. */
public record BucketOwners(
        Map<String, String> named, @Nullable String others) {
    public static final BucketOwners ANYONE = new BucketOwners(Map.of(), null);

    public static BucketOwners read(Options options) {
        Options listed = options.object("bucket_owners");
        Map<String, String> named =
                Maps.toMap(listed.keys(), bucket -> Placeholders.parsed(listed, bucket, BucketOwners::account, ""));
        String key = "default_bucket_owner";
        return new BucketOwners(
                named, options.has(key) ? Placeholders.parsed(options, key, BucketOwners::account, "") : null);
    }

    /** Null if any owner will do. */
    public @Nullable String of(String bucket) {
        return named.getOrDefault(bucket, others);
    }

    private static String account(String text) {
        if (!text.matches("\\d{12}")) {
            throw new IllegalArgumentException("must be an account id of 12 digits, in quotes if it starts with 0");
        }
        return text;
    }
}
