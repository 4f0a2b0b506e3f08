package dev.millrace.server.schedules;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.millrace.dates.IsoDates;
import dev.millrace.server.identity.access.Author;
import dev.millrace.server.platform.background.Leases;
import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.platform.jobs.JobRunner;
import dev.millrace.server.rules.RuleStore;
import dev.millrace.server.rules.userflows.Flows;
import dev.millrace.server.rules.userflows.TestFlows;
import dev.millrace.server.rules.userflows.graph.QuerySource;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestService;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** An organization of the shared service, whose schedules run on the test's own nodes and by the test's clock. */
final class ScheduleFixture extends Clock implements AutoCloseable {
    static final long MINUTE = 60_000;

    final TestService service = TestService.shared();
    final Api api = service.newOrganization();
    final ScheduleServices real = service.flowService(Schedules.class).services();

    /** A whole hour, some hours ago. */
    final long start = Instant.now()
            .truncatedTo(ChronoUnit.HOURS)
            .minus(Duration.ofHours(4))
            .toEpochMilli();

    final Author admin = new Author(
            api.get("/api/v2/current_user").expect(200).at("/data/id").asText(), null);

    private final ThreadLocal<Boolean> isOwnThread = new InheritableThreadLocal<>();
    private final ScheduledExecutorService ticks = Executors.newScheduledThreadPool(
            2,
            task -> new Thread(
                    () -> {
                        isOwnThread.set(true);
                        task.run();
                    },
                    ScheduledJobs.NAME + " ticks"));
    private volatile long now = start;

    ScheduleFixture() {
        new Leases(service.node().database()).hold(lease(), Duration.ofHours(1));
    }

    /** Starts a node and hands it the lease, as if the last holder's had run out. Cancelling the result freezes it. */
    Future<?> node(WindowQueries queries, ScheduleServices.Writer writer, Readiness.Marks marks) {
        Leases leases = new Leases(service.node().database());
        service.node()
                .database()
                .useHandle(handle ->
                        handle.execute("UPDATE leases SET holder = ? WHERE name = ?", leases.node(), lease()));
        return run(
                new ScheduleServices(
                        real.store(),
                        real.rules(),
                        real.authors(),
                        queries,
                        writer,
                        real.tables(),
                        real.stored(),
                        marks,
                        real.budget()),
                leases);
    }

    /** The rows that the usage has for an index. */
    long counted(String index) {
        return api.get("/api/v2/logs/usage?minutes=1440")
                .expect(200)
                .at("/data/indexes/" + index + "/from_flows")
                .asLong();
    }

    /** Starts a node that does not get the lease. */
    void rival() {
        run(real, new Leases(service.node().database()));
    }

    void node() {
        node(real.queries(), real.writer(), real.marks());
    }

    /** The service's own scheduler has threads of the same names, which run the flows that other tests have left. */
    boolean runsThisThread() {
        return isOwnThread.get() != null;
    }

    String create(ObjectNode flow) {
        return TestFlows.create(api, flow);
    }

    void awaitTasks(int count) {
        Api.eventually(() -> assertThat(real.store().of(api.organization())).hasSize(count));
    }

    /** Sets the clock to just after this minute. */
    void at(int minute) {
        now = start + minute * MINUTE + Readiness.GRACE_MILLIS;
    }

    String time(int minute) {
        return IsoDates.format(start + minute * MINUTE);
    }

    void send(String service, int... minutes) {
        ArrayNode logs = Api.JSON.createArrayNode();
        for (int minute : minutes) {
            logs.addObject()
                    .put("message", "at " + minute)
                    .put("service", service)
                    .put("timestamp", time(minute));
        }
        api.post("/api/v2/logs", logs).expect(202);
    }

    JsonNode schedule(String flow) {
        return api.get(TestFlows.FLOWS + "/" + flow + "/status").expect(200).path("schedule");
    }

    void awaitDone(String flow, int minute) {
        Api.eventually(() -> assertThat(schedule(flow).path("done_until").asText())
                .as("%s", schedule(flow))
                .isEqualTo(time(minute)));
    }

    List<JsonNode> runs(String flow) {
        return Lists.reverse(api.get(TestFlows.FLOWS + "/" + flow + "/runs")
                .expect(200)
                .path("runs")
                .valueStream()
                .toList());
    }

    /** An index's rows, each as the minute of its date and its message. */
    List<String> rows(String index) throws IOException {
        return TestFlows.documents(api, "logs-" + index + ".*").stream()
                .map(hit ->
                        (Instant.parse(hit.at("/_source/timestamp").asText()).toEpochMilli() - start) / MINUTE + " "
                                + hit.at("/_source/message").asText())
                .toList();
    }

    List<String> table(String name) {
        return real.rules()
                .current(api.organization())
                .resources()
                .tables()
                .apply(name)
                .rows()
                .map(row -> String.join(",", row))
                .toList();
    }

    void setFlows(List<ObjectNode> flows) {
        flows.forEach(flow -> QuerySource.allIn(flow).forEach(query -> QuerySource.sign(query, admin)));
        Flows value = Flows.SETTING.read().apply(StoredJson.tree(Map.of("flows", flows)));
        real.rules()
                .change(
                        api.organization(),
                        "Test",
                        latest -> new RuleStore.Change(latest.document().with(Flows.SETTING, value), "Set the flows"));
    }

    @Override
    public void close() {
        setFlows(List.of());
        ticks.shutdown();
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
        throw new UnsupportedOperationException();
    }

    private String lease() {
        return ScheduledJobs.NAME + "/" + api.organization();
    }

    private Future<?> run(ScheduleServices services, Leases leases) {
        JobRunner<Task> runner = new JobRunner<>(new ScheduledJobs(services, leases.node(), this), leases);
        return ticks.scheduleWithFixedDelay(
                () -> {
                    runner.lease(List.of(api.organization()));
                    runner.startDue();
                },
                0,
                50,
                TimeUnit.MILLISECONDS);
    }
}
