package dev.millrace.connectors.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.aws.GuardedS3;
import dev.millrace.runtime.Failures;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * A folder in a bucket that a user has named, on a server that may misbehave. So it is listed a page at a time, an object
 * is never read further than it is wanted, and a refusal is told from an outage by {@link RefusedObjectException}.
 */
public final class UserBucket implements Closeable {
    private static final int PAGE = 1000;

    /** Statuses under 500 after which the same request may still work. */
    private static final Set<Integer> PASSING = Set.of(408, 409, 429);

    /** How objects are stored, in S3's own words. What is null is left to the bucket. */
    public record Uploads(
            @Nullable String storageClass,
            @Nullable String encryption,
            @Nullable String kmsKey) {
        private void addTo(PutObjectRequest.Builder request) {
            request.storageClass(storageClass).serverSideEncryption(encryption).ssekmsKeyId(kmsKey);
        }
    }

    /** @param last the key to go on after, or null if nothing follows */
    public record Page(
            List<ObjectStore.Entry> entries, @Nullable String last) {}

    private final GuardedS3 s3;
    private final BucketObjects objects;

    /** @param prefix empty, or ending in a slash */
    public UserBucket(GuardedS3 s3, String bucket, String prefix, Uploads uploads) {
        this.s3 = s3;
        this.objects = new BucketObjects(s3.client(), bucket, prefix, uploads::addTo);
    }

    public void put(String key, Path content) throws IOException {
        objects.put(key, content);
    }

    public InputStream open(String key) throws IOException {
        InputStream content;
        try {
            content = objects.open(key);
        } catch (NoSuchFileException e) {
            throw new RefusedObjectException("It has been deleted");
        } catch (IOException e) {
            throw e.getCause() instanceof SdkException cause ? failure(cause) : e;
        }
        return new FilterInputStream(content) {
            /** The HTTP client would otherwise download the rest, to use its connection again. */
            @Override
            public void close() {
                ((ResponseInputStream<?>) in).abort();
            }
        };
    }

    /** The next objects whose keys have this start, in the order of the keys. */
    public Page page(String start, String after) throws IOException {
        String prefix = objects.prefix();
        ListObjectsV2Response reply;
        try {
            reply = s3.client()
                    .listObjectsV2(request -> request.bucket(objects.bucket())
                            .prefix(prefix + start)
                            .startAfter(prefix + after)
                            .maxKeys(PAGE));
        } catch (SdkException | UncheckedIOException e) {
            throw failure(e);
        }
        List<ObjectStore.Entry> entries = new ArrayList<>();
        String last = prefix + after;
        for (S3Object object : reply.contents()) {
            if (object.key() == null || !object.key().startsWith(prefix) || !follows(object.key(), last)) {
                throw new RefusedObjectException("The store does not list its objects in the order of their keys");
            }
            last = object.key();
            // Some servers list folders as objects.
            if (!last.endsWith("/")) {
                entries.add(
                        new ObjectStore.Entry(last.substring(prefix.length()), object.size(), object.lastModified()));
            }
        }
        boolean more = Boolean.TRUE.equals(reply.isTruncated());
        if (more && reply.contents().isEmpty()) {
            throw new IOException("The store gave an empty page of a listing that has more");
        }
        return new Page(entries, more ? last.substring(prefix.length()) : null);
    }

    public String locationOf(String key) {
        return objects.locationOf(key);
    }

    @Override
    public void close() {
        s3.close();
    }

    /** S3 sorts keys by their bytes. */
    private static boolean follows(String key, String earlier) {
        return Arrays.compareUnsigned(key.getBytes(UTF_8), earlier.getBytes(UTF_8)) > 0;
    }

    private static IOException failure(RuntimeException cause) {
        return cause instanceof S3Exception answer
                        && answer.statusCode() < 500
                        && !PASSING.contains(answer.statusCode())
                ? new RefusedObjectException(Failures.describe(cause))
                : new IOException(cause);
    }
}
