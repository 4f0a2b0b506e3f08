package dev.millrace.server.routing.archives;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.connectors.aws.GuardedS3;
import dev.millrace.connectors.compression.Compression;
import dev.millrace.connectors.objects.UserBucket;
import dev.millrace.connectors.outbound.AddressGuard;
import dev.millrace.embedded.EmbeddedAws;
import dev.millrace.embedded.Ports;
import dev.millrace.flowfiles.aws.LocalAws;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Received;
import dev.millrace.server.platform.config.Variables;
import dev.millrace.server.routing.destinations.SecretBox;
import dev.millrace.server.testing.Api;
import io.dropwizard.util.Duration;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BucketsIT {
    private final String bucket = LocalAws.shared().newBucket();

    @TempDir
    Path folder;

    @Test
    void manyBatchesMakeOneFileForEachHourAndAreAcknowledgedOnlyThen() throws Exception {
        Spool spool = new Spool(folder.resolve("spool"));
        List<CompletableFuture<Void>> batches = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            batches.add(new CompletableFuture<>());
            spool.add(List.of(log(i), log(ArchiveLayout.HOUR_MILLIS + i)), batches.get(i));
        }
        assertThat(spool.isFull()).isFalse();

        try (UserBucket target = open(List.of(Ports.LOOPBACK))) {
            spool.upload(target, Compression.GZIP, logs -> assertThat(logs).isEqualTo(100));
        }
        assertThat(LocalAws.shared().keys(bucket))
                .extracting(ArchiveLayout::hourFolderOf)
                .containsExactly("dt=19700101/hour=00", "dt=19700101/hour=01");
        assertThat(batches).noneMatch(CompletableFuture::isDone);
        spool.end(true);
        assertThat(batches).allMatch(batch -> batch.isDone() && !batch.isCancelled());
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aSpoolThatHasLostAFileKnowsIt() throws IOException {
        Spool spool = new Spool(folder);
        spool.add(List.of(log(1)), new CompletableFuture<>());
        Files.delete(folder.resolve("0.json"));
        spool.add(List.of(log(2)), new CompletableFuture<>());
        assertThat(spool.isIntact()).isFalse();
    }

    @Test
    void eachConnectionIsHeldToTheAllowedNetworks() throws IOException {
        try (UserBucket target = open(List.of())) {
            assertThatThrownBy(() -> target.page("", "a"))
                    .satisfies(failure -> assertThat(Buckets.describe(failure)).contains("is not a public address"));
        }
    }

    @Test
    void aRoleIsAssumedWithTheOrganizationsExternalId() throws IOException {
        List<String> asked = new CopyOnWriteArrayList<>();
        HttpServer sts = HttpServer.create(new InetSocketAddress(Ports.LOOPBACK, 0), 0);
        sts.createContext("/", exchange -> {
            asked.add(URLDecoder.decode(new String(exchange.getRequestBody().readAllBytes(), UTF_8), UTF_8));
            byte[] reply = """
                    <AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>%s</AccessKeyId>
                    <SecretAccessKey>%s</SecretAccessKey><SessionToken>dummy</SessionToken>
                    <Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>""".formatted(EmbeddedAws.KEY, EmbeddedAws.SECRET).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
            exchange.close();
        });
        sts.start();
        System.setProperty(
                "aws.endpointUrlSts",
                "http://" + Ports.LOOPBACK + ":" + sts.getAddress().getPort());
        ArchiveBucket byRole = new ArchiveBucket("a", Api.json("""
                {"bucket": "%s", "integration": {"account_id": "123456789012", "role_name": "logs"}}""".formatted(bucket)));
        try (UserBucket target = buckets(true).open("shop", byRole)) {
            assertThat(target.page("", "a").entries()).isEmpty();
        } finally {
            System.clearProperty("aws.endpointUrlSts");
            sts.stop(0);
        }
        assertThat(asked)
                .singleElement()
                .asString()
                .contains("RoleArn=arn:aws:iam::123456789012:role/logs", "ExternalId=millrace-shop");
        assertThatThrownBy(() -> buckets(false).open("shop", byRole)).hasMessageContaining("archives.assumeRoles");
    }

    private Buckets buckets(boolean assumeRoles) {
        return new Buckets(
                guard(List.of(Ports.LOOPBACK)),
                new SecretBox(new Variables(Map.of("MILLRACE_DATA", folder.toString()))),
                new ArchiveOptions(Duration.minutes(1), assumeRoles, LocalAws.shared().s3Address));
    }

    private UserBucket open(List<String> allowed) throws IOException {
        GuardedS3 s3 = new GuardedS3(
                guard(allowed),
                LocalAws.shared().s3Address,
                "us-east-1",
                new GuardedS3.Keys(EmbeddedAws.KEY, EmbeddedAws.SECRET));
        return new UserBucket(s3, bucket, "", new UserBucket.Uploads(null, null, null));
    }

    private static AddressGuard guard(List<String> allowed) {
        return new AddressGuard(allowed, InetAddress::getAllByName);
    }

    private static Received log(long date) {
        byte[] line = ("{\"_id\": \"x\", \"date\": \"" + Instant.ofEpochMilli(date) + "\"}").getBytes(UTF_8);
        return new Received("x", new RawLog(line, 0, line.length, RawLog.Shipper.UNKNOWN, 0));
    }
}
