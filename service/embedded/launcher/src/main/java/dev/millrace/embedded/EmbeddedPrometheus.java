package dev.millrace.embedded;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;

/** The installed {@code prometheus}, on loopback, taking remote writes and scraping nothing. For tests. */
public final class EmbeddedPrometheus implements AutoCloseable {
    private static final Duration START_TIMEOUT = Duration.ofMinutes(1);

    // It is stopped when standard input closes, which also happens when this JVM is killed.
    private static final String UNTIL_INPUT_ENDS = "prometheus \"$@\" & read -r _; kill -9 $!; wait";

    private final int port = Ports.pickPair();
    private final Process process;

    public EmbeddedPrometheus(Path folder) throws IOException, InterruptedException {
        Files.createDirectories(folder);
        Path log = folder.resolve("prometheus.log");
        process = new ProcessBuilder(
                        "sh",
                        "-c",
                        UNTIL_INPUT_ENDS,
                        "sh",
                        "--config.file=" + Files.writeString(folder.resolve("prometheus.yml"), "global: {}\n"),
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=" + Ports.LOOPBACK + ":" + port,
                        "--web.enable-remote-write-receiver")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Instant deadline = Instant.now().plus(START_TIMEOUT);
        while (!Files.readString(log).contains("Server is ready")) {
            if (Instant.now().isAfter(deadline)) {
                close();
                throw new IOException("Prometheus did not start: " + Files.readString(log));
            }
            Thread.sleep(50);
        }
    }

    public static boolean isInstalled() {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "prometheus")));
    }

    public String url() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    @Override
    public void close() throws IOException, InterruptedException {
        process.getOutputStream().close();
        process.waitFor();
    }
}
