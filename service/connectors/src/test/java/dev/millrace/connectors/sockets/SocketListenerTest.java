package dev.millrace.connectors.sockets;

import static dev.millrace.runtime.Patiently.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.primitives.Bytes;
import dev.millrace.connectors.http.BindAddress;
import dev.millrace.connectors.http.RequestMemory;
import dev.millrace.connectors.http.TestIdentity;
import dev.millrace.connectors.http.Tls;
import dev.millrace.connectors.shippers.Wire;
import dev.millrace.connectors.sockets.DroppedLogs.Reason;
import dev.millrace.connectors.sockets.SocketSettings.Protocol;
import dev.millrace.connectors.sockets.SocketSettings.Transport;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import nl.altindag.ssl.SSLFactory;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SocketListenerTest {
    private static final int MEMORY = 6 << 20;

    private final RequestMemory memory = new RequestMemory(MEMORY);
    private RecordingTarget target = new RecordingTarget("ann");
    private SocketListener listener;

    @AfterEach
    void allMemoryComesBack() throws IOException {
        target.refusing = 0;
        listener.close();
        assertThat(memory.new Claim(null).tryReserve(MEMORY)).isTrue();
    }

    private void listen(Protocol protocol, int connections) throws IOException {
        SocketSettings settings = new SocketSettings(
                protocol,
                SocketSettings.usualTransports(protocol, target.owner() == null),
                BindAddress.LOOPBACK,
                0,
                null,
                null,
                connections);
        listener = new SocketListener("test", settings, target, memory);
        listener.start();
    }

    private Socket send(String text) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), listener.port());
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    @Test
    void aSenderIsSlowedWhileLogsAreRefusedAndLosesNone() throws Exception {
        listen(Protocol.SYSLOG, 10);
        target.refusing = 503;
        String padding = "x".repeat(1000);
        String lines = IntStream.range(0, 40_000)
                .mapToObj(number -> "<13>" + number + padding + "\n")
                .collect(Collectors.joining());

        CompletableFuture<Void> sent =
                CompletableFuture.runAsync(() -> Uncheck.run(() -> send(lines).close()));
        await().until(() -> target.refusals.get() > 3);
        assertThat(sent).isNotDone();
        target.refusing = 0;

        await().until(() -> listener.keptLogs() == 40_000);
        assertThat(target.logs().stream()
                        .map(log -> log.substring("ann: ".length()) + "\n")
                        .collect(Collectors.joining())
                        .equals(lines))
                .isTrue();
    }

    @Test
    void beatsGetSignsOfLifeAndTheirAcknowledgementOnlyOnceTheLogsAreKept() throws Exception {
        listen(Protocol.BEATS, 10);
        target.refusing = 429;
        try (Socket socket = send("")) {
            socket.getOutputStream().write(Bytes.concat(Wire.beatsFrame('W', 2), Wire.beatsEvents("{}", "{'a':1}")));
            DataInputStream in = new DataInputStream(socket.getInputStream());

            assertThat(in.readNBytes(6)).isEqualTo(Wire.beatsFrame('A', 0));
            target.refusing = 0;
            await().until(() -> in.readNBytes(6)[5] == 2);

            assertThat(target.logs()).hasSize(2);
        }
    }

    @Test
    void whatASenderWritesUntilItNoticesTheStopIsKept() throws Exception {
        listen(Protocol.SYSLOG, 10);
        try (Socket socket = send("<13>before\n")) {
            await().until(() -> listener.keptLogs() == 1);
            socket.getOutputStream().write("<13>last".getBytes(UTF_8));
            CompletableFuture<Void> closed = CompletableFuture.runAsync(listener::close);

            assertThat(socket.getInputStream().read()).isEqualTo(-1);
            socket.shutdownOutput();
            closed.join();
        }
        assertThat(target.logs()).containsExactly("ann: <13>before", "ann: <13>last");
    }

    @Test
    void datagramsThatFindNoRoomAreCounted() throws Exception {
        listen(Protocol.SYSLOG, 10);
        target.refusing = 503;
        byte[] message = ("<13>" + "x".repeat(50_000) + "\n").getBytes(UTF_8);
        try (DatagramSocket socket = new DatagramSocket()) {
            for (int i = 0; i < 300; i++) {
                socket.send(
                        new DatagramPacket(message, message.length, InetAddress.getLoopbackAddress(), listener.port()));
            }
        }
        await().until(() -> dropped() > 0);
        target.refusing = 0;

        await().untilAsserted(() -> assertThat(listener.keptLogs() + dropped()).isEqualTo(300));
        assertThat(target.logs()).hasSize((int) listener.keptLogs());
    }

    private long dropped() {
        return listener.drops().count(Reason.OVERLOADED) + listener.drops().count(Reason.SOCKET_FULL);
    }

    @Test
    void unfinishedMessagesDoNotKeepTheMemoryFromOthers() throws Exception {
        listen(Protocol.SYSLOG, 100);
        Socket[] slow = new Socket[12];
        for (int i = 0; i < slow.length; i++) {
            slow[i] = send("1000000 <13>" + "x".repeat(500_000));
        }
        await().until(() -> listener.drops().count(Reason.TOO_SLOW) > 0);

        send("<13>quick\n").close();

        await().untilAsserted(() -> assertThat(target.logs()).containsExactly("ann: <13>quick"));
        for (Socket socket : slow) {
            socket.close();
        }
    }

    @Test
    void pastTheLimitAConnectionThatSentNothingMakesRoom() throws Exception {
        listen(Protocol.LINES, 2);
        try (Socket busy = send("one\n");
                Socket silent = send("")) {
            await().until(() -> listener.keptLogs() == 1 && listener.connections() == 2);

            send("two\n").close();

            assertThatIOException().isThrownBy(silent.getInputStream()::read);
            busy.getOutputStream().write("three\n".getBytes(UTF_8));
            await().until(() -> listener.keptLogs() == 3);
        }
    }

    @Test
    void oneOwnerCannotTakeAllConnections() throws Exception {
        target = new RecordingTarget(null);
        listen(Protocol.SYSLOG, 3);
        target.refusing = 429;
        String message = RecordingTarget.BOBS_KEY + " b\n";
        try (Socket first = send(message);
                Socket second = send(message);
                Socket third = send(message)) {
            await().until(() -> listener.drops().count(Reason.REFUSED) == 1 && listener.connections() == 2);

            send(RecordingTarget.ANNS_KEY + " a\n").close();
            target.refusing = 0;

            await().untilAsserted(() -> assertThat(target.logs()).contains("ann: a"));
        }
    }

    @Test
    void withAClientAuthorityOnlyItsCertificatesGetIn(@TempDir Path folder) throws Exception {
        TestIdentity known = TestIdentity.create("RSA");
        Path certificate = TestIdentity.pem(folder.resolve("certificate.pem"), known.certificate());
        Tls tls = Tls.ofPem(certificate, TestIdentity.pem(folder.resolve("key.pem"), known.key()), null);
        listener = new SocketListener(
                "test",
                new SocketSettings(
                        Protocol.LINES, Set.of(Transport.TCP), BindAddress.LOOPBACK, 0, tls, certificate, 10),
                target,
                memory);
        listener.start();

        for (TestIdentity client : List.of(TestIdentity.create("RSA"), known)) {
            SSLContext context = SSLFactory.builder()
                    .withIdentityMaterial(client.key(), null, client.certificate())
                    .withTrustMaterial(known.certificate())
                    .build()
                    .getSslContext();
            try (Socket socket = context.getSocketFactory().createSocket("127.0.0.1", listener.port())) {
                socket.getOutputStream().write((client == known ? "known\n" : "stranger\n").getBytes(UTF_8));
                socket.shutdownOutput();
                socket.getInputStream().readAllBytes();
            } catch (IOException refused) {
                assertThat(client).isNotSameAs(known);
            }
        }

        await().untilAsserted(() -> assertThat(target.logs()).containsExactly("ann: known"));
    }

    @Test
    void aConnectionEndsWithItsKey() throws Exception {
        target = new RecordingTarget(null);
        listen(Protocol.SYSLOG, 10);
        try (Socket socket = send(RecordingTarget.BOBS_KEY + " one\n")) {
            await().until(() -> listener.keptLogs() == 1);
            target.keys.clear();

            socket.getOutputStream().write((RecordingTarget.BOBS_KEY + " two\n").getBytes(UTF_8));

            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
        assertThat(target.logs()).containsExactly("bob: one");
    }
}
