package dev.millrace.runtime;

import dev.millrace.rules.event.RawLog;
import java.util.Iterator;

/** How a run of bytes divides into logs. */
@FunctionalInterface
public interface Framing {
    /** A log per line. Blank lines and a byte order mark are passed over. */
    Framing LINES = LineLogs::new;

    /** JSON values, each a log or an array of logs. Iterating throws {@link MalformedJsonException} on broken JSON. */
    Framing JSON = JsonLogs::new;

    /** Logs of any bytes, each after its length. {@link FramedLogs} has the form. */
    Framing FRAMES = FramedLogs::new;

    /** A message of unknown kind: a JSON array of logs, or else one log, whether text or a JSON object. */
    Framing MESSAGE = whole -> {
        if (JsonLogs.startsWith(whole, '[') && isJsonLogs(whole)) {
            return JSON.split(whole);
        }
        return LineLogs.withoutFinalLineEnd(whole).stream().iterator();
    };

    /** Whether these are JSON objects or arrays of logs, rather than text such as {@code [INFO] up} or {@code [12]}. */
    static boolean isJsonLogs(RawLog whole) {
        return JsonLogs.holdsOnlyLogs(whole);
    }

    /** The logs in {@code whole}, which share its buffer, shipper and receive time. They are found lazily. */
    Iterator<RawLog> split(RawLog whole);
}
