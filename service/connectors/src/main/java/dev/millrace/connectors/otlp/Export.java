package dev.millrace.connectors.otlp;

import com.google.protobuf.Message;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import java.nio.ByteBuffer;

/** One OTLP request, parsed. */
public record Export(Signal signal, Encoding encoding, Message request) {
    /** @throws Refusal if the bytes are no such request */
    public static Export read(Signal signal, Encoding encoding, ByteBuffer message) throws Refusal {
        return new Export(signal, encoding, encoding.parse(signal, message));
    }

    /** @param rejected how many of its items are not taken, and never will be */
    public Reply success(long rejected, String why) {
        return encoding.reply(Reply.OK.status(), signal.response(rejected, why));
    }
}
