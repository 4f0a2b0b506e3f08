package dev.millrace.connectors.sockets;

import static dev.millrace.connectors.shippers.Wire.counted;
import static dev.millrace.connectors.sockets.RecordingTarget.ANNS_KEY;
import static dev.millrace.connectors.sockets.RecordingTarget.BOBS_KEY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.connectors.sockets.SocketSettings.Protocol;
import org.junit.jupiter.api.Test;

class LineConnectionTest {
    private static Received syslog(String owner, String text) {
        return Received.of(Protocol.SYSLOG, owner, text.getBytes(UTF_8));
    }

    @Test
    void syslogMayCountOrEndItsMessagesInTurn() {
        Received received = syslog(
                "ann", "<13>one\r\n" + counted("<13>twö\n\tmore\n") + "\n404 not found\n<13>python\0" + "7\n<13>last");

        assertThat(received.logs())
                .containsExactly(
                        "ann: <13>one",
                        "ann: <13>twö\n\tmore",
                        "ann: 404 not found",
                        "ann: <13>python",
                        "ann: 7",
                        "ann: <13>last");
        assertThat(received.dropped()).isEmpty();
    }

    @Test
    void plainLinesAreNeverCounted() {
        String traceId = "c".repeat(32);

        assertThat(Received.of(Protocol.LINES, "ann", ("3 <b>\n" + traceId + " up\n").getBytes(UTF_8))
                        .logs())
                .containsExactly("ann: 3 <b>", "ann: " + traceId + " up");
    }

    @Test
    void aKeyBindsTheConnectionAndIsNotStored() {
        Received received = syslog(
                null,
                ANNS_KEY + " <13>one\n" + counted(ANNS_KEY + " two") + BOBS_KEY + " three\n" + ANNS_KEY + " four\n");

        assertThat(received.logs()).containsExactly("ann: <13>one", "ann: two");
        assertThat(received.dropped()).containsExactly("wrong_key");
    }

    @Test
    void aListenerThatNeedsKeysTakesNothingWithout() {
        assertThat(syslog(null, ANNS_KEY + " one\ntwo\n").logs()).containsExactly("ann: one");
        assertThat(syslog(null, "\r".repeat(40) + "\n").dropped()).containsExactly("wrong_key");
        assertThat(syslog(null, "c".repeat(32) + " <13>one\n").logs()).isEmpty();
    }

    @Test
    void aBoundListenerStoresNoKeyAndTakesNoOtherOrganizationsLogs() {
        Received received =
                syslog("ann", ANNS_KEY + " one\n" + "d".repeat(32) + " <13>two\n" + BOBS_KEY + " three\nfour\n");

        assertThat(received.logs()).containsExactly("ann: one", "ann: <13>two");
        assertThat(received.dropped()).containsExactly("wrong_key");
    }

    @Test
    void theStartOfAMessageThatIsTooLongIsARejectAndTheNextIsRead() {
        String tooLong = "<13>" + "x".repeat(LineConnection.LONGEST_MESSAGE);

        Received received = syslog("ann", tooLong + "\n" + counted(tooLong) + "<13>next\n");

        assertThat(received.logs()).hasSize(3).endsWith("ann: <13>next");
        assertThat(received.logs().subList(0, 2)).allMatch(log -> log.startsWith("ann: REJECT of 1048576 bytes"));
        assertThat(received.dropped()).containsExactly("too_large");
    }

    @Test
    void whatCannotBeSyslogEndsTheConnection() {
        assertThat(syslog("ann", "<13>a\n9999999999 <13>b\n<13>c\n").logs()).containsExactly("ann: <13>a");
        assertThat(syslog("ann", "\u0016\u0003\u0001 hello\n").dropped()).containsExactly("malformed");
        assertThat(syslog("ann", "POST /_bulk HTTP/1.1\r\nAuthorization: Bearer a\r\n")
                        .logs())
                .isEmpty();
        assertThat(syslog("ann", "2W\0\0\0\1").logs()).isEmpty();
        assertThat(syslog("ann", "x".repeat(17 << 20) + "\nmore\n").logs()).hasSize(1);
    }

    @Test
    void aCountedMessageThatIsCutOffIsNotPassedOffAsWhole() {
        Received received = syslog("ann", counted("<13>a") + "20 <13>b");

        assertThat(received.logs()).containsExactly("ann: <13>a");
        assertThat(received.dropped()).containsExactly("cut_off");
    }
}
