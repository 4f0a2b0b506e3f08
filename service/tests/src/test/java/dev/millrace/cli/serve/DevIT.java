package dev.millrace.cli.serve;

import static dev.millrace.server.testing.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.datadog.api.client.v1.api.LogsPipelinesApi;
import com.datadog.api.client.v1.model.LogsDateRemapper;
import com.datadog.api.client.v1.model.LogsDateRemapperType;
import com.datadog.api.client.v1.model.LogsFilter;
import com.datadog.api.client.v1.model.LogsGrokParser;
import com.datadog.api.client.v1.model.LogsGrokParserRules;
import com.datadog.api.client.v1.model.LogsGrokParserType;
import com.datadog.api.client.v1.model.LogsPipeline;
import com.datadog.api.client.v1.model.LogsProcessor;
import com.datadog.api.client.v2.api.LogsApi;
import com.datadog.api.client.v2.model.ContentEncoding;
import com.datadog.api.client.v2.model.HTTPLogItem;
import com.google.common.collect.Lists;
import dev.millrace.embedded.Ports;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Launcher;
import dev.millrace.server.testing.TemporaryFolders;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The whole product as a new user meets it: the launcher, its own Kafka and OpenSearch, and Datadog's client. */
class DevIT {
    private static final int LINES = 2000;
    private static final String RULE = """
            access %{ip:network.client.ip} - - \\[%{date("dd/MMM/yyyy:HH:mm:ss Z"):date}\\] \
            "GET /item/%{integer:item} HTTP/1.1" %{integer:http.status_code}""";

    private final Path data = TemporaryFolders.create("dev");
    private final int port = Ports.pickPair();
    private final int kafkaPort = Ports.pickPair();
    private final int syslogPort = Ports.pickPair();
    private final Launcher launcher = new Launcher(Map.of(
            "MILLRACE_DATA",
            data.toString(),
            "MILLRACE_PORT",
            Integer.toString(port),
            "MILLRACE_SYSLOG_PORT",
            Integer.toString(syslogPort),
            "MILLRACE_KAFKA",
            "127.0.0.1:" + kafkaPort,
            "MILLRACE_OPENSEARCH",
            "http://127.0.0.1:" + Ports.pickPair()));
    private Process dev;

    @AfterEach
    void stop() {
        if (dev != null) {
            dev.destroyForcibly();
        }
    }

    @Test
    void parsesLogsFromHttpAndKafkaOnceEachAndKeepsThemOverARestart() throws Exception {
        Api api = start();
        new LogsPipelinesApi(api.datadogClient()).createLogsPipeline(pipeline());
        List<String> lines = accessLog();
        List<HTTPLogItem> items = lines.stream()
                .map(line -> new HTTPLogItem().message(line).service("by-http"))
                .toList();
        for (List<HTTPLogItem> request : Lists.partition(items, 1000)) {
            new LogsApi(api.datadogClient())
                    .submitLog(
                            request, new LogsApi.SubmitLogOptionalParameters().contentEncoding(ContentEncoding.GZIP));
        }
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", "127.0.0.1:" + kafkaPort),
                new StringSerializer(),
                new StringSerializer())) {
            lines.forEach(line -> producer.send(new ProducerRecord<>("logs", line)));
        }

        for (String way : List.of("service:by-http", "-service:by-http")) {
            assertThat(api.awaitLogs(way, LINES))
                    .map(log -> log.path("message").asText())
                    .containsExactlyInAnyOrderElementsOf(lines);
        }
        assertThat(api.search("@http.status_code:>=500 CIDR(@network.client.ip, 192.0.2.0/24)"))
                .hasSize(2 * LINES / 10);
        assertThat(api.search("-@item:*")).hasSize(2);

        List<ProcessHandle> children = dev.children().toList();
        dev.destroy();
        assertThat(dev.waitFor()).isZero();
        assertThat(children).hasSize(2).noneMatch(ProcessHandle::isAlive);

        start();
        assertThat(api.get("/api/v1/logs/config/pipelines").expect(200)).hasSize(1);
        try (Socket syslog = new Socket(InetAddress.getLoopbackAddress(), syslogPort)) {
            syslog.getOutputStream().write("<13>after the restart\n".getBytes(StandardCharsets.UTF_8));
        }
        api.awaitLogs("*", 2 * LINES + 1);

        List<ProcessHandle> orphans = dev.children().toList();
        dev.destroyForcibly();
        eventually(() -> assertThat(orphans).noneMatch(DevIT::isRunning));
    }

    @Test
    void aTakenPortIsNamed() throws Exception {
        try (ServerSocket taken = new ServerSocket(kafkaPort + 1, 1, InetAddress.getLoopbackAddress())) {
            Launcher.Result result = launcher.run("dev");
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains("Port " + taken.getLocalPort(), "MILLRACE_KAFKA");
        }
    }

    @Test
    void aMisspelledSettingIsNamedWithItsLikelySpelling() throws Exception {
        Path file = Files.writeString(data.resolve("config.yml"), "kafka:\n  partition: 3\n");
        Launcher.Result result = launcher.run("server", file);
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("kafka.partition", "partitions");
    }

    private Api start() throws IOException {
        Path output = Files.createTempFile(data, "dev", ".out");
        dev = launcher.command("dev")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        eventually(() -> assertThat(Files.readString(output))
                .contains("Millrace is ready at http://127.0.0.1:" + port, port + "/#/welcome?token="));
        Matcher keys = Pattern.compile("API_KEY=(\\w{32})\\s+export MILLRACE_APP_KEY=(\\w{40})")
                .matcher(Files.readString(output));
        assertThat(keys.find()).isTrue();
        return new Api(port, null, keys.group(1), keys.group(2));
    }

    /** An ended process whose new parent has not collected it still counts as alive, but has no command. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private static LogsPipeline pipeline() {
        LogsGrokParser grok =
                new LogsGrokParser(new LogsGrokParserRules(RULE), "message", LogsGrokParserType.GROK_PARSER);
        LogsDateRemapper date = new LogsDateRemapper(List.of("date"), LogsDateRemapperType.DATE_REMAPPER);
        return new LogsPipeline("Access")
                .isEnabled(true)
                .filter(new LogsFilter().query("*"))
                .processors(List.of(new LogsProcessor(grok.isEnabled(true)), new LogsProcessor(date.isEnabled(true))));
    }

    /** Every tenth line is an error, and the last is cut short. */
    private static List<String> accessLog() {
        String date = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH)
                .format(ZonedDateTime.now(ZoneOffset.ofHours(2)));
        return IntStream.range(0, LINES)
                .mapToObj(i -> "192.0.2.%d - - [%s] \"GET /item/%d HTTP/1.1\" %d"
                        .formatted(i % 250, date, i, i % 10 == 0 ? 503 : 200))
                .map(line -> line.contains("/" + (LINES - 1) + " ") ? line.substring(0, 50) : line)
                .toList();
    }
}
