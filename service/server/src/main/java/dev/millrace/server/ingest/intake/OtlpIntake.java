package dev.millrace.server.ingest.intake;

import dev.millrace.connectors.http.Memory;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.kafka.IntakeRecord;
import dev.millrace.connectors.otlp.Export;
import dev.millrace.connectors.otlp.IntakeLogs;
import dev.millrace.connectors.otlp.Refusals;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Failures;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.rules.RuleBook;
import java.io.IOException;

/** Takes OTLP logs into an organization's intake topic, as the JSON logs that Datadog's intake would get. */
public record OtlpIntake(RuleBook rules, IntakeGate gate, Refusals refusals) {
    /** Returns once Kafka has the logs. */
    Reply take(String organization, Export export, Memory memory) throws IOException {
        IntakeGate.Passage passage = gate.new Passage(organization);
        long receivedAt = System.currentTimeMillis();
        return IntakeLogs.convert(
                export,
                bodyLimit(organization),
                memory,
                bodies(passage, IntakeRecord.Kind.JSON, receivedAt),
                bodies(passage, IntakeRecord.Kind.FAULTY, receivedAt));
    }

    private int bodyLimit(String organization) throws Refusal {
        try {
            return IntakeGate.bodyLimit(rules.current(organization));
        } catch (ApiException e) {
            throw new Refusal(e.status(), Failures.describe(e));
        }
    }

    private static IntakeLogs.Bodies bodies(IntakeGate.Passage passage, IntakeRecord.Kind kind, long receivedAt) {
        return (body, length) -> {
            try {
                passage.send(new IntakeRecord(new RawLog(body, 0, length, RawLog.Shipper.UNKNOWN, receivedAt), kind));
            } catch (ApiException e) {
                throw new Refusal(e.status(), Failures.describe(e));
            }
        };
    }
}
