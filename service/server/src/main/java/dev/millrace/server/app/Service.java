package dev.millrace.server.app;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.health.HealthCheckRegistry;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.app.console.ConsolePages;
import dev.millrace.server.app.flowfiles.FlowFilesResource;
import dev.millrace.server.app.flowfiles.HostedFlows;
import dev.millrace.server.app.reference.ApiReference;
import dev.millrace.server.identity.organizations.FirstKeys;
import dev.millrace.server.ingest.intake.Listeners;
import dev.millrace.server.platform.config.ConfigurationFault;
import dev.millrace.server.platform.config.ListenerSettings;
import dev.millrace.server.platform.http.ApiSetup;
import dev.millrace.server.rules.organizations.OrganizationsResource;
import io.dropwizard.configuration.ConfigurationException;
import io.dropwizard.configuration.JsonConfigurationFactory;
import io.dropwizard.core.setup.Environment;
import io.dropwizard.db.DataSourceFactory;
import io.dropwizard.jackson.Jackson;
import io.dropwizard.jersey.validation.Validators;
import io.dropwizard.logging.common.BootstrapLogging;
import jakarta.validation.ValidatorFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.BindException;
import java.util.List;
import org.eclipse.jetty.server.Server;

/** One running service: API, intake, admin port and the built-in flow. */
public final class Service implements AutoCloseable {
    private static final String NAME = "millrace";

    private final Server server;
    private final Node node;

    private final Wired wired;

    private record Wired(FirstKeys firstKeys, Listeners listeners) {}

    /** Sets everything up, which waits for the database, but does not listen yet. */
    public Service(Startup startup) throws IOException, InterruptedException {
        BootstrapLogging.bootstrap();
        ValidatorFactory validators = Validators.newValidatorFactory();
        ServerConfiguration configuration = bind(startup.settings(), startup.origin(), validators);
        MetricRegistry metrics = new MetricRegistry();
        configuration.getLoggingFactory().configure(metrics, NAME);
        Environment environment = new Environment(
                NAME,
                Jackson.newObjectMapper(),
                validators,
                metrics,
                Service.class.getClassLoader(),
                new HealthCheckRegistry(),
                configuration);
        configuration.getServerFactory().configure(environment);
        node = new Node(configuration, startup.variables(), environment);
        wired = wire(node, startup);
        server = configuration.getServerFactory().build(environment);
    }

    private static Wired wire(Node node, Startup startup) throws IOException {
        ApiSetup.apply(node.environment);
        ApiReference.install(node.environment.servlets());
        ConsolePages.install(node.environment.servlets());

        IdentityWiring identity = new IdentityWiring(node, startup.dev());
        RulesWiring rules = new RulesWiring(node);
        RoutingWiring routing = new RoutingWiring(node, rules.book);
        StoreWiring store = new StoreWiring(node, identity.accounts, rules.book);
        IntakeWiring intake = new IntakeWiring(node, identity, rules.book, startup.disk());
        IndexingWiring ingest = new IndexingWiring(
                node, identity, rules, store.logs, store.room, intake.topics, routing, startup.disk());
        QueryWiring query = new QueryWiring(node, rules, store, flowFiles(node));
        ReplayWiring.wire(node, rules.book, store.logs, intake.topics, ingest.indexing, ingest.main);
        SchedulesWiring.wire(node, rules, store.logs, query.sql, ingest, routing.flowCounts);
        ArchivesWiring.wire(node, identity.accounts, rules.book, routing.archiving, store.logs, ingest);
        node.serve(new OrganizationsResource(
                identity.accounts, rules.book, intake.rates, store.room::requireRoomForOrganization));
        node.finishWiring();
        return new Wired(identity.firstKeys, intake.listeners);
    }

    private static HostedFlows flowFiles(Node node) {
        ServerConfiguration configuration = node.configuration;
        node.flowServices.add(node.kafka);
        HostedFlows flows =
                new HostedFlows(configuration.flows, configuration.flowSettings, node.variables, node.flowServices);
        node.serve(new FlowFilesResource(flows, node.clock));
        node.manage(Phase.FLOW_FILES, flows);
        if (configuration.flows != null) {
            node.health.check("flows", flows::problem);
        }
        return flows;
    }

    /** The database that a service with these settings uses. */
    public static DataSourceFactory databaseSettings(Startup startup) throws IOException {
        BootstrapLogging.bootstrap();
        return bind(startup.settings(), startup.origin(), Validators.newValidatorFactory()).database;
    }

    public void start() throws Exception {
        try {
            server.start();
        } catch (IOException e) {
            if (e.getCause() instanceof BindException taken) {
                throw new ConfigurationFault(e.getMessage() + ": " + taken.getMessage()
                        + ". Stop what listens there, or set MILLRACE_PORT to use another port.");
            }
            throw e;
        }
    }

    public FirstKeys firstKeys() {
        return wired.firstKeys();
    }

    /** The listeners that are open. */
    public List<ListenerSettings> listeners() {
        return wired.listeners().open();
    }

    /** What the plugins of flow files can ask for. */
    public List<Object> flowServices() {
        return List.copyOf(node.flowServices);
    }

    public Node node() {
        return node;
    }

    /** Finishes the requests in progress, waits a while for the batches in flight, and commits them. */
    @Override
    public void close() throws Exception {
        server.stop();
    }

    private static ServerConfiguration bind(ObjectNode settings, String origin, ValidatorFactory validators)
            throws IOException {
        ObjectMapper strict = Jackson.newObjectMapper().enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
        byte[] json = strict.writeValueAsBytes(settings);
        try {
            return new JsonConfigurationFactory<>(
                            ServerConfiguration.class, validators.getValidator(), strict, NAME + ".config")
                    .build(path -> new ByteArrayInputStream(json), origin);
        } catch (ConfigurationException e) {
            throw ConfigurationFault.of(e, origin);
        }
    }
}
