package dev.millrace.connectors.opensearch.sink;

import dev.millrace.connectors.aws.AwsCalls;
import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.AwsSession;
import dev.millrace.connectors.aws.BucketOwners;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.flow.Template;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** {@code dlq.s3}: an object for the refusals of each batch. */
final class RefusalBucket implements Refusals {
    private final PluginContext context;
    private final AwsOptions aws;
    private final String bucket;
    private final @Nullable Template prefix;
    private final BucketOwners owners;
    private final boolean pathStyle;
    private @Nullable AwsSession session;
    private @Nullable S3Client s3;

    RefusalBucket(Options options, PluginContext context) {
        this.context = context;
        aws = AwsOptions.read(options, context).orRegion(AwsOptions.USUAL_REGION);
        bucket = options.text("bucket").replaceFirst("^s3://", "");
        prefix = options.datedTemplate("key_path_prefix").orElse(null);
        owners = BucketOwners.read(options);
        pathStyle = options.flag("force_path_style", false);
    }

    @Override
    public void open() throws IOException {
        session = new AwsSession(aws);
        s3 = session.s3(pathStyle);
    }

    @Override
    public void keep(List<Refusal> refusals) throws IOException {
        Instant now = context.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        List<Tree> objects = refusals.stream()
                .map(refusal -> new Tree()
                        .put("pluginId", context.id())
                        .put("pluginName", "opensearch")
                        .put("pipelineName", context.flow())
                        .put("failedData", refusal.failedData())
                        .put("timestamp", now.toString()))
                .toList();
        String key = "%sdlq-v2-%s-%s-%s-%s.json"
                .formatted(folder(now), context.flow(), context.id(), now, UUID.randomUUID());
        RequestBody body = RequestBody.fromString(JsonWriter.toText(new Tree().put("dlqObjects", objects)));
        S3Client client = Objects.requireNonNull(s3);
        AwsCalls.interruptibly(() -> client.putObject(
                put -> put.bucket(bucket)
                        .key(key)
                        .contentType("application/json")
                        .expectedBucketOwner(owners.of(bucket)),
                body));
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
        }
    }

    private String folder(Instant now) {
        String folder = prefix == null ? "" : prefix.render(new Event(now.toEpochMilli(), new Tree()));
        return folder.isEmpty() || folder.endsWith("/") ? folder : folder + "/";
    }
}
