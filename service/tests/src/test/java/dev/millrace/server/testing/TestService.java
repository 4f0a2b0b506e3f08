package dev.millrace.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.embedded.Ports;
import dev.millrace.server.app.Node;
import dev.millrace.server.app.Service;
import dev.millrace.server.app.Startup;
import dev.millrace.server.identity.keys.KeyKind;
import dev.millrace.server.identity.organizations.Accounts;
import dev.millrace.server.identity.organizations.FirstKeys;
import dev.millrace.server.identity.organizations.OrganizationSetup;
import dev.millrace.server.platform.config.ConfigurationFiles;
import dev.millrace.server.platform.config.Variables;
import dev.millrace.server.platform.health.DiskGuard;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** The whole service in the test's JVM, on the real {@link Backends}. Tests share it, each in an organization of its own. */
public final class TestService implements AutoCloseable {
    private static TestService shared;

    private final Variables variables;
    private final ObjectNode settings;
    private volatile Service service;

    /** A service of its own, with its own database and consumer groups. */
    public TestService(Consumer<ObjectNode> changeSettings) {
        variables = new Variables(Map.of(
                "MILLRACE_DATA", TemporaryFolders.create("service").toString(),
                "MILLRACE_API_KEY", KeyKind.API.newKey(),
                "MILLRACE_APP_KEY", KeyKind.APPLICATION.newKey(),
                "MILLRACE_HOST", Ports.LOOPBACK,
                "MILLRACE_PORT", Integer.toString(Ports.pickPair()),
                "MILLRACE_OTLP_PORT", Integer.toString(Ports.pickPair()),
                "MILLRACE_KAFKA", Backends.KAFKA.address(),
                "MILLRACE_OPENSEARCH", Backends.OPENSEARCH.address().toString()));
        try {
            settings = ConfigurationFiles.defaults(variables);
            settings.withObject("/kafka")
                    .put("group", "test-" + UUID.randomUUID())
                    .put("partitions", 2);
            // An archive that names no endpoint must not reach out to Amazon.
            settings.withObject("/archives")
                    .put("fileAge", "200ms")
                    .put("endpoint", "http://" + Ports.LOOPBACK + ":" + variables.port());
            changeSettings.accept(settings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        start();
    }

    /** Stops the service, and starts it again with the same ports, data and keys. */
    public void restart(Runnable meanwhile) throws Exception {
        service.close();
        meanwhile.run();
        start();
    }

    private void start() {
        try {
            service = new Service(new Startup(settings, "test", variables, false, DiskGuard.NONE));
            service.start();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        Api.eventually(() -> assertThat(service.node().health().whyNotReady()).isEmpty());
    }

    public static synchronized TestService shared() {
        if (shared == null) {
            shared = new TestService(
                    settings -> settings.putArray("allowedNetworks").add(Ports.LOOPBACK));
        }
        return shared;
    }

    public Path data() {
        return variables.data();
    }

    public Node node() {
        return service.node();
    }

    public <T> T flowService(Class<T> type) {
        return service.flowServices().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    public Api operator() {
        FirstKeys keys = service.firstKeys();
        return new Api(variables.port(), keys.organization(), keys.apiKey(), keys.applicationKey());
    }

    /** A new organization, with keys that may do everything in it. */
    public Api newOrganization() {
        OrganizationSetup.AdminKeys admission = new OrganizationSetup(Accounts.in(node().database())).create("Test");
        return new Api(
                variables.port(), admission.admin().organization(), admission.apiKey(), admission.applicationKey());
    }

    @Override
    public void close() throws Exception {
        service.close();
    }
}
