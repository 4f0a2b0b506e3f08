package dev.millrace.server.intake;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.kafka.IntakeRecord;
import dev.millrace.connectors.otlp.Export;
import dev.millrace.connectors.otlp.IntakeLogs;
import dev.millrace.connectors.otlp.Refusals;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Failures;
import dev.millrace.server.api.ApiException;
import dev.millrace.server.rules.RuleBook;
import java.io.IOException;
import java.util.List;

/** Takes OTLP logs into an organization's intake topic, as the JSON logs that Datadog's intake would get. */
public final class OtlpIntake {
    private static final RawLog.Shipper UNKNOWN = new RawLog.Shipper(null, null, null, List.of());

    private final RuleBook rules;
    private final IntakeGate gate;
    private final Refusals refusals = new Refusals();

    public OtlpIntake(RuleBook rules, IntakeGate gate) {
        this.rules = rules;
        this.gate = gate;
    }

    Refusals refusals() {
        return refusals;
    }

    /** Returns once Kafka has the logs. */
    Reply take(String organization, Export export) throws IOException {
        int limit = IntakeGate.bodyLimit(rules.current(organization));
        IntakeLogs logs = new IntakeLogs(export, limit);
        try {
            for (byte[] body : logs.bodies()) {
                RawLog raw = new RawLog(body, 0, body.length, UNKNOWN, System.currentTimeMillis());
                gate.send(organization, new IntakeRecord(raw, IntakeRecord.Kind.JSON));
            }
        } catch (ApiException e) {
            throw new Refusal(e.status(), Failures.describe(e));
        }
        return export.success(logs.tooLarge(), "A log is over the limit of " + limit + " bytes");
    }
}
