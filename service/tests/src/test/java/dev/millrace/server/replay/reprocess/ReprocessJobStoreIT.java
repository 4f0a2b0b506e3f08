package dev.millrace.server.replay.reprocess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.kafka.OffsetRange;
import dev.millrace.server.platform.jobs.FencedException;
import dev.millrace.server.testing.OnEachDatabase;
import dev.millrace.server.testing.TestDatabase;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

class ReprocessJobStoreIT {
    private static final OffsetRange SPAN = new OffsetRange("topic", "id", 0, 0, 0, 10);

    @OnEachDatabase
    void aJobSaysThatItFailsUntilItGetsOn(TestDatabase database) {
        String organization = database.newOrganization();
        ReprocessJobStore jobs = new ReprocessJobStore(database.jdbi(), Clock.systemUTC());
        ReprocessJob.Progress plan = new ReprocessJob.Progress(List.of(SPAN), Map.of(), Set.of());
        ReprocessJob added = jobs.add(organization, new ReprocessJob.Order("", 0, 1, false, "Test", 10, null), plan);
        jobs.failed(jobs.begin(added), "the index is blocked");
        ReprocessJob again = jobs.begin(jobs.newestOf(organization).get(0));

        assertThat(ReprocessJobView.of(again).at("/attributes/status").asText()).isEqualTo("retrying");
        assertThat(ReprocessJobView.of(again)
                        .at("/attributes/warnings")
                        .valueStream()
                        .map(JsonNode::asText))
                .singleElement()
                .asString()
                .endsWith("the index is blocked");
        ReprocessJob further = jobs.checkpoint(again, again.progress());
        assertThat(ReprocessJobView.of(further).at("/attributes/status").asText())
                .isEqualTo("running");
        assertThat(ReprocessJobView.of(further)
                        .at("/attributes/warnings")
                        .valueStream()
                        .map(JsonNode::asText))
                .isEmpty();
    }

    @OnEachDatabase
    void aStaleNodeCannotSetAJobBackAndACancellationWaitsForTheCheckpoint(TestDatabase database) {
        String organization = database.newOrganization();
        ReprocessJobStore jobs = new ReprocessJobStore(database.jdbi(), Clock.systemUTC());
        ReprocessJob.Progress plan = new ReprocessJob.Progress(List.of(SPAN), Map.of(), Set.of());
        ReprocessJob begun =
                jobs.begin(jobs.add(organization, new ReprocessJob.Order("", 0, 1, false, "Test", 10, null), plan));
        UUID id = UUID.fromString(begun.id());
        ReprocessJob further = jobs.checkpoint(begun, plan.after(SPAN.from(4), Map.of("indexed", 4L)));

        assertThatThrownBy(() -> jobs.checkpoint(begun, plan)).isInstanceOf(FencedException.class);
        jobs.cancel(organization, id);

        assertThat(jobs.find(organization, id).orElseThrow().progress().recordsLeft())
                .isEqualTo(6);
        assertThat(jobs.find(organization, id).orElseThrow().status()).isEqualTo(ReprocessJob.Status.CANCELLING);
        assertThat(jobs.checkpoint(further, further.progress()).isFinished()).isTrue();
        assertThat(jobs.newestOf(organization))
                .extracting(ReprocessJob::status)
                .containsExactly(ReprocessJob.Status.CANCELLED);
    }
}
