package dev.millrace.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.embedded.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The real {@code ./millrace flows run}, with an admin port of its own. What it writes to standard output is discarded. */
public final class RunningFlow implements AutoCloseable {
    private final Process process;
    private final Http admin;

    public RunningFlow(Bench bench, String flows, Map<String, String> environment) throws Exception {
        int port = Ports.pickPair();
        ProcessBuilder command = command(bench, flows, port);
        command.environment().putAll(environment);
        process = command.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
        admin = new Http(Ports.http(port), Map.of());
        Bench.await("the flow to start", Duration.ofMillis(50), this::isReady);
    }

    public static ProcessBuilder command(Bench bench, String flows, int adminPort) throws IOException {
        Path settings = bench.write("settings.yaml", List.of("serverPort: " + adminPort));
        ProcessBuilder command = bench.millrace(
                "flows",
                "run",
                "--config",
                settings.toString(),
                bench.write("flows.yaml", List.of(flows)).toString());
        command.environment().put("MILLRACE_HOST", Ports.LOOPBACK);
        return command;
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    /** A counter of the admin port, such as {@code main_stdout_recordsOut}. */
    public long count(String name) throws IOException {
        try (InputStream text =
                admin.address().resolve("/metrics/prometheus").toURL().openStream()) {
            return new String(text.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith(name + "_total"))
                    .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                    .sum();
        }
    }

    private boolean isReady() throws InterruptedException {
        Bench.check(process.isAlive(), "The flow has ended");
        try {
            return admin.get("/ready").path("ready").asBoolean();
        } catch (IOException | IllegalStateException notYet) {
            return false;
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
