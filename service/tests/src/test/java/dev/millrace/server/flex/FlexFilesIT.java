package dev.millrace.server.flex;

import static dev.millrace.server.flex.TestFlex.NOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.millrace.connectors.flex.DamagedFiles;
import dev.millrace.connectors.flex.Tiers;
import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Fate;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.StoredLog;
import dev.millrace.logs.store.Aggregation;
import dev.millrace.logs.store.DamagedFileException;
import dev.millrace.logs.store.LogSearch;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.logs.store.Tier;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.limits.Limits;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Merges, moves and damaged files. */
class FlexFilesIT {
    private static final Duration LONG_ENOUGH = Duration.ofMinutes(20);
    private static final TestFlex TIERS = new TestFlex(Database.migrate(TestDatabase.H2.newEmpty()), null);

    private final String organization = TestFlex.newOrganization();
    private final long now = TIERS.millis();

    @BeforeEach
    void keepOneIndexForADayInTheStandardTier() {
        TIERS.tiers = new Tiers(true, Map.of("main", 0, "warm", 1), FacetFields.NONE);
    }

    @AfterAll
    static void stop() throws IOException {
        TIERS.close();
    }

    @Test
    void freshFilesBecomeOneWithoutTheRowsThatWereReplaced() throws IOException {
        TIERS.write(organization, logs("main", 1, 0, 20));
        TIERS.write(organization, logs("main", 1, 20, 30));
        TIERS.write(organization, logs("main", 2, 7, 9));
        TIERS.write(organization, List.of(log("main", 2, 16).excluded(Fate.Exclusion.EXCLUSION_FILTER)));
        List<String> ids = new ArrayList<>(idsOf(0, 30));
        ids.remove(16);
        assertThat(TIERS.ids(organization)).isEqualTo(ids);
        assertThat(TIERS.merger.hasMerges(organization)).isFalse();

        TIERS.pass(LONG_ENOUGH);
        TIERS.merger.merge(organization);
        TIERS.merger.deleteUnused();
        assertThat(TIERS.files(organization)).hasSize(4);
        TIERS.pass(LONG_ENOUGH);
        TIERS.merger.deleteUnused();

        assertThat(TIERS.files(organization))
                .singleElement()
                .asString()
                .startsWith("org=" + organization + "/index=main/day=" + StoredDay.dayOf(now));
        assertThat(TIERS.ids(organization)).isEqualTo(ids);
        assertThat(TIERS.find(TestFlex.request(organization, "*", true, 100)))
                .filteredOn(log -> log.rulesVersion() == 2)
                .map(StoredLog::id)
                .isEqualTo(idsOf(7, 9));
        assertThat(TIERS.store.byId(organization).places(idsOf(15, 18))).containsOnlyKeys("id:115", "id:117");
    }

    @Test
    void aMissingOrDamagedFileIsNamed() throws IOException {
        TIERS.write(organization, logs("main", 1, 0, 5));
        assertThat(count(null)).isEqualTo(5);
        String name = TIERS.files(organization).get(0);
        Path file = TIERS.folder.resolve(name);
        byte[] whole = Files.readAllBytes(file);
        byte[] damaged = whole.clone();
        damaged[50] ^= 1;

        Files.setLastModifiedTime(Files.write(file, damaged), FileTime.fromMillis(1_000));
        assertThatThrownBy(() -> TIERS.ids(organization))
                .isInstanceOf(DamagedFileException.class)
                .hasMessageContaining(name + " is damaged");
        Files.delete(file);
        assertThatThrownBy(() -> count(null))
                .isInstanceOf(DamagedFileException.class)
                .hasMessageContaining(name + " is missing");
        Files.write(file, whole);
        assertThat(count(null)).isEqualTo(5);
    }

    @Test
    void aLostFileSparesOtherIndexesAndIsReportedUntilItIsGivenUp() throws IOException {
        TIERS.write(organization, logs("main", 1, 0, 5));
        String name = TIERS.files(organization).get(0);
        TIERS.write(organization, logs("main", 1, 5, 6));
        TIERS.write(organization, logs("warm", 1, 6, 8));
        DamagedFiles damaged = new DamagedFiles(TIERS.flex);
        FlexFile file = damaged.live(organization, name).orElseThrow();
        assertThat(damaged.isDamaged(file)).isFalse();
        Files.delete(TIERS.folder.resolve(name));

        for (String query : List.of("index:warm", "-index:main @n:*", "index:(warm OR other) AND (@n:6 OR @n:7)")) {
            assertThat(TIERS.find(TestFlex.request(organization, query, true, 10)))
                    .map(StoredLog::id)
                    .isEqualTo(idsOf(6, 8));
        }
        assertThatThrownBy(() -> TIERS.find(TestFlex.request(organization, "index:warm OR @n:1", true, 10)))
                .isInstanceOf(DamagedFileException.class);
        assertThatThrownBy(damaged::recheck).hasStackTraceContaining(name + " is missing");

        damaged.giveUp(file);

        damaged.recheck();
        assertThat(TIERS.ids(organization)).isEqualTo(idsOf(5, 8));
    }

    @Test
    void everySearchFindsEachLogOnceWhileADayMoves() throws IOException {
        TIERS.write(organization, logs("warm", 1, 0, 150));
        TIERS.upkeep(organization, TIERS.tiers, () -> true);
        assertThat(count(Tier.STANDARD)).isEqualTo(150);
        TIERS.pass(Duration.ofDays(2));

        AtomicInteger steps = new AtomicInteger();
        assertThatThrownBy(() -> TIERS.upkeep(organization, TIERS.tiers, () -> steps.incrementAndGet() < 2))
                .hasMessageContaining("Another node");
        assertHasEachOnce(Tier.STANDARD);
        TIERS.upkeep(organization, TIERS.tiers, () -> true);
        assertThat(TIERS.store.days(organization)).hasSize(2);
        assertHasEachOnce(Tier.FLEX);

        TIERS.pass(LONG_ENOUGH);
        TIERS.upkeep(organization, TIERS.tiers, () -> true);
        assertThat(TIERS.store.standard().days(organization)).isEmpty();
        assertHasEachOnce(Tier.FLEX);

        TIERS.write(organization, logs("warm", 2, 10, 20));
        assertThat(TIERS.store.standard().days(organization)).isEmpty();
        assertHasEachOnce(Tier.FLEX);
    }

    @Test
    void aLogAsDeepAsProcessorsCanMakeItMovesAndIsFound() throws IOException {
        Tree attributes = new Tree().put("leaf", "bottom");
        for (int level = 1; level < 256; level++) {
            attributes = new Tree().put("a", attributes);
        }
        Event deep = new Event(now, attributes);
        deep.setTimestamp(now);
        TIERS.write(organization, List.of(TestFlex.log("id:1", "warm", 1, deep, FacetFields.NONE)));
        assertThat(TIERS.ids(organization)).containsExactly("id:1");

        TIERS.pass(Duration.ofDays(2));
        TIERS.upkeep(organization, TIERS.tiers, () -> true);

        assertThat(count(Tier.FLEX)).isEqualTo(1);
        assertThat(TIERS.find(TestFlex.request(organization, "@a:*", true, 10)))
                .map(log -> log.event().attributes())
                .containsExactly(attributes);
    }

    @Test
    void aMoveThatIsNoLongerDueGivesTheDayBackToItsWriters() throws IOException {
        TIERS.write(organization, logs("warm", 1, 0, 2));
        TIERS.pass(Duration.ofDays(2));
        AtomicInteger steps = new AtomicInteger();
        assertThatThrownBy(() -> TIERS.upkeep(organization, TIERS.tiers, () -> steps.incrementAndGet() < 2))
                .isInstanceOf(IOException.class);
        assertThatThrownBy(() -> TIERS.write(organization, logs("warm", 1, 2, 3)))
                .hasMessageContaining("is moving");

        TIERS.tiers = new Tiers(true, Map.of("warm", 30), FacetFields.NONE);
        TIERS.upkeep(organization, TIERS.tiers, () -> true);

        TIERS.write(organization, logs("warm", 1, 2, 3));
        assertThat(count(Tier.STANDARD)).isEqualTo(3);
    }

    @Test
    void pagesOfAnySizeMergeTheTiersInEitherOrder() throws IOException {
        TIERS.write(organization, logs("warm", 1, 0, 6));
        TIERS.write(
                organization,
                IntStream.range(6, 20)
                        .mapToObj(n -> log(n % 3 == 0 ? "warm" : "main", 1, n))
                        .toList());
        TIERS.write(organization, logs("main", 1, 20, 24));
        TIERS.write(organization, logs("warm", 1, 24, 30));

        for (int limit : List.of(2, 6, 7, 30)) {
            assertThat(TIERS.find(TestFlex.request(organization, "*", true, limit)))
                    .map(StoredLog::id)
                    .isEqualTo(idsOf(0, 30));
            assertThat(TIERS.find(TestFlex.request(organization, "*", false, limit)))
                    .map(StoredLog::id)
                    .isEqualTo(Lists.reverse(idsOf(0, 30)));
        }
        List<String> taken = new ArrayList<>();
        LogSearch.Position next = null;
        do {
            next = TIERS.store
                    .search(
                            TestFlex.request(organization, "*", true, 30).page(30, next),
                            log -> taken.add(log.id()) && taken.size() % 4 != 0)
                    .next();
        } while (next != null);
        assertThat(taken).isEqualTo(idsOf(0, 30));
    }

    private void assertHasEachOnce(Tier tier) throws IOException {
        assertThat(TIERS.ids(organization)).isEqualTo(idsOf(0, 150));
        assertThat(List.of(count(null), count(tier))).containsOnly(150L);
        assertThat(count(tier == Tier.FLEX ? Tier.STANDARD : Tier.FLEX)).isZero();
    }

    private long count(Tier tier) throws IOException {
        LogSearch.Request all = TestFlex.request(organization, "*", true, 1);
        return TIERS.store
                .aggregate(
                        new LogSearch.Request(
                                organization, all.indexes(), all.query(), 0, 2 * NOW, true, 1, null, tier, List.of()),
                        new Aggregation(
                                List.of(new Aggregation.Compute(Aggregation.Measure.COUNT, 0)),
                                List.of(),
                                ZoneOffset.UTC),
                        FacetFields.NONE,
                        Limits.NONE)
                .buckets()
                .get(0)
                .values()
                .get(0)
                .asLong();
    }

    private List<Outcome> logs(String index, long rulesVersion, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(n -> log(index, rulesVersion, n))
                .toList();
    }

    /** Two logs share each millisecond. */
    private Outcome log(String index, long rulesVersion, int number) {
        Event event = new Event(now, new Tree().put("n", (long) number));
        event.setTimestamp(now + number / 2);
        return TestFlex.log("id:" + (100 + number), index, rulesVersion, event, FacetFields.NONE);
    }

    private static List<String> idsOf(int from, int to) {
        return IntStream.range(from, to).mapToObj(n -> "id:" + (100 + n)).toList();
    }
}
