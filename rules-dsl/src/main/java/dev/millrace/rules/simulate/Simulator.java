package dev.millrace.rules.simulate;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.EventWriter;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.file.PipelineFile;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.limits.Verdict;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.Preprocessing;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.rules.pipeline.RuleSet;
import dev.millrace.rules.pipeline.TimeZones;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.trace.Tracer;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * Answers simulate requests on the production engine, leaving no mark on the statistics of the active rules.
 *
 * @param active gives the limits, and whatever a request leaves out
 */
public record Simulator(RuleSet active, Resources resources) {

    /** A request that has been checked and compiled, so that nothing but the output can fail any more. */
    public record Simulation(RuleSet rules, List<RawLog> logs, boolean traced) {
        public void writeReply(JsonGenerator out) throws IOException {
            EventLimits limits = new EventLimits(rules.limits());
            Context untraced = Context.uncounted();
            out.writeStartObject();
            out.writeArrayFieldStart("logs");
            for (RawLog log : logs) {
                writeLog(log, traced ? Context.tracing(new Tracer()) : untraced, limits, out);
            }
            out.writeEndArray();
            out.writeEndObject();
        }

        private void writeLog(RawLog log, Context context, EventLimits limits, JsonGenerator out) throws IOException {
            Event event = rules.process(log, context);
            Verdict verdict = rules.limits().equals(Limits.NONE) ? Verdict.FITS : limits.apply(event, log.length());
            out.writeStartObject();
            EventWriter.writeFields(event, out);
            if (verdict.isRejected()) {
                out.writeObjectFieldStart("rejected");
                out.writeStringField("reason", verdict.name().toLowerCase(Locale.ROOT));
                out.writeStringField("detail", limits.describe(verdict, event));
                out.writeEndObject();
            }
            Tracer tracer = context.tracer();
            if (tracer != null) {
                out.writeFieldName("trace");
                JsonWriter.write(tracer.result(), out);
            }
            out.writeEndObject();
        }
    }

    /** @throws InvalidDefinitionException with every fault of the request */
    public Simulation prepare(JsonNode request) {
        Definition given = Definition.of(request);
        long now = Samples.now(given, System.currentTimeMillis());
        List<RawLog> logs = given.objects("logs").stream()
                .map(sample -> Samples.read(sample, RawLog.Shipper.UNKNOWN, now))
                .toList();
        List<Pipeline> pipelines = given.read("pipelines", this::compile, active.pipelines());
        Preprocessing preprocessing =
                given.read("preprocessing", active.preprocessing()::overriddenBy, active.preprocessing());
        TimeZones timeZones = given.read("time_zones", TimeZones::read, active.timeZones());
        boolean traced = given.flag("trace", false);
        given.finish();
        return new Simulation(new RuleSet(preprocessing, timeZones, pipelines, active.limits()), logs, traced);
    }

    private List<Pipeline> compile(JsonNode definitions) {
        if (!definitions.isArray()) {
            throw new InvalidDefinitionException("", "must be a list");
        }
        active.limits().checkPipelineCount((int) definitions
                .valueStream()
                .filter(definition -> !definition.path("is_read_only").asBoolean())
                .count());
        return PipelineFile.of("", definitions).compile(active.limits(), resources);
    }
}
