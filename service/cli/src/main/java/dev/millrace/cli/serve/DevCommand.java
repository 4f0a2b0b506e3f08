package dev.millrace.cli.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.embedded.Ports;
import dev.millrace.server.app.Service;
import dev.millrace.server.app.Startup;
import dev.millrace.server.identity.organizations.Accounts;
import dev.millrace.server.identity.organizations.OrganizationSetup;
import dev.millrace.server.platform.background.StopSignal;
import dev.millrace.server.platform.config.ConfigurationFiles;
import dev.millrace.server.platform.config.ListenerSettings;
import dev.millrace.server.platform.config.Variables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "dev",
        description = "Runs Kafka, OpenSearch and the service on this machine, on loopback.",
        footer = {"", "Example:", "  MILLRACE_PORT=9000 MILLRACE_DATA=/tmp/logs millrace dev"})
public final class DevCommand implements Callable<Integer> {
    private static final String OUTSIDE_TOPIC = "logs";
    private static final int PARTITIONS = 2;
    private static final Duration READY_CHECK = Duration.ofMillis(50);
    private static final Duration BACKEND_CHECK = Duration.ofSeconds(1);

    @Option(names = "--backends-only", description = "Run only Kafka and OpenSearch.")
    boolean backendsOnly;

    @Option(
            names = "--config",
            paramLabel = "CONFIG.yml",
            description = "Settings to lay over the defaults, as for server.")
    @Nullable
    Path file;

    @Mixin
    FlowOptions flows = new FlowOptions();

    @Override
    public Integer call() throws Exception {
        Variables variables =
                Variables.ofProcess().with("MILLRACE_HOST", Ports.LOOPBACK).with("MILLRACE_ADMIN_HOST", Ports.LOOPBACK);
        if (!backendsOnly) {
            Ports.requireFree(variables.port(), "the API", "MILLRACE_PORT");
            Ports.requireFree(variables.adminPort(), "the admin port", "MILLRACE_PORT");
        }
        Files.createDirectories(variables.data());
        Startup startup = Startup.of(defaults(variables), file, variables, true);
        flows.addTo(startup.settings());
        StopSignal stop = new StopSignal();
        try (DevBackends backends = new DevBackends(variables)) {
            System.err.println("Starting Kafka and OpenSearch...");
            if (backendsOnly) {
                backends.awaitReady();
                System.out.print("Kafka and OpenSearch are ready\n" + Welcome.backends(variables));
                supervise(backends, stop);
            } else {
                serve(startup, backends, stop);
            }
        }
        return CommandLine.ExitCode.OK;
    }

    private static ObjectNode defaults(Variables variables) throws IOException {
        ObjectNode defaults = ConfigurationFiles.defaults(variables);
        defaults.withObject("/kafka").put("partitions", PARTITIONS);
        defaults.withArray("/kafka/topics")
                .addObject()
                .put("name", OUTSIDE_TOPIC)
                .put("create", true);
        addListener(defaults, "syslog", ListenerSettings.SYSLOG_PORT, "MILLRACE_SYSLOG_PORT", variables);
        addListener(defaults, "beats", ListenerSettings.BEATS_PORT, "MILLRACE_BEATS_PORT", variables);
        return defaults;
    }

    /** Another program on the usual port is no reason not to start. */
    private static void addListener(
            ObjectNode settings, String protocol, int usualPort, String variable, Variables variables) {
        Optional<Integer> chosen = variables.get(variable).map(text -> Variables.port(variable, text));
        settings.withArray("/listeners")
                .addObject()
                .put("protocol", protocol)
                .put("port", chosen.orElse(usualPort))
                .put("optional", chosen.isEmpty());
    }

    private static void serve(Startup startup, DevBackends backends, StopSignal stop) throws Exception {
        try (Service service = new Service(startup)) {
            backends.awaitReady();
            service.start();
            while (!service.node().health().whyNotReady().isEmpty()
                    && startup.disk().problem().isEmpty()) {
                if (stop.await(READY_CHECK)) {
                    return;
                }
            }
            String token = new OrganizationSetup(Accounts.in(service.node().database()))
                    .signInLink(service.firstKeys().organization());
            System.out.print(Welcome.dev(startup.variables(), service.firstKeys(), token, service.listeners()));
            startup.disk()
                    .problem()
                    .ifPresent(problem -> System.err.println(problem + "; until then the intake refuses logs."));
            supervise(backends, stop);
        }
    }

    private static void supervise(DevBackends backends, StopSignal stop) throws IOException, InterruptedException {
        while (!stop.await(BACKEND_CHECK)) {
            backends.restartIfDead();
        }
    }
}
