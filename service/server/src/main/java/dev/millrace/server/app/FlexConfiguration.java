package dev.millrace.server.app;

import io.dropwizard.util.DataSize;
import io.dropwizard.util.DataSizeUnit;
import io.dropwizard.validation.MinDataSize;
import io.dropwizard.validation.ValidationMethod;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the Flex tier keeps its files, and what it may use of a node.
 *
 * @param folder one that every node shares, in place of {@code MILLRACE_DATA/flex}
 * @param bucket such as {@code s3://logs/millrace}. Its credentials are found as the AWS SDK does
 * @param endpoint of a store other than AWS's
 * @param cache the disk for copies of a bucket's files
 * @param memory of each DuckDB process
 * @param concurrency how many searches and aggregations read files at once; one organization gets half
 */
public record FlexConfiguration(
        @Nullable Path folder,

        @Pattern(regexp = "s3://[^/\\s]+(/\\S*)?", message = "must be such as s3://logs or s3://logs/millrace")
        @Nullable
        String bucket,

        @Nullable String region,
        @Nullable URI endpoint,

        @NotNull @MinDataSize(value = 512, unit = DataSizeUnit.MEGABYTES)
        DataSize cache,

        @NotNull @MinDataSize(value = 256, unit = DataSizeUnit.MEGABYTES)
        DataSize memory,

        @Min(1) int concurrency) {
    @ValidationMethod(message = "flex takes a folder or a bucket, not both")
    public boolean isInOnePlace() {
        return folder == null || bucket == null;
    }
}
