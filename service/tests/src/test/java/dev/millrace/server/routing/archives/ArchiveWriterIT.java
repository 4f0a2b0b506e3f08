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

    private final TestService service = TestService.shared();
    private final Key key = Key.ofArchive("unknown", UUID.randomUUID().toString());

    @TempDir
    Path folder;

    @Test
    void readsMoreBatchesThanAFlowMayLeaveUncommittedAndUploadsThemWhenItStops() throws Exception {
        KafkaCluster kafka = service.node().kafka();
        String bucket = LocalAws.shared().newBucket();
        Buckets buckets = new Buckets(
                new AddressGuard(List.of(Ports.LOOPBACK), InetAddress::getAllByName),
                new SecretBox(new Variables(Map.of("MILLRACE_DATA", folder.toString()))),
                new ArchiveOptions(Duration.hours(1), false, null));
        ObjectNode setting = Api.JSON.createObjectNode();
        setting.putArray("archives")
                .add(TestArchive.definition(bucket, "")
                        .withObject("/data/attributes")
                        .put("id", "a"));
        Archive archive = Archives.setting(buckets).read().apply(setting).all().get(0);

        try (DestinationBacklogs backlogs = new DestinationBacklogs(
                kafka, service.node().configuration().kafka.topicsOn(kafka), "writer-test")) {
            backlogs.ensure(key);
            Path spools = Files.createDirectory(folder.resolve("spools"));
            ArchiveWriter writer = new ArchiveWriter(
                    key, archive, backlogs.source(key), buckets, spools, java.time.Duration.ofHours(1));
            writer.start();
            try {
                byte[] line = "{\"date\":\"2024-03-05T10:00:00.000Z\"}".getBytes(UTF_8);
                backlogs.append(key, Collections.nCopies(LOGS, line));
                Api.eventually(() ->
                        assertThat(FileUtils.sizeOfDirectory(spools.toFile())).isEqualTo(LOGS * (line.length + 1L)));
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
}
