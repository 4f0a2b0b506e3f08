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
import java.io.IOException;

/** Takes OTLP logs into an organization's intake topic, as the JSON logs that Datadog's intake would get. */
public record OtlpIntake(Intake intake, Refusals refusals) {
    /** Returns once Kafka has the logs. */
    Reply take(String organization, Export export, Memory memory) throws IOException {
        try {
            Submission submission = intake.submission(organization, parameter -> null, memory);
            long receivedAt = System.currentTimeMillis();
            return IntakeLogs.convert(
                    export,
                    intake.bodyLimit(organization),
                    memory,
                    bodies(submission, IntakeRecord.Kind.JSON, receivedAt),
                    bodies(submission, IntakeRecord.Kind.FAULTY, receivedAt));
        } catch (ApiException e) {
            throw new Refusal(e.status(), Failures.describe(e));
        }
    }

    private static IntakeLogs.Bodies bodies(Submission submission, IntakeRecord.Kind kind, long receivedAt) {
        return (body, length) ->
                submission.send(new RawLog(body, 0, length, RawLog.Shipper.UNKNOWN, receivedAt), kind, false);
    }
}
