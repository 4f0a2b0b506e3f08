package dev.millrace.logs.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Lists;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.FacetField;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Fate;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Reject;
import dev.millrace.logs.RejectReason;
import dev.millrace.logs.Settled;
import dev.millrace.logs.StoredLog;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.StreamType;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.query.Query;
import dev.millrace.rules.query.QueryReading;
import dev.millrace.rules.unit.Units;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.reading.ReadBudget;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.runtime.reading.ReadRefusedException;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every {@link LogStore} must do. A store's own test extends this, and runs it against the real backend. */
public abstract class LogStoreContract {
    protected static final long NOW = 1_800_000_000_000L;

    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final FacetField COUNT = new FacetField("n", FacetField.Type.INTEGER);
    private static final FacetFields FACETS = new FacetFields(List.of(COUNT));

    protected final String organization = newOrganization();
    protected final LogStore store = newStore();

    /** Stores may share their backend, since each test has organizations of its own. */
    protected abstract LogStore newStore();

    @Test
    void aLogComesBackWhole() throws IOException {
        Event event = event("Ünïcode 😀", NOW, 7);
        event.attributes().put("nested", new Tree().put("list", List.of(1L, "two", 3.5)));
        event.setTags(List.of("env:prod"));
        event.setTimestamp(NOW - 5);
        store.check();
        write(indexed("a", "main", 3, event));

        StoredLog log = find("*").get(0);
        assertThat(tuple(log.id(), log.index(), log.rulesVersion())).isEqualTo(tuple("a", "main", 3L));
        assertThat(log.event())
                .extracting(Event::message, Event::service, Event::tags, Event::timestamp, Event::receivedAt)
                .containsExactly("Ünïcode 😀", "web", List.of("env:prod"), NOW - 5, NOW);
        assertThat(JsonWriter.toText(log.event().attributes())).isEqualTo(JsonWriter.toText(event.attributes()));
    }

    @Test
    void aLogThatIsDeliveredAgainIsStoredOnce() throws IOException {
        assertThat(write(log("a", "main", 1))).extracting(Settled::repeated).containsExactly(false);
        assertThat(write(log("a", "main", 1), log("b", "main", 1)))
                .extracting(Settled::repeated)
                .containsExactly(true, false);
        assertThat(places()).containsExactly("main/a", "main/b");
    }

    @Test
    void theNewestRulesDecideWhereALogIsInWhicheverOrderDeliveriesCome() throws IOException {
        write(log("a", "main", 1));
        write(log("a", "audit", 2));
        assertThat(places()).containsExactly("audit/a");

        assertThat(write(log("a", "main", 1))).extracting(Settled::overtaken).containsExactly(true);
        assertThat(places()).containsExactly("audit/a");

        write(log("a", "audit", 3).excluded(Fate.Exclusion.EXCLUSION_FILTER));
        assertThat(places()).isEmpty();
    }

    @Test
    void pagesHoldEachLogOnceInTheOrderOfTimeAndId() throws IOException {
        write(IntStream.range(10, 40)
                .mapToObj(n -> indexed("id" + n, n % 2 == 0 ? "main" : "audit", 1, event("m", NOW + n / 10, n)))
                .toArray(Outcome[]::new));
        List<String> ids = IntStream.range(10, 40).mapToObj(n -> "id" + n).toList();

        assertThat(find(request("*", "*", 0, 2 * NOW, true)))
                .extracting(StoredLog::id)
                .isEqualTo(ids);
        assertThat(find(request("*", "*", 0, 2 * NOW, false)))
                .extracting(StoredLog::id)
                .isEqualTo(Lists.reverse(ids));
        assertThat(find(request("*", "audit", NOW + 2, NOW + 2, true)))
                .extracting(StoredLog::id)
                .containsExactly("id21", "id23", "id25", "id27", "id29");
    }

    @Test
    void aQuerySelectsWhatItSelectsAsAFilter() throws IOException {
        List<Event> events = List.of(
                event("disk is full", NOW, 1), event("full is the Disk", NOW + 1, 20), event("fine", NOW + 2, 300));
        write(IntStream.range(0, 3)
                .mapToObj(n -> indexed("id" + n, "main", 1, events.get(n)))
                .toArray(Outcome[]::new));

        for (String text : List.of(
                "disk",
                "\"is full\"",
                "disk*full",
                "-disk",
                "@n:>=20",
                "@n:[1 TO 20] fine",
                "@n:1 OR fine",
                "service:w*",
                "@absent:*")) {
            assertThat(find(text))
                    .as(text)
                    .extracting(log -> log.event().message())
                    .isEqualTo(events.stream()
                            .filter(query(text).toCondition()::test)
                            .map(Event::message)
                            .toList());
        }
    }

    @Test
    void anotherOrganizationSeesAndChangesNothing() throws IOException {
        write(log("a", "main", 1), rejected("b", RejectReason.TOO_LARGE));
        String other = newOrganization();
        store.sink(batch -> {})
                .prepare(new Batch<>(other, List.of(log("a", "audit", 2)), true))
                .attempt();
        store.refresh(other);

        assertThat(places()).containsExactly("main/a");
        assertThat(store.byId(other).places(List.of("a", "b")))
                .isEqualTo(Map.of("a", LogsById.Places.ofDocument("audit")));
        assertThat(store.rejects().counts(new RejectSearch.Selection(other, List.of(), List.of())))
                .isEmpty();
        assertThat(store.days(other)).extracting(StoredDay::stream).containsExactly(StreamId.index("audit"));
    }

    @Test
    void aRejectKeepsItsBytesUntilTheLogIsIndexed() throws IOException {
        write(rejected("a", RejectReason.DATE_TOO_OLD), rejected("b", RejectReason.TOO_LARGE));
        RejectSearch.Selection all = new RejectSearch.Selection(organization, List.of(), List.of());
        assertThat(store.rejects().counts(all)).isEqualTo(Map.of("date_too_old", 1L, "too_large", 1L));
        RejectSearch.Page first = store.rejects().page(all, 1, null);
        assertThat(Stream.of(first, store.rejects().page(all, 1, first.next()))
                        .flatMap(page -> page.rejects().stream()))
                .extracting(reject -> reject.original().id())
                .containsExactlyInAnyOrder("a", "b");
        assertThat(store.rejects()
                        .withIds(organization, List.of("a"))
                        .get("a")
                        .original()
                        .log()
                        .bytes())
                .containsExactly(0, -1, 'x');

        write(log("a", "main", 2));
        assertThat(store.rejects().withIds(organization, List.of("a", "b"))).containsOnlyKeys("b");
    }

    @Test
    void logsAreFoundById() throws IOException {
        write(log("a", "main", 1), rejected("b", RejectReason.TOO_LARGE));
        LogsById byId = store.byId(organization);
        List<String> ids = List.of("a", "b", "absent");

        assertThat(byId.matching(ids, query("service:web"))).containsExactly("a");
        assertThat(byId.matching(ids, query("service:other"))).isEmpty();
        assertThat(byId.receiveTimes(ids)).isEqualTo(Map.of("a", NOW, "b", NOW));
        assertThat(byId.places(ids))
                .isEqualTo(Map.of("a", LogsById.Places.ofDocument("main"), "b", LogsById.Places.ofReject("main")));
    }

    @Test
    void groupsAreCountedAndMeasured() throws IOException {
        write(
                indexed("a", "main", 1, event("m", NOW, 1)),
                indexed("b", "main", 1, event("m", NOW, 2)),
                indexed("c", "audit", 1, event("m", NOW, 40)));
        Aggregation byIndex = new Aggregation(
                List.of(
                        new Aggregation.Compute(Aggregation.Measure.COUNT, 0),
                        new Aggregation.Compute(
                                new Aggregation.Measure(Aggregation.Statistic.SUM, Dimension.of(COUNT)), 0)),
                List.of(new Aggregation.Group("index", Dimension.INDEX, 10, null, true, List.of(), null, null)),
                ZoneOffset.UTC);

        assertThat(store.aggregate(request("*", "*", 0, 2 * NOW, true), byIndex, FACETS, Limits.NONE)
                        .buckets())
                .extracting(bucket -> tuple(
                        bucket.by().path("index").asText(),
                        bucket.values().get(0).asInt(),
                        bucket.values().get(1).asInt()))
                .containsExactly(tuple("audit", 1, 40), tuple("main", 2, 3));
    }

    @Test
    void aSnapshotDoesNotSeeLaterLogs() throws IOException {
        write(indexed("a", "main", 1, event("first", NOW, 1)), indexed("b", "main", 1, event("second", NOW + 1, 1)));
        long deadline = System.nanoTime() + Duration.ofHours(1).toNanos();
        try (Snapshot snapshot = store.snapshot(
                new Snapshot.Request(organization, StreamType.LOGS, List.of("*"), 0, 2 * NOW, deadline))) {
            write(log("c", "main", 1));

            assertHasTheFirstTwoLogs(snapshot);
        }
    }

    protected void assertHasTheFirstTwoLogs(Snapshot snapshot) throws IOException {
        DocumentScan documents = snapshot.documents(
                Narrowing.NONE, DocumentScan.Order.NEWEST_FIRST, new DocumentScan.Parts(List.of("message"), Set.of()));
        assertThat(documents.next()).extracting(log -> log.get("message")).containsExactly("second", "first");
        assertThat(documents.next()).isEmpty();
        assertThat(snapshot.groups(Narrowing.NONE, List.of(GroupScan.Key.SERVICE), DAY, DocumentScan.Order.ANY)
                        .next())
                .containsExactly(new GroupScan.Group(List.of("web"), 2));
    }

    @Test
    void droppingADayTakesOnlyItsLogs() throws IOException {
        Event named = event("m", NOW, 1);
        Outcome.Routing byFlow = new Outcome.Routing(StreamType.LOGS, false, false, "flow", "end");
        write(
                indexed("old", "main", 1, event("m", NOW - DAY, 1)),
                log("new", "main", 1),
                rejected("reject", RejectReason.TOO_LARGE),
                Outcome.indexed(
                        received("named", NOW),
                        () -> 1,
                        new Outcome.Document(named, "team-a", new EventLimits(Limits.NONE), FACETS, byFlow),
                        null));
        LocalDate today = StoredDay.dayOf(NOW);
        assertThat(store.days(organization))
                .extracting(StoredDay::stream, StoredDay::day)
                .containsExactlyInAnyOrder(
                        tuple(StreamId.index("main"), today.minusDays(1)),
                        tuple(StreamId.index("main"), today),
                        tuple(StreamId.index("team-a"), today),
                        tuple(null, today));
        assertThat(store.undeclaredDays(organization))
                .extracting(StoredDay::stream)
                .containsExactly(StreamId.index("team-a"));

        StoredDay old = store.days(organization).stream()
                .filter(day -> day.isOlderThan(0, today))
                .findFirst()
                .orElseThrow();
        store.drop(old);
        store.drop(old);
        assertThat(places()).containsExactly("team-a/named", "main/new");
    }

    @Test
    void scheduledRowsAreFoundAndDeletedByIdAndDate() throws IOException {
        write(
                indexed("flow:f:1", "main", 1, event("m", NOW, 1)),
                indexed("flow:f:2", "main", 1, event("m", NOW + 1, 1)),
                log("flow:g:1", "main", 1),
                rejected("flow:f:3", RejectReason.TOO_LARGE));
        ScheduledRows rows = store.scheduledRows(organization);
        ScheduledRows.Selection ofFlow = new ScheduledRows.WithId("flow:f:.*");
        assertThat(rows.latest(ofFlow)).contains(new ScheduledRows.Row("flow:f:2", NOW + 1, NOW + 1));
        List<String> visited = new ArrayList<>();
        rows.forEach(ofFlow, (stream, receivedAt) -> visited.add(stream.label() + " " + (receivedAt - NOW)));
        assertThat(visited).containsExactlyInAnyOrder("main 0", "main 1");

        rows.delete(new ScheduledRows.AllOf(
                List.of(ofFlow, new ScheduledRows.Not(new ScheduledRows.Dated(NOW + 1, NOW + 2)))));
        assertThat(places()).containsExactly("main/flow:g:1", "main/flow:f:2");
        assertThat(store.rejects().withIds(organization, List.of("flow:f:3"))).isEmpty();
    }

    @Test
    void aCancelledReaderStops() throws IOException {
        write(log("a", "main", 1));
        try (ReadMemory memory = ReadBudget.ofHeap().enter(organization)) {
            memory.cancel();
            assertThatThrownBy(() -> store.forReader(memory).search(request("*", "*", 0, 2 * NOW, true), log -> true))
                    .isInstanceOf(ReadRefusedException.class);
        }
    }

    /** Delivers logs that may have been written before, and makes them visible. */
    protected List<Settled> write(Outcome... logs) throws IOException {
        List<Settled> settled = new ArrayList<>();
        store.sink(batch -> settled.addAll(batch.items()))
                .prepare(new Batch<>(organization, List.of(logs), true))
                .attempt();
        store.refresh(organization);
        return settled;
    }

    /** The index and id of every log, oldest first. */
    protected List<String> places() throws IOException {
        return find("*").stream().map(log -> log.index() + "/" + log.id()).toList();
    }

    protected static Outcome log(String id, String index, long rulesVersion) {
        return indexed(id, index, rulesVersion, event("m", NOW, 1));
    }

    private List<StoredLog> find(String query) throws IOException {
        return find(request(query, "*", 0, 2 * NOW, true));
    }

    private List<StoredLog> find(LogSearch.Request request) throws IOException {
        List<StoredLog> found = new ArrayList<>();
        LogSearch.Position next = null;
        do {
            next = store.search(request.page(request.limit(), next), found::add).next();
        } while (next != null);
        return found;
    }

    private LogSearch.Request request(String query, String index, long from, long to, boolean ascending) {
        return new LogSearch.Request(organization, List.of(index), query(query), from, to, ascending, 7, null);
    }

    private static Query query(String text) {
        return QueryReading.of(text, Units.PRESET, QueryReading.Subject.LOGS).query();
    }

    private static Outcome indexed(String id, String index, long rulesVersion, Event event) {
        return Outcome.indexed(
                received(id, event.receivedAt()),
                () -> rulesVersion,
                new Outcome.Document(event, index, new EventLimits(Limits.NONE), FACETS),
                null);
    }

    private static Outcome rejected(String id, RejectReason reason) {
        return Outcome.rejected(Reject.of(received(id, NOW), reason, "", 1), () -> 1, "main");
    }

    private static Received received(String id, long time) {
        return new Received(id, new RawLog(new byte[] {0, -1, 'x'}, 0, 3, RawLog.Shipper.UNKNOWN, time));
    }

    private static Event event(String message, long time, long count) {
        Event event = new Event(time, new Tree().put("n", count));
        event.setMessage(message);
        event.setService("web");
        return event;
    }

    private static String newOrganization() {
        return UUID.randomUUID().toString().substring(0, 8);
    }
}
