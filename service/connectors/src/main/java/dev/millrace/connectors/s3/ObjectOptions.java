package dev.millrace.connectors.s3;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.BucketOwners;
import dev.millrace.connectors.codec.Compression;
import dev.millrace.connectors.codec.InputCodec;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.flow.Pointer;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;

/** How a source reads an object, and what it does when it cannot. */
record ObjectOptions(
        InputCodec codec,
        Compression compression,
        BucketOwners owners,
        boolean deletesUnreadable,
        boolean originAsMetadata,
        Pointer bucketKey,
        Pointer objectKey) {

    static ObjectOptions read(Options options, QueueOptions queue, AwsOptions aws) {
        Pointer bucketKey =
                options.parsed("metadata_root_key", root -> Pointer.parse(root + "bucket"), Pointer.parse("s3/bucket"));
        return new ObjectOptions(
                InputCodec.read(options, options.has("s3_select") ? "codec" : options.required("codec"))
                        .orElse(InputCodec.NEWLINE),
                options.choice("compression", Compression.NONE),
                owners(options, queue, aws),
                options.choice("on_error", List.of("retain_messages", "delete_messages"), "")
                        .equals("delete_messages"),
                options.flag("delete_s3_metadata_in_event", false),
                bucketKey,
                Pointer.parse(bucketKey.toString().replaceFirst("bucket$", "key")));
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

    private static BucketOwners owners(Options options, QueueOptions queue, AwsOptions aws) {
        BucketOwners given = BucketOwners.read(options);
        if (options.flag("disable_bucket_ownership_validation", false)) {
            return BucketOwners.ANYONE;
        }
        String others = Stream.of(given.others(), queue.account(), aws.roleAccount())
                .filter(account -> account != null)
                .findFirst()
                .orElse(null);
        if (others == null && queue.isKnown()) {
            options.problem(
                    "default_bucket_owner",
                    "is required, since the queue's address names no account; or set disable_bucket_ownership_validation");
        }
        return new BucketOwners(given.named(), others);
    }
}
