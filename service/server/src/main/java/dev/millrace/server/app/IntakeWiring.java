package dev.millrace.server.app;

import dev.millrace.connectors.http.RequestMemory;
import dev.millrace.connectors.kafka.IntakeProducer;
import dev.millrace.connectors.otlp.Refusals;
import dev.millrace.server.identity.organizations.IntakeRates;
import dev.millrace.server.ingest.intake.IntakeGate;
import dev.millrace.server.ingest.intake.IntakeResource;
import dev.millrace.server.ingest.intake.OtlpIntake;
import dev.millrace.server.ingest.intake.OtlpPort;
import dev.millrace.server.ingest.intake.SlowSenders;
import dev.millrace.server.ingest.intake.TopicKeeper;
import dev.millrace.server.platform.config.KafkaSettings;
import dev.millrace.server.platform.health.DiskGuard;
import dev.millrace.server.rules.RuleBook;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;

/** The ways in which logs get into Kafka. Every input protocol hands its logs to the one {@link IntakeGate}. */
final class IntakeWiring {
    final TopicKeeper topics;
    final IntakeRates rates;

    IntakeWiring(Node node, IdentityWiring identity, RuleBook rules, DiskGuard disk) {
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
        RequestMemory.SHARED.setDefaultOwner("flow files");
        OtlpIntake otlp = new OtlpIntake(rules, gate, new Refusals());
        node.serve(new IntakeResource(rules, gate, otlp));
        node.serve(new SlowSenders());
        node.manage(Phase.LISTENERS, new OtlpPort(node.configuration.otlp, node.variables, otlp, identity.credentials));
    }
}
