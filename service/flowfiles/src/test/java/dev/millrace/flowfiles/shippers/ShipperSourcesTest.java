package dev.millrace.flowfiles.shippers;

import static dev.millrace.connectors.shippers.Wire.json;
import static dev.millrace.runtime.Patiently.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.millrace.connectors.http.BindAddress;
import dev.millrace.connectors.shippers.Wire;
import dev.millrace.flowfiles.FlowSet;
import dev.millrace.flowfiles.TestFlows;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class ShipperSourcesTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    Path data;

    private TestFlows flows;

    @BeforeEach
    void listenOnLoopback() {
        flows = new TestFlows(data);
        flows.services.add(BindAddress.LOOPBACK);
    }

    @AfterEach
    void stop() throws InterruptedException {
        flows.sinksAreDown.set(false);
        flows.close();
    }

    private int start(String source, String options) throws Exception {
        FlowSet running = flows.start("main: {source: {" + source + ": {port: 0, " + options + "}}, sink: [kept: ]}");
        Object started = running.status().get(0).plugins().get(0).instance();
        return started instanceof SocketSource socket ? socket.port() : ((ShipperSource) started).port();
    }

    private List<String> kept() {
        return List.copyOf(flows.kept("")).stream()
                .map(json -> json.replace('"', '\''))
                .toList();
    }

    private static int post(int port, String path, String type, String body, String token) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .headers("Content-Type", type, "Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofByteArray(json(body.replace("\\n", "\n"))))
                .build();
        return HTTP.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            elasticsearch_bulk | /web/_bulk          | application/json      | {'index':{}}\\n{'a.b':null}                                 | {'a.b':null,'ddtags':'elasticsearch_index:web'}
            loki               | /loki/api/v1/push   | application/json      | {'streams':[{'stream':{'host':'h'},'values':[['7','a']]}]} | {'message':'a','timestamp':7,'host':'h'}
            splunk_hec         | /services/collector | text/plain            | {'event':'a','source':'shop'}                              | {'message':'a','service':'shop','ddtags':'splunk_source:shop'}
            firehose           | /firehose           | application/json      | {'records':[{'data':'YQ=='}]}                              | {'message':'a'}
            heroku             | /                   | application/logplex-1 | 25 <1>1 - host app web.1 - a                               | {'message':'<1>1 - web.1 app web.1 - - a','ddsource':'heroku'}
            """)
    void anHttpSourceAnswersOnceItsEventsAreKept(String source, String path, String type, String body, String event)
            throws Exception {
        int port = start(source, "token: secret");

        assertThat(post(port, path, type, body, "wrong")).isEqualTo(403);
        assertThat(post(port, path, type, body, "secret")).isBetween(200, 204);
        assertThat(kept()).containsExactly(event);
    }

    @ParameterizedTest
    @CsvSource({"syslog, true", "syslog, false", "tcp, true", "udp, false"})
    void aSocketSourceTakesTextAndJson(String source, boolean overTcp) throws Exception {
        int port = start(source, "");

        for (byte[] message : new byte[][] {json("<13>up\n"), json("{'host':'h'}\n")}) {
            if (overTcp) {
                try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                    socket.getOutputStream().write(message);
                }
            } else {
                try (DatagramSocket socket = new DatagramSocket()) {
                    socket.send(new DatagramPacket(message, message.length, InetAddress.getLoopbackAddress(), port));
                }
            }
        }

        await().untilAsserted(() -> assertThat(kept())
                .containsExactlyInAnyOrder("{'message':'<13>up','host':'127.0.0.1'}", "{'host':'h'}"));
    }

    @Test
    void beatsAreAcknowledgedOnlyOnceTheSinksHaveTheEvents() throws Exception {
        flows.sinksAreDown.set(true);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), start("beats", ""))) {
            socket.getOutputStream().write(Bytes.concat(Wire.beatsFrame('W', 1), Wire.beatsEvents("{'host':{}}")));

            assertThat(socket.getInputStream().readNBytes(6)).isEqualTo(Wire.beatsFrame('A', 0));
            flows.sinksAreDown.set(false);
            await().until(() -> socket.getInputStream().readNBytes(6)[5] == 1);

            assertThat(kept()).containsExactly("{'host':{}}");
        }
    }
}
