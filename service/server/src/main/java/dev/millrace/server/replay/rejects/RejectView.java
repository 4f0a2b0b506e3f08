package dev.millrace.server.replay.rejects;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Utf8;
import dev.millrace.dates.IsoDates;
import dev.millrace.logs.Reject;
import dev.millrace.logs.RejectReason;
import dev.millrace.rules.event.RawLog;
import java.util.Arrays;
import java.util.Base64;

/** A reject as the API shows it. */
final class RejectView {
    private RejectView() {}

    /** For a caller who may not see what masking hides. Raw bytes can spell a secret in ways that no rule would find. */
    static ObjectNode withheld(Reject reject) {
        RawLog nothing = new RawLog(
                new byte[0],
                0,
                0,
                RawLog.Shipper.UNKNOWN,
                reject.original().log().receivedAt());
        boolean mayQuoteTheLog = reject.reason() == RejectReason.PROCESSING_FAILED
                || reject.reason() == RejectReason.REFUSED_BY_OPENSEARCH;
        return of(reject, nothing, mayQuoteTheLog ? "" : reject.detail(), true);
    }

    static ObjectNode of(Reject reject) {
        return of(reject, reject.original().log(), reject.detail(), false);
    }

    private static ObjectNode of(Reject reject, RawLog log, String detail, boolean withheld) {
        boolean isText = Utf8.isWellFormed(log.bytes(), log.offset(), log.length());
        byte[] bytes = Arrays.copyOfRange(log.bytes(), log.offset(), log.offset() + log.length());
        ObjectNode view = JsonNodeFactory.instance
                .objectNode()
                .put("id", reject.original().id())
                .put("type", "reject");
        view.putObject("attributes")
                .put("reason", reject.reason().label())
                .put("detail", detail)
                .put("received_at", IsoDates.format(log.receivedAt()))
                // Whether an index has a shortened form of the log, or some of a flow's copies.
                .put("indexed", reject.indexed())
                .put("rules_version", reject.rulesVersion())
                .put("source", log.shipper().source())
                .put("service", log.shipper().service())
                .put("host", log.shipper().host())
                .putPOJO("tags", log.shipper().tags())
                .put("size", reject.size())
                .put("withheld", withheld)
                .put("original", new String(bytes, UTF_8))
                .put("original_base64", isText ? null : Base64.getEncoder().encodeToString(bytes))
                .removeNulls();
        return view;
    }
}
