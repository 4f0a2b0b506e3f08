package dev.millrace.server.flex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.connectors.flex.TieredStore;
import dev.millrace.connectors.flex.Tiers;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchSettings;
import dev.millrace.connectors.opensearch.indexing.ShardSettings;
import dev.millrace.connectors.opensearch.store.OpenSearchStore;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.RulesVersion;
import dev.millrace.logs.Settled;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.ClaimLostException;
import dev.millrace.runtime.Sink;
import dev.millrace.server.faults.HeldClaim;
import dev.millrace.server.faults.Proxy;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.testing.Backends;
import dev.millrace.server.testing.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IORunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A day moves to the Flex tier at the worst moments of a write to it. */
class WritesDuringMovesIT {
    private static final TestFlex TIERS = new TestFlex(Database.migrate(TestDatabase.H2.newEmpty()), null);

    private final String organization = TestFlex.newOrganization();
    private final long receivedAt = TIERS.millis();
    private Proxy proxy;
    private OpenSearch throughProxy;
    private TieredStore store;

    @BeforeEach
    void start() throws IOException {
        TIERS.tiers = new Tiers(true, Map.of("warm", 1, "mild", 1), FacetFields.NONE);
        proxy = new Proxy(Backends.OPENSEARCH.address());
        throughProxy = new OpenSearch(OpenSearchSettings.of(proxy.address()));
        store = new TieredStore(new OpenSearchStore(throughProxy, new ShardSettings(1, null)), TIERS.flex, TIERS);
    }

    @AfterEach
    void stop() throws IOException {
        throughProxy.close();
        proxy.close();
    }

    @AfterAll
    static void stopTiers() throws IOException {
        TIERS.close();
    }

    @Test
    void aJobDoesNotTakeItsOwnCopyForStaleOnceThatHasMoved() throws IOException {
        TIERS.write(organization, List.of(log(1)));
        Sink.Delivery job = store.sink(done -> {}).prepare(new Batch<>(organization, List.of(log(2)), true));
        afterEachBulk(this::move);

        assertThatThrownBy(job::attempt).hasMessageContaining("moving to the Flex tier");
        assertThat(ruleVersionsFound()).containsExactly(2L);

        proxy.behave(Proxy.Behaviour.FAITHFUL);
        dropMovedDay();
        job.attempt();
        assertThat(ruleVersionsFound()).containsExactly(2L);
    }

    @Test
    void aFirstDeliveryWhoseReplyWasLostComesAgainAsATakeover() throws IOException {
        HeldClaim claim = HeldClaim.of("a", List.of());
        Sink.Delivery first =
                store.sink(done -> {}).prepare(new Batch<>(organization, List.of(log(1)), false, false, claim));
        afterEachBulk(() -> {
            throw new IOException("The reply is lost");
        });
        assertThatThrownBy(first::attempt).isInstanceOf(IOException.class);
        proxy.behave(Proxy.Behaviour.FAITHFUL);
        move();
        assertThat(ruleVersionsFound()).containsExactly(1L);

        assertThatThrownBy(first::attempt).isInstanceOf(ClaimLostException.class);

        dropMovedDay();
        store.sink(done -> {})
                .prepare(new Batch<>(organization, List.of(log(1)), true, false, HeldClaim.of("b", List.of("a"))))
                .attempt();
        assertThat(ruleVersionsFound()).containsExactly(1L);
    }

    @Test
    void aJobThatBeganBeforeTheOrganizationUsedFlexReplacesLogsThatHaveMoved() throws IOException {
        TIERS.write(organization, List.of(log(1)));
        move();
        dropMovedDay();
        Tiers.Source older = new Tiers.Source() {
            @Override
            public Tiers of(RulesVersion rules) {
                return new Tiers(false, Map.of(), FacetFields.NONE);
            }

            @Override
            public Tiers current(String any) {
                return TIERS.tiers;
            }
        };

        new TieredStore(store.standard(), TIERS.flex, older)
                .sink(done -> {})
                .prepare(new Batch<>(organization, List.of(log(2)), true))
                .attempt();

        assertThat(ruleVersionsFound()).containsExactly(2L);
    }

    @Test
    void aJobOverTwoIndexesWaitsForTheLaterMoveAndThenWritesToTheFiles() throws IOException {
        TIERS.write(organization, List.of(log(1), mildLog(1)));
        TIERS.pass(Duration.ofDays(2));
        TIERS.upkeep(organization, new Tiers(true, Map.of("warm", 1), FacetFields.NONE), () -> true);
        TIERS.pass(Duration.ofMinutes(5));
        TIERS.upkeep(organization, TIERS.tiers, () -> true);
        Sink.Delivery job =
                store.sink(done -> {}).prepare(new Batch<>(organization, List.of(log(2), mildLog(2)), true));

        assertThatThrownBy(job::attempt).hasMessageContaining("moving to the Flex tier");
        assertThat(ruleVersionsFound()).containsExactly(1L, 1L);

        dropMovedDay();
        job.attempt();
        assertThat(ruleVersionsFound()).containsExactly(2L, 2L);
        assertThat(TIERS.store.standard().days(organization)).isEmpty();
    }

    @Test
    void aJobWhoseReplyWasLostFindsItsCopyInTheFilesThoughTheDayIsNoLongerPast() throws IOException {
        TIERS.write(organization, List.of(log(1)));
        Sink.Delivery job = store.sink(done -> {}).prepare(new Batch<>(organization, List.of(log(2)), true));
        afterEachBulk(() -> {
            throw new IOException("The reply is lost");
        });
        assertThatThrownBy(job::attempt).isInstanceOf(IOException.class);
        proxy.behave(Proxy.Behaviour.FAITHFUL);
        move();
        dropMovedDay();
        TIERS.tiers = new Tiers(true, Map.of("warm", 30), FacetFields.NONE);

        store.sink(done -> {})
                .prepare(new Batch<>(organization, List.of(log(2)), true))
                .attempt();
        job.attempt();

        assertThat(ruleVersionsFound()).containsExactly(2L);
        assertThat(TIERS.store.standard().days(organization)).isEmpty();
    }

    @Test
    void aFirstDeliveryOfAPastDayGoesToTheFilesAndIsStoredOnlyOnceTheyAreLive() throws Exception {
        TIERS.pass(Duration.ofDays(2));
        List<Settled> settled = new ArrayList<>();
        Sink.Delivery late = store.sink(done -> settled.addAll(done.items()))
                .prepare(new Batch<>(organization, List.of(log(1)), false, false, HeldClaim.of("a", List.of())));

        late.attempt();

        settled.get(0).stored().toCompletableFuture().get();
        assertThat(ruleVersionsFound()).containsExactly(1L);
        assertThat(TIERS.store.standard().days(organization)).isEmpty();
    }

    @Test
    void aRetryOnTheDayAfterTakesItsFirstCopyOutOfTheStandardTier() throws IOException {
        TIERS.write(
                organization,
                List.of(TestFlex.log("id:0", "warm", 1, new Event(receivedAt, new Tree()), FacetFields.NONE)));
        Sink.Delivery row = store.sink(done -> {}).prepare(new Batch<>(organization, List.of(log(2)), false));
        afterEachBulk(() -> {
            throw new IOException("The reply is lost");
        });
        assertThatThrownBy(row::attempt).isInstanceOf(IOException.class);
        proxy.behave(Proxy.Behaviour.FAITHFUL);
        TIERS.pass(Duration.ofDays(2));

        row.attempt();

        TIERS.store.refresh(organization);
        assertThat(TIERS.store.standard().byId(organization).receiveTimes(List.of("id:0", "id:1")))
                .containsOnlyKeys("id:0");
        assertThat(ruleVersionsFound()).containsExactly(1L, 2L);
    }

    private Outcome mildLog(long rulesVersion) {
        return TestFlex.log("id:2", "mild", rulesVersion, new Event(receivedAt, new Tree()), FacetFields.NONE);
    }

    private void afterEachBulk(IORunnable action) {
        proxy.behave(Proxy.Behaviour.afterEachBulk(action));
    }

    private void move() throws IOException {
        TIERS.pass(Duration.ofDays(2));
        TIERS.upkeep(organization, TIERS.tiers, () -> true);
    }

    private void dropMovedDay() throws IOException {
        TIERS.pass(Duration.ofMinutes(5));
        TIERS.mover.endMoves(organization, TIERS.tiers);
        assertThat(TIERS.store.standard().days(organization)).isEmpty();
    }

    private List<Long> ruleVersionsFound() throws IOException {
        TIERS.store.refresh(organization);
        List<Long> found = new ArrayList<>();
        TIERS.store.search(TestFlex.request(organization, "*", true, 10), log -> found.add(log.rulesVersion()));
        return found;
    }

    private Outcome log(long rulesVersion) {
        return TestFlex.log("id:1", "warm", rulesVersion, new Event(receivedAt, new Tree()), FacetFields.NONE);
    }
}
