package dev.millrace.connectors.opensearch.rejects;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.opensearch.IndexDefinition;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.logs.Reject;
import dev.millrace.logs.RejectReason;
import dev.millrace.logs.store.DocumentScan;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.event.SendingOption;
import dev.millrace.runtime.Received;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A reject as it is stored in OpenSearch. */
public final class RejectDocument {
    /** These reasons come up once flows have run. They stand in for the record that some stored rejects lack. */
    private static final Set<RejectReason> AFTER_FLOWS =
            Set.of(RejectReason.TRUNCATED, RejectReason.UNUSABLE_STREAM, RejectReason.REFUSED_BY_OPENSEARCH);

    private RejectDocument() {}

    public static IndexDefinition newIndex() {
        return IndexDefinition.read(RejectDocument.class, "reject-mapping.json");
    }

    /** @param index the one that the log was meant for, under which the usage counts it */
    public static void write(Reject reject, String index, JsonGenerator out) throws IOException {
        RawLog log = reject.original().log();
        out.writeStartObject();
        out.writeStringField("id", reject.original().id());
        out.writeNumberField("received_at", log.receivedAt());
        out.writeStringField(DocumentScan.INDEX, index);
        out.writeStringField("reason", reject.reason().label());
        out.writeStringField("detail", reject.detail());
        out.writeNumberField("rules_version", reject.rulesVersion());
        out.writeStringField("source", log.shipper().source());
        out.writeStringField("service", log.shipper().service());
        out.writeStringField("host", log.shipper().host());
        out.writeFieldName("tags");
        JsonWriter.write(log.shipper().tags(), out);
        out.writeBooleanField("indexed", reject.indexed());
        out.writeFieldName("forwarded_to");
        JsonWriter.write(List.copyOf(reject.forwardedTo()), out);
        if (log.shipper().stamp() != 0) {
            out.writeNumberField("stamp", log.shipper().stamp());
        }
        if (!log.shipper().options().isEmpty()) {
            out.writeStringField("options", SendingOption.join(log.shipper().options()));
        }
        out.writeNumberField("size", reject.size());
        out.writeFieldName("original");
        out.writeBinary(log.bytes(), log.offset(), log.length());
        out.writeEndObject();
    }

    static Reject read(JsonNode document) {
        byte[] bytes = Base64.getDecoder().decode(document.path("original").asText());
        RawLog.Shipper shipper = new RawLog.Shipper(
                        document.path("source").textValue(),
                        document.path("service").textValue(),
                        document.path("host").textValue(),
                        document.path("tags")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList())
                .stamped(document.path("stamp").asLong())
                .asking(SendingOption.split(document.path("options").textValue()));
        RawLog log = new RawLog(
                bytes, 0, bytes.length, shipper, document.path("received_at").asLong());
        RejectReason reason =
                RejectReason.ofLabel(document.path("reason").asText()).orElseThrow();
        Set<String> forwardedTo = document.path("forwarded_to")
                .valueStream()
                .map(JsonNode::asText)
                .collect(Collectors.toSet());
        return new Reject(
                new Received(document.path("id").asText(), log),
                document.path("size").asInt(),
                reason,
                document.path("detail").asText(),
                document.path("rules_version").asLong(),
                document.path("indexed").asBoolean(reason == RejectReason.TRUNCATED),
                !document.has("forwarded_to") && AFTER_FLOWS.contains(reason)
                        ? Set.of(Reject.EVERY_DESTINATION)
                        : forwardedTo);
    }
}
