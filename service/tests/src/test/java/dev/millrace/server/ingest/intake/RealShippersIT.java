package dev.millrace.server.ingest.intake;

import static dev.millrace.server.ingest.intake.RealShippers.recipe;
import static dev.millrace.server.testing.Api.eventually;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.millrace.embedded.Ports;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real shippers send to one service, which is restarted while they do. */
class RealShippersIT {
    /** It does not notice that its connection is ending, so it writes only before the stop and after it. */
    private static final String UNAWARE = "syslog-ng-tls";

    private static final List<String> DAEMONS = List.of("rsyslog", "rsyslog-tls", "rsyslog-bulk", "syslog-ng", UNAWARE);
    private static final List<String> CLIENTS =
            List.of("elasticsearch", "loki-json", "loki-protobuf", "splunk", "beats");
    private static final int EACH_CLIENT = 10;

    private final int syslog = Ports.pickPair();
    private final int secured = Ports.pickPair();
    private final int beats = Ports.pickPair();

    @TempDir
    Path folder;

    @Test
    void eachShippersLogsArriveWithTheirFieldsAndARestartLosesNone() throws Exception {
        try (RealShippers shippers = new RealShippers(folder);
                TestService service = service(shippers)) {
            Api api = service.operator();
            Path input = Files.writeString(folder.resolve("input.log"), "line 0\n");
            Path rareInput = Files.copy(input, folder.resolve("rare.log"));
            startDaemons(shippers, api, input, rareInput);
            List<Process> clients = new ArrayList<>();
            for (String name : CLIENTS) {
                clients.add(
                        shippers.client(name, name.equals("beats") ? beats : api.port(), api.apiKey(), EACH_CLIENT));
            }
            shippers.start(
                    "logger",
                    Map.of(),
                    "logger",
                    "-n",
                    "127.0.0.1",
                    "-P",
                    syslog,
                    "--udp",
                    "-t",
                    "logger",
                    "-p",
                    "user.err",
                    "by UDP");
            for (String name : DAEMONS) {
                awaitMessages(api, shippers, name, "service:" + name, Set.of("line 0"));
            }
            for (String name : CLIENTS) {
                awaitMessages(api, shippers, name, "\"" + name + " says\"", numbered(name + " says ", EACH_CLIENT / 2));
            }
            assertThat(api.awaitLogs("service:logger status:error source:syslog", 1)
                            .get(0)
                            .path("message")
                            .asText())
                    .isEqualTo("by UDP");

            int lines = restartWhileWriting(service, input, () -> {
                Uncheck.run(() -> Files.writeString(rareInput, "line 1\nline 2\n", APPEND));
                clients.forEach(client -> Uncheck.run(client.getOutputStream()::close));
            });

            for (String name : DAEMONS) {
                awaitMessages(
                        api,
                        shippers,
                        name,
                        "service:" + name + " host:web-1 status:warn",
                        numbered("line ", name.equals(UNAWARE) ? 3 : lines));
            }
            for (String name : CLIENTS) {
                String query = "\"" + name + " says\" service:shop host:web-1 status:warn";
                awaitMessages(api, shippers, name, query, numbered(name + " says ", EACH_CLIENT));
            }
            assertThat(api.search("kube_namespace:pay pod_name:shop-0")).isNotEmpty();
            assertThat(api.search(api.apiKey())).isEmpty();
        }
    }

    private TestService service(RealShippers shippers) throws Exception {
        Process openssl = shippers.start(
                "openssl",
                Map.of(),
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-subj",
                "/CN=127.0.0.1",
                "-keyout",
                folder.resolve("key.pem"),
                "-out",
                folder.resolve("certificate.pem"));
        assertThat(openssl.waitFor()).isZero();
        return new TestService(
                settings -> settings.set("listeners", Api.json("""
                [{"protocol": "syslog", "port": %d}, {"protocol": "beats", "port": %d},
                 {"protocol": "syslog", "port": %d, "requireKey": true,
                  "certificateFile": "%4$s/certificate.pem", "keyFile": "%4$s/key.pem"}]""".formatted(syslog, beats, secured, folder))));
    }

    /** Those with TLS put the key before each message, as Datadog's templates do. */
    private void startDaemons(RealShippers shippers, Api api, Path input, Path rareInput) throws Exception {
        Path certificate = folder.resolve("certificate.pem");
        shippers.rsyslog("rsyslog", input, recipe("rsyslog.conf", api, syslog));
        shippers.rsyslog("rsyslog-bulk", input, recipe("rsyslog-bulk.conf", api, syslog));
        shippers.rsyslog("rsyslog-tls", input, """
                template(name="keyed" type="string"
                  string="%s <%%pri%%>1 %%timestamp:::date-rfc3339%% %%hostname%% %%app-name%% - - - %%msg%%\\n")
                action(type="omfwd" target="127.0.0.1" port="%d" protocol="tcp" template="keyed"
                  StreamDriver="gtls" StreamDriverMode="1" StreamDriverAuthMode="x509/certvalid" StreamDriver.CAFile="%s"
                  action.resumeRetryCount="-1" action.resumeInterval="1" queue.type="LinkedList")
                """.formatted(api.apiKey(), secured, certificate));
        shippers.syslogNg("syslog-ng", input, recipe("syslog-ng.conf", api, syslog));
        shippers.syslogNg(UNAWARE, rareInput, """
                destination keyed {
                  network("127.0.0.1" port(%d) transport("tls") tls(ca-file("%s") peer-verify(required-untrusted))
                    time-reopen(1) template("%s <${PRI}>1 ${ISODATE} ${HOST} ${PROGRAM} - - - ${MSG}\\n"));
                };
                log { source(s_src); destination(keyed); flags(flow-control); };
                """.formatted(secured, certificate, api.apiKey()));
    }

    /** Returns how many lines the file then has. */
    private static int restartWhileWriting(TestService service, Path input, Runnable meanwhile) throws Exception {
        AtomicBoolean restarted = new AtomicBoolean();
        CompletableFuture<Integer> written = CompletableFuture.supplyAsync(() -> {
            int lines = 1;
            while (!restarted.get()) {
                String line = "line " + lines++ + "\n";
                Uncheck.run(() -> Files.writeString(input, line, APPEND));
                LockSupport.parkNanos(10_000_000);
            }
            return lines;
        });
        try {
            service.restart(meanwhile);
        } finally {
            restarted.set(true);
        }
        return written.join();
    }

    private static Set<String> numbered(String start, int count) {
        return IntStream.range(0, count).mapToObj(number -> start + number).collect(Collectors.toSet());
    }

    /** A shipper may send again what it was not sure of, so a message may be there twice. */
    private static void awaitMessages(Api api, RealShippers shippers, String name, String query, Set<String> expected) {
        eventually(() -> {
            Set<String> found = api.search(query).stream()
                    .map((JsonNode log) -> log.at("/attributes/message").asText())
                    .collect(Collectors.toSet());
            assertThat(Sets.symmetricDifference(found, expected))
                    .as("what is missing or unexpected from %s, which printed: %s", name, shippers.output(name))
                    .isEmpty();
        });
    }
}
