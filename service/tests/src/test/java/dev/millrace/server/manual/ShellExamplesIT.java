package dev.millrace.server.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.embedded.Ports;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Launcher;
import dev.millrace.server.testing.TestArchive;
import dev.millrace.server.testing.TestService;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's commands as they are written, against a real service. */
class ShellExamplesIT {
    /** They build, install or never end. Other tests run the commands among them. */
    private static final Pattern NOT_RUN =
            Pattern.compile("\\b(mvn|sudo|docker|benchmarks/|tail |millrace (dev|server|recover)|bashrc)");

    private static final String PRELUDE =
            "set -eo pipefail; curl() { command curl --silent --show-error --fail-with-body \"$@\"; }\n";

    @TempDir
    static Path folder;

    private static Api api;
    private static String archive;

    @BeforeAll
    static void writeWhatTheExamplesName() throws IOException {
        api = TestService.shared().newOrganization();
        archive = TestArchive.toRead(api).id();
        api.send(
                "PUT",
                "/api/v2/logs/config/reference-tables/teams",
                "service,team\nshop,web\n".getBytes(UTF_8),
                "Content-Type",
                "text/csv");
        Files.createSymbolicLink(folder.resolve("millrace"), Manual.HOME.resolve("millrace"));
        write(
                "192.0.2.7 - - [02/Jan/2027:10:05:03 +0000] \"GET /cart HTTP/1.1\" 503 120\n",
                "access.log",
                "access.log.1.gz");
        write("WARN job 7 took 12ms\nERROR job 8 took 1ms\n", "app.log", "jobs.log", "jobs.log.gz");
        write(Manual.first("pipelines.md", "yaml"), "jobs.yaml");
        write(Manual.first("pipelines.md", "yaml").replace("Jobs", "App"), "app.yaml");
        write(Manual.first("writing-rules.md", "yaml"), "jobs.test.yaml");
        write(Manual.first("moving-from-datadog.md", "json"), "exported-from-datadog.json");
        write("host,owner\nweb-1,shop\n", "owners.csv");
        write("input { file { path => \"access.log\" mode => \"read\" } } output { stdout {} }\n", "logstash.conf");
        Files.createDirectory(folder.resolve("pipelines"));
        write(Manual.first("flows/README.md", "yaml"), "pipelines/access.yaml");
    }

    static Stream<Manual.Example> examples() throws IOException {
        return Manual.examples("sh").stream()
                .filter(example -> !NOT_RUN.matcher(example.text()).find());
    }

    @ParameterizedTest
    @MethodSource("examples")
    void succeeds(Manual.Example example) throws Exception {
        String script = example.text()
                .replaceAll("(localhost|127\\.0\\.0\\.1):8080", Ports.LOOPBACK + ":" + api.port())
                .replace("your-archive", archive)
                .replaceAll("https://[\\w.]+\\.example\\.com(:\\d+)?", api.url());
        ProcessBuilder shell = Launcher.against(api).command().command("bash", "-c", PRELUDE + script);
        shell.environment().put("MILLRACE_DATA", folder.resolve("data").toString());
        Process process =
                shell.directory(folder.toFile()).redirectErrorStream(true).start();
        process.getOutputStream().close();

        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(script + "\n" + output).isZero();
    }

    private static void write(String text, String... names) throws IOException {
        for (String name : names) {
            OutputStream file = Files.newOutputStream(folder.resolve(name));
            try (OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
                out.write(text.getBytes(UTF_8));
            }
        }
    }
}
