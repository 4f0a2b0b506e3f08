package dev.millrace.rules.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.RawLog;
import java.time.DateTimeException;
import java.time.OffsetDateTime;

/** Reads sample logs, as simulate requests and pipeline tests write them. */
public final class Samples {
    private Samples() {}

    /** The {@code line} of a sample, which may also be written as the JSON object that it holds. */
    public static RawLog read(Definition sample, RawLog.Shipper defaults, long receivedAt) {
        if (!sample.has("line")) {
            sample.problem("line", "is required");
        }
        byte[] line = sample.read("line", json -> json.isContainerNode() ? json.toString() : json.asText(), "")
                .getBytes(UTF_8);
        return new RawLog(line, 0, line.length, shipper(sample, defaults), receivedAt);
    }

    public static RawLog.Shipper shipper(Definition given, RawLog.Shipper defaults) {
        return new RawLog.Shipper(
                given.has("source") ? given.text("source") : defaults.source(),
                given.has("service") ? given.text("service") : defaults.service(),
                given.has("host") ? given.text("host") : defaults.host(),
                given.texts("tags", defaults.tags()));
    }

    /** The receive time under {@code now}, in epoch milliseconds. */
    public static long now(Definition given, long fallback) {
        try {
            return given.has("now")
                    ? OffsetDateTime.parse(given.text("now")).toInstant().toEpochMilli()
                    : fallback;
        } catch (DateTimeException | ArithmeticException e) {
            given.problem("now", "must be a date such as 2027-01-02T10:05:04Z");
            return fallback;
        }
    }
}
