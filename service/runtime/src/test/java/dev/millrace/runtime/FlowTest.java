package dev.millrace.runtime;

import static dev.millrace.runtime.Patiently.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FlowTest {
    private final List<Integer> even = new CopyOnWriteArrayList<>();
    private final List<Integer> all = new CopyOnWriteArrayList<>();
    private final AtomicBoolean evenSinkIsDown = new AtomicBoolean();
    private final Flow<String, Integer> flow = new Flow<>(
            "test",
            List.of(),
            batch -> batch.with(batch.items().stream().map(Integer::valueOf).toList()),
            List.of(
                    new Route<>(number -> number % 2 == 0, batch -> () -> {
                        if (evenSinkIsDown.get()) {
                            throw new IOException("down");
                        }
                        even.addAll(batch.items());
                    }),
                    Route.everythingTo(batch -> () -> all.addAll(batch.items()))),
            2);

    @AfterEach
    void close() throws InterruptedException {
        flow.close();
    }

    @Test
    void acknowledgesOnlyWhenEverySinkHasTheBatchAndRetriesOnlyTheOneThatFailed() {
        evenSinkIsDown.set(true);
        CompletableFuture<Void> done = submit("a", "1", "2");
        await().until(() -> flow.lanes().get("a").retries() >= 2);
        assertThat(done).isNotDone();
        assertThat(flow.itemsInFlight("a")).isEqualTo(2);

        evenSinkIsDown.set(false);
        done.join();
        assertThat(even).containsExactly(2);
        assertThat(all).containsExactly(1, 2);
        assertThat(flow.itemsInFlight("a")).isZero();
    }

    @Test
    void aBlockedLaneLeavesRoomForAnother() {
        evenSinkIsDown.set(true);
        submit("blocked", "2");
        submit("blocked", "4");
        assertThat(flow.hasRoom("blocked")).isFalse();
        assertThat(flow.hasRoom("other")).isTrue();
        submit("other", "7").join();
        assertThat(all).contains(7);
    }

    @Test
    void aDeliveryThatHasBegunIsFinishedThoughItsBatchIsCancelled() {
        evenSinkIsDown.set(true);
        CompletableFuture<Void> done = submit("a", "2");
        await().until(() -> flow.lanes().get("a").retries() >= 1);
        done.cancel(false);
        long retries = flow.lanes().get("a").retries();
        await().until(() -> flow.lanes().get("a").retries() >= retries + 2);

        evenSinkIsDown.set(false);
        await().until(() -> flow.itemsInFlight("a") == 0);
        assertThat(even).containsExactly(2);
    }

    @Test
    void cancellingDropsABatchThatNoSinkHasSeen() {
        submit("a", "no number").cancel(false);
        await().until(() -> flow.itemsInFlight("a") == 0);
        assertThat(flow.lanes().get("a").abandoned()).isEqualTo(1);
    }

    private CompletableFuture<Void> submit(String lane, String... items) {
        return flow.submit(new Batch<>(lane, List.of(items), false));
    }
}
