package dev.millrace.flowfiles.shippers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.http.Memory;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.shippers.ParsedJson;
import dev.millrace.flowfiles.codec.Decoded;
import dev.millrace.flowfiles.codec.InputCodec;
import dev.millrace.flowfiles.codec.JsonSlice;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Bytes;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.plugin.DeadLetters;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Turns what a shipper's decoder gives into a flow's events, in the form that Datadog's intake takes. */
final class ShippedEvents {
    private ShippedEvents() {}

    static Decoded read(Iterator<RawLog> logs, long now, Memory memory) throws Refusal {
        Decoded decoded = new Decoded(new ArrayList<>(), new ArrayList<>());
        while (logs.hasNext()) {
            RawLog log = logs.next();
            memory.reserve(Inlet.LEAST_ITEM_BYTES + ParsedJson.bytesOf(log));
            RawLog.Shipper shipper = log.shipper();
            String fault = shipper.fault();
            Tree document = fault == null ? objectOrText(log) : text(log);
            label(document, "ddsource", shipper.source());
            label(document, "service", shipper.service());
            label(document, "host", shipper.host());
            label(document, "ddtags", shipper.tags().isEmpty() ? null : String.join(",", shipper.tags()));
            if (fault == null) {
                decoded.events().add(new Event(now, document));
            } else {
                decoded.malformed().add(new DeadLetters.Letter(document, fault));
            }
        }
        return decoded;
    }

    private static Tree objectOrText(RawLog log) {
        int end = log.offset() + log.length();
        int first = Bytes.afterBlanks(log.bytes(), log.offset(), end);
        try {
            return first < end
                            && log.bytes()[first] == '{'
                            && JsonSlice.parse(log.bytes(), first, end, UTF_8) instanceof Tree object
                    ? object
                    : text(log);
        } catch (IOException notJson) {
            return text(log);
        }
    }

    private static Tree text(RawLog log) {
        return new Tree().put(InputCodec.MESSAGE, new String(log.bytes(), log.offset(), log.length(), UTF_8));
    }

    private static void label(Tree document, String name, @Nullable String value) {
        if (value != null) {
            document.putIfAbsent(name, value);
        }
    }
}
