package dev.millrace.flowfiles.aws;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.AwsSession;
import dev.millrace.embedded.EmbeddedAws;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** S3Proxy and ElasticMQ on loopback, for all the tests of a JVM. They end with it. */
public final class LocalAws {
    private static LocalAws shared;

    public final URI s3Address;
    public final S3Client s3;
    public final SqsClient sqs;

    // Held on to, since a child ends when the pipe to it is collected.
    private final EmbeddedAws servers;

    private LocalAws() throws Exception {
        servers = new EmbeddedAws(
                Files.createTempDirectory(Path.of("target"), "aws").toAbsolutePath());
        s3Address = servers.s3();
        AwsSession session = new AwsSession(new AwsOptions("us-east-1", null, null, Map.of(), s3Address));
        s3 = session.s3(false);
        sqs = session.client(SqsClient.builder(), servers.sqs());
    }

    public static synchronized LocalAws shared() {
        try {
            shared = shared == null ? new LocalAws() : shared;
            return shared;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    /** A notice as S3 writes it, for keys that are already URL-encoded. */
    public static String notice(String bucket, String... keys) {
        String record = "{'eventName':'ObjectCreated:Put','s3':{'bucket':{'name':'%s'},'object':{'key':'%s'}}}";
        List<String> records =
                List.of(keys).stream().map(key -> record.formatted(bucket, key)).toList();
        return ("{'Records':" + records + "}").replace('\'', '"');
    }

    public String newBucket() {
        String name = "b-" + UUID.randomUUID();
        s3.createBucket(request -> request.bucket(name));
        return name;
    }

    public String newQueue() {
        return sqs.createQueue(request -> request.queueName("q-" + UUID.randomUUID()))
                .queueUrl();
    }

    public void put(String bucket, String key, byte[] bytes) {
        s3.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromBytes(bytes));
    }

    public byte[] get(String bucket, String key) {
        return s3.getObjectAsBytes(request -> request.bucket(bucket).key(key)).asByteArray();
    }

    public List<String> keys(String bucket) {
        return s3.listObjectsV2(request -> request.bucket(bucket)).contents().stream()
                .map(object -> object.key())
                .filter(key -> !key.endsWith("/"))
                .toList();
    }

    public void send(String queue, String message) {
        sqs.sendMessage(request -> request.queueUrl(queue).messageBody(message));
    }

    /** Hidden ones too. */
    public int messagesIn(String queue) {
        return sqs
                .getQueueAttributes(request -> request.queueUrl(queue)
                        .attributeNames(
                                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES,
                                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE))
                .attributes()
                .values()
                .stream()
                .mapToInt(Integer::parseInt)
                .sum();
    }
}
