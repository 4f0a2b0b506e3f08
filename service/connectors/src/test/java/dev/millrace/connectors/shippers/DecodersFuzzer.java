package dev.millrace.connectors.shippers;

import static dev.millrace.connectors.shippers.Decoding.head;

import dev.millrace.connectors.http.RequestHead;
import dev.millrace.connectors.sockets.Received;
import dev.millrace.connectors.sockets.SocketSettings.Protocol;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A Jazzer target. An input's first byte picks a decoder, and the rest is what a shipper sends to it. */
public final class DecodersFuzzer {
    private static final UnaryOperator<byte[]> AS_IT_IS = UnaryOperator.identity();

    static final List<Consumer<byte[]>> DECODERS = List.of(
            http(new ElasticsearchBulk("", "8.0.0"), head("POST /_bulk"), AS_IT_IS),
            http(new LokiPush(), head("POST /loki/api/v1/push", "Content-Type", "application/json"), AS_IT_IS),
            http(new LokiPush(), head("POST /loki/api/v1/push"), Wire::snappy),
            http(new LokiPush(), head("POST /loki/api/v1/push"), AS_IT_IS),
            http(new SplunkCollector(), head("POST /services/collector"), AS_IT_IS),
            http(new SplunkCollector(), head("POST /services/collector/raw"), AS_IT_IS),
            http(new Firehose(), head("POST /firehose"), AS_IT_IS),
            http(new Firehose(), head("POST /firehose"), Wire::firehose),
            http(new HerokuDrain(true), head("POST /"), AS_IT_IS),
            socket(Protocol.SYSLOG, "ann"),
            socket(Protocol.SYSLOG, null),
            socket(Protocol.LINES, "ann"),
            socket(Protocol.BEATS, "ann"));

    private DecodersFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length > 0) {
            DECODERS.get(Byte.toUnsignedInt(input[0]) % DECODERS.size())
                    .accept(Arrays.copyOfRange(input, 1, input.length));
        }
    }

    private static Consumer<byte[]> http(HttpProtocol protocol, RequestHead head, UnaryOperator<byte[]> wrap) {
        return body -> {
            Decoding decoded = Decoding.of(protocol, head, wrap.apply(body));
            int status = decoded.reply().status();
            require(status < 500, "bad input is the sender's fault");
            require(status < 300 || decoded.logs().isEmpty(), "nothing of a small request that is refused is kept");
        };
    }

    private static Consumer<byte[]> socket(Protocol protocol, String owner) {
        return bytes -> {
            Random sizes = new Random(bytes.length);
            Received whole = Received.of(protocol, owner, bytes, () -> Math.max(1, bytes.length));
            Received inPieces = Received.of(protocol, owner, bytes, () -> 1 + sizes.nextInt(9));
            require(whole.equals(inPieces), "it does not matter where reads end: " + whole + " " + inPieces);
        };
    }

    private static void require(boolean holds, String property) {
        if (!holds) {
            throw new AssertionError(property);
        }
    }
}
