package dev.millrace.benchmarks.suites;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.AwsSession;
import dev.millrace.embedded.EmbeddedAws;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import software.amazon.awssdk.services.sqs.SqsClient;

/** A bucket on loopback, and the queue that announces its objects. */
final class Bucket implements AutoCloseable {
    private static final String NOTICE = """
            {"Records":[{"eventName":"ObjectCreated:Put","s3":{"bucket":{"name":"logs"},"object":{"key":"%s"}}}]}""";

    private final Path folder;
    private final String settings;
    private final AwsSession session;
    private final SqsClient sqs;
    private final String queue;

    Bucket(EmbeddedAws aws) throws IOException {
        folder = Files.createDirectories(aws.buckets().resolve("logs"));
        settings = "aws: {region: us-east-1, endpoint: '%s'}".formatted(aws.s3());
        session = new AwsSession(new AwsOptions("us-east-1", null, null, Map.of(), aws.s3()));
        sqs = session.client(SqsClient.builder(), aws.sqs());
        queue = sqs.createQueue(request -> request.queueName("notices")).queueUrl();
    }

    Path file(String key) {
        return folder.resolve(key);
    }

    void announce(String key) {
        sqs.sendMessage(request -> request.queueUrl(queue).messageBody(NOTICE.formatted(key)));
    }

    String source(String options) {
        return "s3: {%s, sqs: {queue_url: '%s'}, %s}".formatted(options, queue, settings);
    }

    String sink() {
        return "s3: {bucket: logs, codec: ndjson, threshold: {event_collect_timeout: 1s, maximum_size: 1mb}, %s}"
                .formatted(settings);
    }

    @Override
    public void close() {
        session.close();
    }
}
