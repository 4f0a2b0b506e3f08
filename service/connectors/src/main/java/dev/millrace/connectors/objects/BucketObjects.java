package dev.millrace.connectors.objects;

import dev.millrace.connectors.aws.AwsSession;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * Objects in an S3 bucket. Closing this closes the client.
 *
 * @param prefix what every key starts with in the bucket: empty, or ending in a slash
 * @param uploads adds such things as a storage class to each upload
 */
public record BucketObjects(S3Client s3, String bucket, String prefix, Consumer<PutObjectRequest.Builder> uploads)
        implements ObjectStore {
    private interface Call<T> {
        T run() throws IOException;
    }

    public static BucketObjects of(AwsSession aws, String bucket, String prefix) throws IOException {
        return new BucketObjects(aws.s3(false), bucket, prefix, upload -> {});
    }

    @Override
    public void put(String key, Path content) throws IOException {
        call(
                key,
                () -> s3.putObject(
                        request -> uploads.accept(request.bucket(bucket).key(prefix + key)), content));
    }

    @Override
    public InputStream open(String key) throws IOException {
        return call(key, () -> s3.getObject(request -> request.bucket(bucket).key(prefix + key)));
    }

    @Override
    public void list(String folder, Visitor visitor) throws IOException {
        call(folder, () -> {
            for (S3Object object : s3.listObjectsV2Paginator(
                            request -> request.bucket(bucket).prefix(prefix + folder))
                    .contents()) {
                String key = object.key().substring(prefix.length());
                // Some servers list folders as objects.
                if (!object.key().endsWith("/")
                        && !visitor.visit(new Entry(key, object.size(), object.lastModified()))) {
                    return false;
                }
            }
            return true;
        });
    }

    @Override
    public void delete(String key) throws IOException {
        call(key, () -> s3.deleteObject(request -> request.bucket(bucket).key(prefix + key)));
    }

    @Override
    public String locationOf(String key) {
        return "s3://" + bucket + "/" + prefix + key;
    }

    @Override
    public void close() {
        s3.close();
    }

    private <T> T call(String key, Call<T> call) throws IOException {
        try {
            return call.run();
        } catch (NoSuchKeyException e) {
            throw new NoSuchFileException(locationOf(key));
        } catch (SdkException | UncheckedIOException e) {
            throw new IOException(locationOf(key) + ": " + e.getMessage(), e);
        }
    }
}
