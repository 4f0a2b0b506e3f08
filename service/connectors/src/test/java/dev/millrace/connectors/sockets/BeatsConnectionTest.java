package dev.millrace.connectors.sockets;

import static dev.millrace.connectors.shippers.Wire.beatsCompressed;
import static dev.millrace.connectors.shippers.Wire.beatsEvents;
import static dev.millrace.connectors.shippers.Wire.beatsFrame;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.millrace.connectors.shippers.Wire;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BeatsConnectionTest {
    private static Received send(byte[]... frames) {
        return Received.of(SocketSettings.Protocol.BEATS, "ann", Bytes.concat(frames));
    }

    @Test
    void eachWindowIsAcknowledgedOnItsOwn() {
        Received received = send(
                beatsFrame('W', 2),
                beatsCompressed(beatsEvents("{'a':1}", "{'a':2}")),
                beatsFrame('W', 1),
                beatsEvents("{'a':3}"));

        assertThat(received.logs()).containsExactly("ann: {'a':1}", "ann: {'a':2}", "ann: {'a':3}");
        assertThat(received.acknowledgements()).containsExactly(2, 1);
    }

    @Test
    void nothingOfAFaultyWindowIsKeptOrAcknowledged() {
        Map<byte[], String> faults = Map.of(
                beatsEvents("{'b':1}"), "cut_off",
                beatsCompressed(beatsCompressed(beatsEvents("{'b':1}", "{'b':2}"))), "malformed",
                beatsFrame('C', 3, new byte[] {1, 2, 3}), "malformed",
                Wire.json("GET / HTTP/1.1\r\n"), "malformed",
                beatsFrame('J', 1, new byte[] {-1, -1, -1, -1}), "too_large",
                beatsFrame('C', -1), "too_large",
                beatsCompressed(new byte[65 << 20]), "too_large");

        faults.forEach((frames, reason) -> {
            Received received = send(beatsFrame('W', 1), beatsEvents("{'a':1}"), beatsFrame('W', 2), frames);

            assertThat(received.logs()).containsExactly("ann: {'a':1}");
            assertThat(received.acknowledgements()).containsExactly(1);
            assertThat(received.dropped()).containsExactly(reason);
        });
    }
}
