package dev.millrace.connectors.forwarding;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.outbound.AddressGuard;
import dev.millrace.connectors.outbound.GuardedHttp;
import dev.millrace.connectors.outbound.GuardedHttp.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Splunk's HTTP Event Collector. */
public final class SplunkTarget extends HttpTarget {
    // Invalid data format, event missing, event blank, bad indexed fields. Other codes blame the token or the server.
    private static final Set<Integer> FAULTS_OF_AN_EVENT = Set.of(6, 12, 13, 15);

    private final @Nullable String sourcetype;

    public SplunkTarget(AddressGuard guard, URI endpoint, String token, @Nullable String sourcetype) {
        super(
                new GuardedHttp(
                        guard,
                        below(endpoint, "/services/collector/event", ""),
                        Map.of("Authorization", "Splunk " + token)),
                "application/json");
        this.sourcetype = sourcetype;
    }

    @Override
    void write(List<ForwardedLog> logs, ByteArrayOutputStream body) throws IOException {
        try (JsonGenerator out = JSON.createGenerator(body)) {
            for (ForwardedLog log : logs) {
                out.writeStartObject();
                out.writeNumberField("time", BigDecimal.valueOf(log.timestamp().toEpochMilli(), 3));
                writeIfSet("host", log.field("host"), out);
                writeIfSet("source", log.field("source"), out);
                writeIfSet("sourcetype", sourcetype, out);
                out.writeFieldName("event");
                out.writeRawValue(new String(log.json(), UTF_8));
                out.writeEndObject();
            }
        }
    }

    @Override
    List<List<ForwardedLog>> settle(List<ForwardedLog> logs, Reply reply, Receipts receipts) throws IOException {
        JsonNode answer = jsonOf(reply);
        int code = answer.path("code").asInt(-1);
        if (reply.isSuccess() && code >= 0) {
            logs.forEach(receipts::delivered);
            return List.of();
        }
        if (reply.status() != BAD_REQUEST || !FAULTS_OF_AN_EVENT.contains(code)) {
            throw new IOException(describe(reply));
        }
        int invalid = answer.path("invalid-event-number").asInt(-1);
        if (invalid < 0 || invalid >= logs.size()) {
            return halveOrRefuse(logs, reply, receipts);
        }
        // The collector keeps the events before the invalid one, and drops those after it.
        logs.subList(0, invalid).forEach(receipts::delivered);
        receipts.refused(logs.get(invalid), describe(reply));
        return invalid + 1 == logs.size() ? List.of() : List.of(logs.subList(invalid + 1, logs.size()));
    }

    private static void writeIfSet(String name, @Nullable String value, JsonGenerator out) throws IOException {
        if (value != null && !value.isEmpty()) {
            out.writeStringField(name, value);
        }
    }
}
