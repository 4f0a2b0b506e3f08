package dev.millrace.embedded;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** S3Proxy and ElasticMQ on loopback, for tests and benchmarks. Their jars are not part of the product. */
public final class EmbeddedAws implements AutoCloseable {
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

    private final int port = Ports.pickPair();
    private final Path home;
    private final List<ChildJvm> servers;

    public EmbeddedAws(Path home) throws IOException, InterruptedException {
        useDummyCredentials();
        this.home = home;
        servers = List.of(s3Proxy(home, s3()), elasticMq(home, port + 1));
        for (ChildJvm server : servers) {
            server.start();
        }
        servers.get(0).awaitReady(() -> Ports.isListening(port));
        servers.get(1).awaitReady(() -> Ports.isListening(port + 1));
    }

    /** To be called before any client is made. */
    public static void useDummyCredentials() {
        System.setProperty("aws.accessKeyId", KEY);
        System.setProperty("aws.secretAccessKey", SECRET);
        System.setProperty("aws.region", "us-east-1");
        System.setProperty("aws.disableEc2Metadata", "true");
    }

    public URI s3() {
        return Ports.http(port);
    }

    public URI sqs() {
        return Ports.http(port + 1);
    }

    /** A folder in it is a bucket, and a file there an object. */
    public Path buckets() {
        return home.resolve("buckets");
    }

    @Override
    public void close() {
        servers.forEach(ChildJvm::close);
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
}
