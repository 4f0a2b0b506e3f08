package dev.millrace.flowfiles.s3;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.AwsSession;
import dev.millrace.grok.value.Tree;
import dev.millrace.runtime.Backoff;
import dev.millrace.runtime.Trouble;
import dev.millrace.runtime.plugin.DeadLetters.Letter;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Puts finished objects into their buckets. */
final class Uploader {
    private static final Set<String> FAULTS_OF_THE_BUCKET = Set.of("NoSuchBucket", "InvalidBucketName", "AccessDenied");

    private final SinkOptions options;
    private final PluginContext context;
    private final AwsSession session;
    private final S3Client s3;
    private final Trouble trouble = new Trouble("Writing to S3");

    Uploader(AwsOptions aws, boolean pathStyle, SinkOptions options, PluginContext context) throws IOException {
        this.options = options;
        this.context = context;
        session = new AwsSession(aws);
        s3 = session.s3(pathStyle);
    }

    /** Tries until it works. The key stays the same, so a lost reply makes no second object. */
    void upload(PendingObject object) throws IOException, InterruptedException {
        for (long attempt = 1; ; attempt++) {
            try {
                store(object);
                trouble.clear();
                return;
            } catch (IOException | RuntimeException e) {
                context.counter("s3SinkObjectsFailed").increment();
                trouble.report(e);
            }
            if (Files.notExists(object.file)) {
                throw new IOException("the file was removed");
            }
            Backoff.USUAL.sleepAfter(attempt);
        }
    }

    Optional<String> problem() {
        return trouble.problem();
    }

    void close() {
        session.close();
    }

    /** A bucket that an event has named must not hold up the events of other buckets. */
    private void store(PendingObject object) throws IOException {
        String bucket = object.folder.bucket();
        if (!options.bucketVaries()) {
            put(object, bucket);
            return;
        }
        String refusal = "InvalidBucketName";
        try {
            if (bucket.matches("[\\w][\\w.-]{2,254}")) {
                put(object, bucket);
                return;
            }
        } catch (S3Exception e) {
            refusal = String.valueOf(e.awsErrorDetails().errorCode());
            if (!FAULTS_OF_THE_BUCKET.contains(refusal)) {
                throw e;
            }
        }
        if (options.defaultBucket != null) {
            put(object, options.defaultBucket);
        } else {
            keep(object, refusal);
        }
    }

    private void put(PendingObject object, String bucket) {
        s3.putObject(
                request -> options.encryption
                        .applyTo(request)
                        .bucket(bucket)
                        .key(object.folder.prefix() + object.name)
                        .expectedBucketOwner(options.owners.of(bucket))
                        .metadata(options.countKey == null ? Map.of() : Map.of(options.countKey, "" + object.events())),
                object.file);
        context.counter("s3SinkObjectsSucceeded").increment();
    }

    private void keep(PendingObject object, String refusal) throws IOException {
        Path kept = Files.createDirectories(context.stateDirectory().resolve("undelivered"))
                .resolve(object.file.getFileName() + "." + options.codec.extension() + options.compression.extension());
        Files.copy(object.file, kept, StandardCopyOption.REPLACE_EXISTING);
        try (RandomAccessFile file = new RandomAccessFile(kept.toFile(), "rw")) {
            file.getFD().sync();
        }
        Tree letter = new Tree()
                .put("bucket", object.folder.bucket())
                .put("key", object.folder.prefix() + object.name)
                .put("file", kept.toString());
        context.deadLetters().keep(List.of(new Letter(letter, "The bucket cannot be written to: " + refusal)));
    }
}
