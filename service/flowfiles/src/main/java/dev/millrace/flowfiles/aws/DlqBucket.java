package dev.millrace.flowfiles.aws;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.AwsSession;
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
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** A sink's {@code dlq.s3}: an object, in Data Prepper's form, for the refusals of each batch. */
public final class DlqBucket {
    private final PluginContext context;
    private final String plugin;
    private final AwsOptions aws;
    private final String bucket;
    private final @Nullable Template prefix;
    private final BucketOwners owners;
    private final boolean pathStyle;
    private @Nullable AwsSession session;
    private @Nullable S3Client s3;

    private DlqBucket(Options options, PluginContext context, String plugin) {
        this.context = context;
        this.plugin = plugin;
        aws = AwsSection.read(options, context).orRegion(AwsOptions.USUAL_REGION);
        bucket = options.text("bucket").replaceFirst("^s3://", "");
        prefix = options.datedTemplate("key_path_prefix").orElse(null);
        owners = BucketOwners.read(options);
        pathStyle = options.flag("force_path_style", false);
    }

    /** Empty if the sink has no {@code dlq}. */
    public static Optional<DlqBucket> read(Options sink, PluginContext context, String plugin) {
        return sink.plugin("dlq", Map.of("s3", s3 -> new DlqBucket(s3, context, plugin)));
    }

    public void open() throws IOException {
        session = new AwsSession(aws);
        s3 = session.s3(pathStyle);
    }

    /** Returns once they are stored. Each becomes the {@code failedData} of an entry. */
    public void keep(List<Tree> failures) throws IOException {
        if (failures.isEmpty()) {
            return;
        }
        Instant now = context.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        List<Tree> objects = failures.stream()
                .map(failure -> new Tree()
                        .put("pluginId", context.id())
                        .put("pluginName", plugin)
                        .put("pipelineName", context.flow())
                        .put("failedData", failure)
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
