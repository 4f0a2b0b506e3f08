package dev.millrace.server.flex;

import static dev.millrace.server.flex.TestFlex.NOW;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.AwsSession;
import dev.millrace.connectors.objects.BucketObjects;
import dev.millrace.flowfiles.aws.LocalAws;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.StreamType;
import dev.millrace.logs.store.LogStore;
import dev.millrace.logs.store.Snapshot;
import dev.millrace.logs.store.TooCostlyException;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.runtime.reading.ReadRefusedException;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.testing.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The disk that queries take for their copies of a bucket's files. */
class FlexCacheIT {
    private static final int FILE_BYTES = 100_000;

    @Test
    void queriesAtOnceHoldNoMoreThanTheirOrganizationsShare() throws IOException {
        try (TestFlex tiers =
                new TestFlex(Database.migrate(TestDatabase.H2.newEmpty()), newBucket(), FILE_BYTES * 3 / 2)) {
            String first = withTwoFiles(tiers);
            String second = withTwoFiles(tiers);
            String third = withTwoFiles(tiers);

            LogStore query = newReader(tiers);
            Snapshot held = snapshot(query, first, "main");
            snapshot(newReader(tiers), first, "main").close();
            assertThatThrownBy(() -> snapshot(query, first, "cold")).isInstanceOf(TooCostlyException.class);
            assertThatThrownBy(() -> snapshot(newReader(tiers), first, "cold"))
                    .isInstanceOf(ReadRefusedException.class);

            Snapshot ofSecond = snapshot(newReader(tiers), second, "main");
            assertThatThrownBy(() -> snapshot(newReader(tiers), third, "main"))
                    .isInstanceOf(ReadRefusedException.class);

            held.close();
            snapshot(newReader(tiers), first, "cold").close();
            ofSecond.close();
        }
    }

    /** With a client of its own, which is closed with the tier. */
    private static BucketObjects newBucket() throws IOException {
        LocalAws aws = LocalAws.shared();
        AwsSession session = new AwsSession(new AwsOptions("us-east-1", null, null, Map.of(), aws.s3Address));
        return BucketObjects.of(session, aws.newBucket(), "");
    }

    /** Each file is a little larger than its random bytes. */
    private static String withTwoFiles(TestFlex tiers) throws IOException {
        String organization = TestFlex.newOrganization();
        byte[] noise = new byte[FILE_BYTES];
        new Random(1).nextBytes(noise);
        for (String index : List.of("main", "cold")) {
            Event event =
                    new Event(NOW, new Tree().put("noise", Base64.getEncoder().encodeToString(noise)));
            event.setTimestamp(NOW);
            tiers.write(organization, List.of(TestFlex.log("id:" + index, index, 1, event, FacetFields.NONE)));
        }
        return organization;
    }

    private static LogStore newReader(TestFlex tiers) {
        return tiers.store.forReader(ReadMemory.unlimited());
    }

    private static Snapshot snapshot(LogStore store, String organization, String index) throws IOException {
        long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
        return store.snapshot(
                new Snapshot.Request(organization, StreamType.LOGS, List.of(index), 0, 2 * NOW, deadline));
    }
}
