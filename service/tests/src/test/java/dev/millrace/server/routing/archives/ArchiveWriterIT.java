package dev.millrace.server.routing.archives;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.kafka.DestinationBacklogs;
import dev.millrace.connectors.kafka.DestinationBacklogs.Key;
import dev.millrace.connectors.kafka.KafkaCluster;
import dev.millrace.connectors.outbound.AddressGuard;
import dev.millrace.embedded.Ports;
import dev.millrace.flowfiles.aws.LocalAws;
import dev.millrace.server.platform.config.Variables;
import dev.millrace.server.routing.archives.Archives.Archive;
import dev.millrace.server.routing.destinations.SecretBox;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestArchive;
import dev.millrace.server.testing.TestService;
import io.dropwizard.util.Duration;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveWriterIT {
    /** More than 16 full batches for each of two partitions. */
    private static final int LOGS = 70_000;

    private static final byte[] LINE = "{\"date\":\"2024-03-05T10:00:00.000Z\"}".getBytes(UTF_8);

    private final TestService service = TestService.shared();
    private final Key key = Key.ofArchive("unknown", UUID.randomUUID().toString());

    @TempDir
    Path folder;

    @Test
    void readsMoreBatchesThanAFlowMayLeaveUncommittedAndUploadsThemWhenItStops() throws Exception {
        String bucket = LocalAws.shared().newBucket();
        try (DestinationBacklogs backlogs = newBacklogs()) {
            Path spools = Files.createDirectory(folder.resolve("spools"));
            ArchiveWriter writer =
                    newWriter(TestArchive.definition(bucket, ""), backlogs, spools, java.time.Duration.ofHours(1));
            writer.start();
            try {
                backlogs.append(key, Collections.nCopies(LOGS, LINE));
                Api.eventually(() ->
                        assertThat(FileUtils.sizeOfDirectory(spools.toFile())).isEqualTo(LOGS * (LINE.length + 1L)));
                assertThat(LocalAws.shared().keys(bucket)).isEmpty();
                assertThat(backlogs.measure(key, Instant.now()).records()).isEqualTo(LOGS);
            } finally {
                writer.stop();
            }
            assertThat(LocalAws.shared().keys(bucket)).hasSize(1);
            assertThat(backlogs.measure(key, Instant.now()).records()).isZero();
            backlogs.delete(key);
        }
    }

    @Test
    void stoppingEndsAnUploadThatGetsNoReply() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName(Ports.LOOPBACK));
                DestinationBacklogs backlogs = newBacklogs()) {
            ObjectNode definition = TestArchive.definition("silent", "");
            definition
                    .withObject("/data/attributes/destination")
                    .put("endpoint", "http://" + Ports.LOOPBACK + ":" + silent.getLocalPort());
            Path spools = Files.createDirectory(folder.resolve("spools"));
            ArchiveWriter writer = newWriter(definition, backlogs, spools, java.time.Duration.ZERO);
            writer.start();
            backlogs.append(key, List.of(LINE));

            silent.setSoTimeout(60_000);
            try (Socket upload = silent.accept()) {
                assertThat(upload.getInputStream().read()).isEqualTo('P');
                writer.stop();
                Api.eventually(() -> assertThat(spools).isEmptyDirectory());
            }
            assertThat(backlogs.measure(key, Instant.now()).records()).isEqualTo(1);
            backlogs.delete(key);
        }
    }

    private DestinationBacklogs newBacklogs() {
        KafkaCluster kafka = service.node().kafka();
        return new DestinationBacklogs(
                kafka, service.node().configuration().kafka.topicsOn(kafka), "writer-test");
    }

    private ArchiveWriter newWriter(
            ObjectNode definition, DestinationBacklogs backlogs, Path spools, java.time.Duration firstFileAge)
            throws Exception {
        Buckets buckets = new Buckets(
                new AddressGuard(List.of(Ports.LOOPBACK), InetAddress::getAllByName),
                new SecretBox(new Variables(Map.of("MILLRACE_DATA", folder.toString()))),
                new ArchiveOptions(Duration.hours(1), false, null));
        ObjectNode setting = Api.JSON.createObjectNode();
        setting.putArray("archives")
                .add(definition.withObject("/data/attributes").put("id", "a"));
        Archive archive = Archives.setting(buckets).read().apply(setting).all().get(0);
        backlogs.ensure(key);
        return new ArchiveWriter(key, archive, backlogs.source(key), buckets, spools, firstFileAge);
    }
}
