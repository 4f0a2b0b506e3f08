package dev.millrace.connectors.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.aws.BucketOwners;
import dev.millrace.connectors.codec.Compression;
import dev.millrace.connectors.codec.OutputCodec;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.flow.Template;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Which objects a sink makes, and when. */
final class SinkOptions {
    /** S3 takes 5 GB in one request. */
    private static final long LARGEST_OBJECT = 4L << 30;

    /** With the object's own name, a key stays under S3's 1,024 bytes. */
    private static final int LONGEST_PREFIX = 900;

    private static final DateTimeFormatter NAME_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH-mm-ss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** The events of one folder share objects. */
    record Folder(String bucket, String prefix) {}

    final OutputCodec codec;
    final Compression compression;
    final Duration collectTimeout;
    final int eventCount;
    final long objectBytes;
    final long allBytes;
    final double keptShare;
    final BucketOwners owners;
    final @Nullable String defaultBucket;
    final @Nullable String countKey;
    private final Optional<Template> bucket;
    private final Optional<Template> prefix;

    SinkOptions(Options options) {
        codec = OutputCodec.read(options, options.required("codec")).orElse(OutputCodec.NDJSON);
        compression = options.choice("compression", Compression.NONE);
        bucket = options.template(options.required("bucket"));
        defaultBucket = options.optionalText("default_bucket");
        owners = BucketOwners.read(options);
        Options key = options.object("object_key");
        prefix = key.datedTemplate("path_prefix");
        key.unsupported("name_pattern");
        Options threshold = options.object("threshold");
        collectTimeout = threshold.duration(threshold.required("event_collect_timeout"), Duration.ZERO);
        int count = threshold.integer("event_count", 0, 0, Integer.MAX_VALUE);
        eventCount = count == 0 ? Integer.MAX_VALUE : count;
        objectBytes = Math.min(threshold.bytes("maximum_size", 50 << 20), LARGEST_OBJECT);
        Options aggregate = options.object("aggregate_threshold");
        allBytes = aggregate.bytes("maximum_size", Math.max(1 << 30, objectBytes));
        keptShare = aggregate.number("flush_capacity_ratio", 0.5);
        String older = options.object("predefined_object_metadata").optionalText("number_of_objects");
        countKey = older != null ? older : options.object("object_metadata").optionalText("number_of_events_key");
        options.needless("buffer_type", "max_retries", "client");
        options.unsupported("bucket_selector", "server_side_encryption");
    }

    boolean bucketVaries() {
        return bucket.filter(Template::dependsOnEvent).isPresent();
    }

    boolean folderVaries() {
        return bucketVaries() || prefix.filter(Template::dependsOnEvent).isPresent();
    }

    Folder folder(Event event, long now) {
        String name = bucket.orElseThrow().render(event, now);
        return new Folder(
                name.startsWith("s3://") ? name.substring("s3://".length()) : name,
                prefix.map(template -> template.render(event, now)).orElse(""));
    }

    /** Why nothing can be written to the folder, or null. */
    static @Nullable String fault(Folder folder) {
        if (folder.prefix().getBytes(UTF_8).length > LONGEST_PREFIX) {
            return "The path_prefix has more than " + LONGEST_PREFIX + " bytes";
        }
        String path = "/" + folder.prefix();
        return path.contains("/../") || path.contains("/./") ? "The path_prefix has a part \".\" or \"..\"" : null;
    }

    String objectName(Instant now) {
        return "events-%s-%s-%s.%s%s"
                .formatted(
                        NAME_TIME.format(now),
                        ChronoUnit.NANOS.between(Instant.EPOCH, now),
                        UUID.randomUUID(),
                        codec.extension(),
                        compression.extension());
    }
}
