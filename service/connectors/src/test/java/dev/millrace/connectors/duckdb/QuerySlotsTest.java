package dev.millrace.connectors.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class QuerySlotsTest {
    private final List<QuerySlots.Lane> served = new CopyOnWriteArrayList<>();

    @Test
    void anOrganizationGetsHalfOfTheSlots() throws IOException {
        QuerySlots slots = new QuerySlots(2, Duration.ZERO, IllegalStateException::new);
        slots.take(adHoc("a"));
        assertThatThrownBy(() -> slots.take(adHoc("a"))).hasMessageContaining("2 at once, and 1 for one organization");
        slots.take(adHoc("b"));
        assertThatThrownBy(() -> slots.take(adHoc("c"))).isInstanceOf(IllegalStateException.class);
        slots.release(adHoc("a"));
        slots.take(adHoc("c"));
    }

    @Test
    void twoOrganizationsLeaveASlotForAThird() throws IOException {
        QuerySlots slots = new QuerySlots(4, Duration.ZERO, IllegalStateException::new);
        for (String organization : List.of("a", "a", "b")) {
            slots.take(adHoc(organization));
        }
        assertThatThrownBy(() -> slots.take(adHoc("b"))).isInstanceOf(IllegalStateException.class);
        slots.take(adHoc("c"));
    }

    @Test
    void organizationsTakeTurnsAndSoDoTheirScheduledAndAdHocQueries() throws IOException {
        QuerySlots slots = new QuerySlots(1, Duration.ofMinutes(5), IllegalStateException::new);
        QuerySlots.Lane scheduled = new QuerySlots.Lane("a", true);
        slots.take(adHoc("a"));
        for (QuerySlots.Lane lane : List.of(adHoc("a"), adHoc("a"), scheduled, adHoc("b"), adHoc("b"))) {
            queue(slots, lane);
        }

        slots.release(adHoc("a"));

        await().until(() -> served.size() == 5);
        assertThat(served).containsExactly(adHoc("b"), scheduled, adHoc("b"), adHoc("a"), adHoc("a"));
    }

    private void queue(QuerySlots slots, QuerySlots.Lane lane) {
        Thread query = new Thread(() -> {
            try {
                slots.take(lane);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            served.add(lane);
            slots.release(lane);
        });
        query.start();
        await().pollInterval(Duration.ofMillis(5)).until(() -> query.getState() == Thread.State.TIMED_WAITING);
    }

    private static QuerySlots.Lane adHoc(String organization) {
        return new QuerySlots.Lane(organization, false);
    }
}
