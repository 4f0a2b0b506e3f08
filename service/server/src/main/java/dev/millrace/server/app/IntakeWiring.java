package dev.millrace.server.app;

import dev.millrace.connectors.http.RequestMemory;
import dev.millrace.connectors.kafka.IntakeProducer;
import dev.millrace.connectors.otlp.Refusals;
import dev.millrace.connectors.shippers.ElasticsearchBulk;
import dev.millrace.connectors.shippers.Firehose;
import dev.millrace.connectors.shippers.HerokuDrain;
import dev.millrace.connectors.shippers.HttpProtocol;
import dev.millrace.connectors.shippers.LokiPush;
import dev.millrace.connectors.shippers.SplunkCollector;
import dev.millrace.server.identity.organizations.IntakeRates;
import dev.millrace.server.ingest.intake.Intake;
import dev.millrace.server.ingest.intake.IntakeGate;
import dev.millrace.server.ingest.intake.IntakeResource;
import dev.millrace.server.ingest.intake.Listeners;
import dev.millrace.server.ingest.intake.OtlpIntake;
import dev.millrace.server.ingest.intake.OtlpPort;
import dev.millrace.server.ingest.intake.ShipperRoutes;
import dev.millrace.server.ingest.intake.SlowSenders;
import dev.millrace.server.ingest.intake.TopicKeeper;
import dev.millrace.server.platform.config.KafkaSettings;
import dev.millrace.server.platform.health.DiskGuard;
import dev.millrace.server.rules.RuleBook;
import io.github.bucket4j.TimeMeter;
import jakarta.servlet.DispatcherType;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;

/** The ways in which logs get into Kafka. Every input protocol hands its logs to the one {@link IntakeGate}. */
final class IntakeWiring {
    final TopicKeeper topics;
    final IntakeRates rates;
    final Listeners listeners;

    IntakeWiring(Node node, IdentityWiring identity, RuleBook rules, DiskGuard disk) throws UnknownHostException {
        KafkaSettings kafka = node.configuration.kafka;
        topics = new TopicKeeper(
                node.kafka,
                kafka.topicsOn(node.kafka),
                rules,
                kafka.topics(),
                kafka.outsideGroup(),
                identity.operator());
        node.every(Duration.ofMillis(200), "Keeping the topics", topics::check);
        node.every(Duration.ofSeconds(2), "Retrying refused topics", topics::retryRefused);
        node.health.check("topics", node.kafka.refusals()::problem);

        rates = new IntakeRates(identity.accounts.organizations(), node.leases, TimeMeter.SYSTEM_NANOTIME);
        node.every(Duration.ofSeconds(1), "Sharing the intake rates", rates::refresh);
        IntakeProducer producer = node.closeIn(Phase.BACKENDS, new IntakeProducer(node.kafka));
        IntakeGate gate = new IntakeGate(producer, topics, node.kafka.refusals(), disk::problem, rates);
        node.health.require("intake", gate::problem);

        // The HTTP sources of flow files have no organization, and must not take all of the memory from the intake.
        RequestMemory.SHARED.setDefaultOwner(RequestMemory.FLOW_FILES);
        Intake intake = new Intake(rules, gate);
        OtlpIntake otlp = new OtlpIntake(intake, new Refusals());
        node.serve(new IntakeResource(intake, otlp));
        List<HttpProtocol> protocols = List.of(
                new ElasticsearchBulk("/elasticsearch", node.configuration.elasticsearchVersion),
                new LokiPush(),
                new SplunkCollector(),
                new Firehose(),
                new HerokuDrain(false));
        node.environment
                .servlets()
                .addFilter("shippers", new ShipperRoutes(protocols, intake, identity.credentials))
                .addMappingForUrlPatterns(EnumSet.of(DispatcherType.REQUEST), true, "/*");
        listeners = new Listeners(
                node.configuration.listeners,
                node.configuration.apiHost(),
                identity.operator(),
                rules,
                intake,
                identity.apiKeys);
        listeners.register(node.metrics);
        node.manage(Phase.LISTENERS, listeners);
        node.serve(new SlowSenders());
        node.manage(Phase.LISTENERS, new OtlpPort(node.configuration.otlp, node.variables, otlp, identity.credentials));
    }
}
