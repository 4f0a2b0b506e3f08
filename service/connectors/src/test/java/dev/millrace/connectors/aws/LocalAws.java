package dev.millrace.connectors.aws;

import dev.millrace.embedded.ChildJvm;
import dev.millrace.embedded.Ports;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** S3Proxy and ElasticMQ on loopback, for all the tests of a JVM. They end with it. */
public final class LocalAws {
    public static final String KEY = "dummy-key";
    public static final String SECRET = "dummy-secret";

    /** What keeps a child process from looking for credentials anywhere else. */
    public static final Map<String, String> ENVIRONMENT = Map.of(
            "AWS_ACCESS_KEY_ID",
            KEY,
            "AWS_SECRET_ACCESS_KEY",
            SECRET,
            "AWS_REGION",
            "us-east-1",
            "AWS_EC2_METADATA_DISABLED",
            "true");

    private static LocalAws shared;

    public final URI s3Address;
    public final S3Client s3;
    public final SqsClient sqs;

    // Held on to, since a child ends when the pipe to it is collected.
    private final List<ChildJvm> servers;

    private LocalAws() throws Exception {
        useDummyCredentials();
        Path home = Files.createTempDirectory(Path.of("target"), "aws").toAbsolutePath();
        int port = Ports.pickPair();
        s3Address = URI.create("http://" + Ports.LOOPBACK + ":" + port);
        servers = List.of(s3Proxy(home, s3Address), elasticMq(home, port + 1));
        for (ChildJvm server : servers) {
            server.start();
        }
        servers.get(0).awaitReady(() -> listens(port));
        servers.get(1).awaitReady(() -> listens(port + 1));
        AwsSession session = new AwsSession(new AwsOptions("us-east-1", null, null, Map.of(), s3Address));
        s3 = session.s3(false);
        sqs = session.client(SqsClient.builder(), URI.create("http://" + Ports.LOOPBACK + ":" + (port + 1)));
    }

    public static synchronized LocalAws shared() {
        try {
            shared = shared == null ? new LocalAws() : shared;
            return shared;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    /** To be called before any client is made. */
    public static void useDummyCredentials() {
        System.setProperty("aws.accessKeyId", KEY);
        System.setProperty("aws.secretAccessKey", SECRET);
        System.setProperty("aws.region", "us-east-1");
        System.setProperty("aws.disableEc2Metadata", "true");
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

    private static ChildJvm s3Proxy(Path home, URI address) throws IOException {
        String properties = """
                s3proxy.endpoint=%s
                s3proxy.authorization=aws-v4
                s3proxy.identity=%s
                s3proxy.credential=%s
                s3proxy.ignore-unknown-headers=true
                jclouds.provider=filesystem-nio2
                jclouds.identity=none
                jclouds.credential=none
                jclouds.filesystem.basedir=%s
                """.formatted(address, KEY, SECRET, Files.createDirectories(home.resolve("buckets")));
        Path file = Files.writeString(home.resolve("s3proxy.properties"), properties);
        return server("s3", home, List.of(), List.of("org.gaul.s3proxy.Main", "--properties", file.toString()));
    }

    private static ChildJvm elasticMq(Path home, int port) {
        List<String> settings = List.of(
                "-Drest-sqs.bind-hostname=" + Ports.LOOPBACK,
                "-Drest-sqs.bind-port=" + port,
                "-Dnode-address.host=" + Ports.LOOPBACK,
                "-Dnode-address.port=" + port,
                "-Drest-stats.enabled=false");
        return server("sqs", home, settings, List.of("org.elasticmq.server.Main"));
    }

    private static ChildJvm server(String name, Path home, List<String> settings, List<String> program) {
        Path jars = Path.of(System.getProperty("millrace.home"), "service/embedded", name, "target/lib");
        List<String> options = new ArrayList<>(List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
        options.addAll(settings);
        return new ChildJvm(name, jars, options, program, home.resolve(name + ".log"));
    }

    private static boolean listens(int port) {
        try (Socket socket = new Socket(Ports.LOOPBACK, port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }
}
