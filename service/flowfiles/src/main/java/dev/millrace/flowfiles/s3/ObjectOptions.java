package dev.millrace.flowfiles.s3;

import com.google.common.collect.Maps;
import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.compression.Compression;
import dev.millrace.flowfiles.aws.AwsSection;
import dev.millrace.flowfiles.aws.BucketOwners;
import dev.millrace.flowfiles.codec.InputCodec;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.flow.Pointer;
import dev.millrace.runtime.plugin.PluginContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a source reads an object, however it has learnt of it. */
record ObjectOptions(
        AwsOptions aws,
        boolean pathStyle,
        int workers,
        InputCodec codec,
        Compression compression,
        BucketOwners owners,
        Map<String, KeyFilter> filters,
        DataSelection selection,
        boolean deletesRead,
        boolean deletesUnreadable,
        boolean originAsMetadata,
        Pointer bucketKey,
        Pointer objectKey) {

    /** @param queue null for a scan */
    static ObjectOptions read(Options options, PluginContext context, @Nullable QueueOptions queue) {
        AwsOptions aws = AwsSection.read(options.object("aws"), context);
        Pointer bucketKey =
                options.parsed("metadata_root_key", root -> Pointer.parse(root + "bucket"), Pointer.parse("s3/bucket"));
        Options filtered = options.object("filters");
        Map<String, KeyFilter> filters = Maps.toMap(filtered.keys(), bucket -> KeyFilter.read(filtered.object(bucket)));
        boolean deletesRead = options.flag("delete_s3_objects_on_read", false);
        options.choice("notification_type", List.of("sqs"), "");
        options.choice("notification_source", List.of("s3", "eventbridge"), "");
        options.needless("acknowledgments", "records_to_accumulate", "buffer_timeout", "backoff_time");
        options.unsupported("s3_select");
        return new ObjectOptions(
                aws,
                options.flag("force_path_style", false),
                options.integer("workers", 1, 1, 1000),
                InputCodec.read(options, options.has("s3_select") ? "codec" : options.required("codec"))
                        .orElse(InputCodec.NEWLINE),
                options.choice("compression", Compression.NONE),
                owners(options, queue, aws),
                filters,
                DataSelection.read(options, DataSelection.DATA_AND_METADATA, deletesRead),
                deletesRead,
                options.choice("on_error", List.of("retain_messages", "delete_messages"), "")
                        .equals("delete_messages"),
                options.flag("delete_s3_metadata_in_event", false),
                bucketKey,
                Pointer.parse(bucketKey.toString().replaceFirst("bucket$", "key")));
    }

    KeyFilter filterOf(String bucket) {
        return filters.getOrDefault(bucket, KeyFilter.ANY);
    }

    /** Writes into each event where it came from. */
    ObjLongConsumer<Event> origin(String bucket, String key) {
        Tree origin = new Tree();
        bucketKey.set(origin, bucket);
        objectKey.set(origin, key);
        origin.freeze();
        return (event, offset) -> {
            Tree target = originAsMetadata ? event.metadata() : event.attributes();
            // As a rule, all events of an object can share one tree.
            if (origin.size() > 1 || target.putIfAbsent(origin.keyAt(0), origin.valueAt(0)) != null) {
                bucketKey.set(target, bucket);
                objectKey.set(target, key);
            }
        };
    }

    /** A notice can name anyone's bucket, so a queue needs an owner. A scan reads only the buckets in its options. */
    private static BucketOwners owners(Options options, @Nullable QueueOptions queue, AwsOptions aws) {
        BucketOwners given = BucketOwners.read(options);
        if (options.flag("disable_bucket_ownership_validation", false)) {
            return BucketOwners.ANYONE;
        }
        String others = Stream.of(given.others(), queue == null ? null : queue.account(), aws.roleAccount())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (others == null && queue != null && queue.isKnown()) {
            options.problem(
                    "default_bucket_owner",
                    "is required, since the queue's address names no account; or set disable_bucket_ownership_validation");
        }
        return new BucketOwners(given.named(), others);
    }
}
