package dev.millrace.server.flex;

import dev.millrace.connectors.flex.DayMover;
import dev.millrace.connectors.flex.Flex;
import dev.millrace.connectors.flex.FlexSettings;
import dev.millrace.connectors.flex.Merger;
import dev.millrace.connectors.flex.TieredStore;
import dev.millrace.connectors.flex.Tiers;
import dev.millrace.connectors.objects.FolderObjects;
import dev.millrace.connectors.objects.ObjectStore;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.RulesVersion;
import dev.millrace.logs.StoredLog;
import dev.millrace.logs.store.LogSearch;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.query.QueryReading;
import dev.millrace.rules.unit.Units;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Received;
import dev.millrace.server.testing.Backends;
import dev.millrace.server.testing.TemporaryFolders;
import dev.millrace.server.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jdbi.v3.core.Jdbi;

/** Both tiers on real backends, by the test's clock. The indexes {@code main} and {@code cold} are Flex only. */
final class TestFlex extends Clock implements Tiers.Source, AutoCloseable {
    static final long NOW = 1_800_000_000_000L;

    final Path folder = TemporaryFolders.create("flex");
    final Path scratch = TemporaryFolders.create("flex-scratch");
    final Flex flex;
    final TieredStore store;
    final Merger merger;
    final DayMover mover;
    volatile Tiers tiers = new Tiers(true, Map.of("main", 0, "cold", 0), FacetFields.NONE);
    private volatile long now = NOW;

    TestFlex(TestDatabase database) {
        this(database.jdbi(), null);
    }

    /** @param objects null for the folder */
    TestFlex(Jdbi database, ObjectStore objects) {
        this(database, objects, 1 << 30);
    }

    TestFlex(Jdbi database, ObjectStore objects, long cacheBytes) {
        FlexSettings settings = new FlexSettings(scratch, cacheBytes, 256 << 20, 4, Duration.ofMinutes(1));
        flex = Uncheck.get(
                () -> new Flex(database, objects == null ? new FolderObjects(folder) : objects, settings, this));
        store = new TieredStore(Backends.store(), flex, this);
        merger = new Merger(flex);
        mover = new DayMover(flex, store.standard());
    }

    static String newOrganization() {
        return UUID.randomUUID().toString().substring(0, 8);
    }

    static Outcome log(String id, String index, long rulesVersion, Event event, FacetFields facets) {
        Received received =
                new Received(id, new RawLog(new byte[] {'x'}, 0, 1, RawLog.Shipper.UNKNOWN, event.receivedAt()));
        return Outcome.indexed(
                received,
                () -> rulesVersion,
                new Outcome.Document(event, index, new EventLimits(Limits.NONE), facets),
                null);
    }

    static LogSearch.Request request(String organization, String query, boolean ascending, int limit) {
        return new LogSearch.Request(
                organization,
                List.of("*"),
                QueryReading.of(query, Units.PRESET, QueryReading.Subject.ROUTED_LOGS)
                        .query(),
                0,
                2 * NOW,
                ascending,
                limit,
                null);
    }

    void write(String organization, List<Outcome> logs) throws IOException {
        store.sink(batch -> {}).prepare(new Batch<>(organization, logs, true)).attempt();
        store.refresh(organization);
    }

    /** Follows the cursors to the end. */
    List<StoredLog> find(LogSearch.Request request) throws IOException {
        List<StoredLog> found = new ArrayList<>();
        LogSearch.Position next = null;
        do {
            next = store.search(request.page(request.limit(), next), found::add).next();
        } while (next != null);
        return found;
    }

    List<String> ids(String organization) throws IOException {
        return find(request(organization, "*", true, 1_000)).stream()
                .map(StoredLog::id)
                .toList();
    }

    /** An organization's files in the folder, by their names. */
    List<String> files(String organization) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .filter(name -> name.contains("org=" + organization))
                    .sorted()
                    .toList();
        }
    }

    void upkeep(String organization, Tiers rules, BooleanSupplier mayGoOn) throws IOException {
        mover.endMoves(organization, rules);
        mover.moveDueDays(organization, rules, mayGoOn);
    }

    void pass(Duration time) {
        now += time.toMillis();
    }

    @Override
    public Tiers of(RulesVersion rules) {
        return tiers;
    }

    @Override
    public Tiers current(String organization) {
        return tiers;
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(now);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return Clock.fixed(instant(), zone);
    }

    @Override
    public void close() throws IOException {
        flex.close();
    }
}
