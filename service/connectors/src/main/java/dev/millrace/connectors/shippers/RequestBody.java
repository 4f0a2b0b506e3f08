package dev.millrace.connectors.shippers;

import dev.millrace.connectors.http.BodyReader;
import dev.millrace.connectors.http.Memory;
import dev.millrace.rules.event.RawLog;

/**
 * A whole body, without its {@code Content-Encoding}.
 *
 * @param limit of what a decoder may inflate it to
 * @param memory where a decoder reserves whatever else grows with the body
 */
@SuppressWarnings("ArrayRecordComponent") // Read once and never compared.
public record RequestBody(byte[] bytes, BodyReader.Limit limit, Memory memory) {
    /** As something that a {@link dev.millrace.runtime.Framing} can split. */
    RawLog whole() {
        return new RawLog(bytes, 0, bytes.length, RawLog.Shipper.UNKNOWN, 0);
    }
}
