package dev.millrace.server.app;

import dev.millrace.connectors.kafka.KafkaCluster;
import dev.millrace.runtime.Trouble;
import dev.millrace.runtime.reading.ReadBudget;
import dev.millrace.server.platform.background.Leases;
import dev.millrace.server.platform.background.RecurringTasks;
import dev.millrace.server.platform.config.Variables;
import dev.millrace.server.platform.counters.CounterStore;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.platform.database.WriteCheck;
import dev.millrace.server.platform.health.Health;
import dev.millrace.server.platform.http.GetServlet;
import dev.millrace.server.platform.jobs.JobKind;
import dev.millrace.server.platform.jobs.JobRunner;
import dev.millrace.server.rules.RuleBook;
import io.dropwizard.core.setup.Environment;
import io.dropwizard.lifecycle.AutoCloseableManager;
import io.dropwizard.lifecycle.Managed;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jdbi.v3.core.Jdbi;

/**
 * One running service while it is put together: its backends, and the lists of its routes, tasks and phases. Only the
 * wiring in this package sees it. A feature is given what it needs through its constructor.
 */
public final class Node {
    private static final Duration JOBS_INTERVAL = Duration.ofMillis(250);

    final ServerConfiguration configuration;
    final Variables variables;
    final Environment environment;
    final Jdbi database;
    final KafkaCluster kafka;
    final Leases leases;
    final CounterStore counters;
    final Health health;
    final ReadBudget readBudget = ReadBudget.ofHeap();
    final PrometheusRegistry metrics = new PrometheusRegistry();
    final Clock clock = Clock.systemUTC();

    /** What the plugins of flow files can ask for. */
    final List<Object> flowServices = new ArrayList<>();

    private final RecurringTasks tasks = new RecurringTasks();
    private final Map<Phase, List<Managed>> phases = new EnumMap<>(Phase.class);

    /** Waits for the database. Kafka is reached in the background. */
    Node(ServerConfiguration configuration, Variables variables, Environment environment) throws InterruptedException {
        this.configuration = configuration;
        this.variables = variables;
        this.environment = environment;
        Database opened = Database.open(configuration.database, environment);
        database = opened.jdbi();
        kafka = closeIn(
                Phase.BACKENDS,
                new KafkaCluster(configuration.kafka.bootstrapServers(), configuration.kafka.properties()));
        leases = new Leases(database);
        counters = new CounterStore(database);
        health = new Health(environment);

        WriteCheck writes = opened.writeCheck();
        Trouble ownWrite = every(WriteCheck.INTERVAL, "Writing to the database", writes::write);
        health.check("database", () -> ownWrite.problem().or(writes::problem));
        every(Database.COMPACTION_INTERVAL, "Compacting the database", opened::compact);
        every(Duration.ofSeconds(1), "Saving counts", counters::saveWaiting);
        closeIn(Phase.COUNTS, counters::saveWaiting);
        manage(Phase.RECURRING_TASKS, tasks);
        health.check("background", tasks::problem);
        GetServlet prometheus = new GetServlet(response -> {
            response.setContentType(PrometheusTextFormatWriter.CONTENT_TYPE);
            PrometheusTextFormatWriter.create().write(response.getOutputStream(), metrics.scrape());
        });
        environment.admin().addServlet("prometheus", prometheus).addMapping("/metrics/prometheus");
    }

    public ServerConfiguration configuration() {
        return configuration;
    }

    public Jdbi database() {
        return database;
    }

    public KafkaCluster kafka() {
        return kafka;
    }

    public Health health() {
        return health;
    }

    /** Adds a resource, a filter or a feature to the API. */
    void serve(Object component) {
        environment.jersey().register(component);
    }

    /** Runs a task on every node, again and again. The result says how its last run went. */
    Trouble every(Duration pause, String name, RecurringTasks.Task task) {
        return tasks.every(pause, name, task);
    }

    /** Runs a kind of durable job. Each organization's run on one node at a time. */
    void runJobs(JobKind<?> kind, RuleBook rules) {
        JobRunner<?> runner = closeIn(Phase.JOBS, new JobRunner<>(kind, leases));
        every(
                JOBS_INTERVAL,
                "Leasing the " + kind.name(),
                () -> runner.lease(rules.all().keySet()));
        every(JOBS_INTERVAL, "Starting the " + kind.name(), runner::startDue);
        health.check("background", runner::problem);
    }

    /** Within a phase, parts start in the order of these calls. */
    void manage(Phase phase, Managed part) {
        phases.computeIfAbsent(phase, any -> new ArrayList<>()).add(part);
    }

    <T extends AutoCloseable> T closeIn(Phase phase, T resource) {
        manage(phase, new AutoCloseableManager(resource));
        return resource;
    }

    /** For requests that would never end by themselves. The web server waits for all before any phase stops. */
    void beforeStopping(Runnable endRequests) {
        environment.lifecycle().addEventListener(new LifeCycle.Listener() {
            @Override
            public void lifeCycleStopping(LifeCycle server) {
                endRequests.run();
            }
        });
    }

    /** Hands the phases to the web server, which starts and stops them with itself. */
    void finishWiring() {
        phases.values().forEach(parts -> parts.forEach(environment.lifecycle()::manage));
    }
}
