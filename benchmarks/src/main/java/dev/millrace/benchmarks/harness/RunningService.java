package dev.millrace.benchmarks.harness;

import com.fasterxml.jackson.core.JsonParseException;
import dev.millrace.embedded.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The real {@code ./millrace dev} or {@code server}, on free loopback ports, with fresh keys and data. */
public final class RunningService implements AutoCloseable {
    private final Process process;
    private final Http api;
    private final Map<String, String> clientEnvironment;
    private final double startSeconds;
    private final Path data;

    private RunningService(ProcessBuilder command, String kafka, URI openSearch) throws Exception {
        int port = Ports.pickPair();
        String apiKey = randomHex(32);
        String applicationKey = randomHex(40);
        command.environment()
                .putAll(Map.of(
                        "MILLRACE_HOST",
                        Ports.LOOPBACK,
                        "MILLRACE_PORT",
                        Integer.toString(port),
                        "MILLRACE_OTLP_PORT",
                        Integer.toString(Ports.pickPair()),
                        "MILLRACE_KAFKA",
                        kafka,
                        "MILLRACE_OPENSEARCH",
                        openSearch.toString(),
                        "MILLRACE_API_KEY",
                        apiKey,
                        "MILLRACE_APP_KEY",
                        applicationKey));
        data = Path.of(command.environment().getOrDefault("MILLRACE_DATA", ""));
        URI address = Ports.http(port);
        api = new Http(address, Map.of("DD-API-KEY", apiKey, "DD-APPLICATION-KEY", applicationKey));
        clientEnvironment = Map.of(
                "MILLRACE_URL", address.toString(), "MILLRACE_API_KEY", apiKey, "MILLRACE_APP_KEY", applicationKey);
        long start = System.nanoTime();
        process = command.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        Http admin = new Http(Ports.http(port + 1), Map.of());
        Bench.await("the service to be ready", Duration.ofMillis(100), () -> isReady(admin));
        startSeconds = (System.nanoTime() - start) / 1e9;
    }

    /** With its own Kafka and OpenSearch, which are child processes and so not in its CPU time. */
    public static RunningService dev(Bench bench) throws Exception {
        return dev(bench, "{}");
    }

    /** @param configuration the YAML of a configuration file */
    public static RunningService dev(Bench bench, String configuration) throws Exception {
        Path file = bench.write("config.yml", List.of(configuration));
        return new RunningService(
                bench.millrace("dev", "--config", file.toString()),
                Ports.LOOPBACK + ":" + Ports.pickPair(),
                Ports.http(Ports.pickPair()));
    }

    /** @param configuration the YAML of a configuration file */
    public static RunningService server(Bench bench, String kafka, URI openSearch, String configuration)
            throws Exception {
        Path file = bench.write("config.yml", List.of(configuration));
        return new RunningService(bench.millrace("server", file.toString()), kafka, openSearch);
    }

    public URI address() {
        return api.address();
    }

    /** Speaks as the first organization. */
    public Http api() {
        return api;
    }

    /** What makes a command speak to this service. */
    public Map<String, String> clientEnvironment() {
        return clientEnvironment;
    }

    /** For {@link Cpu}. */
    public ProcessHandle process() {
        return process.toHandle();
    }

    /** Its {@code MILLRACE_DATA}. */
    public Path data() {
        return data;
    }

    public double startSeconds() {
        return startSeconds;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().completeOnTimeout(process, 1, TimeUnit.MINUTES).join().destroyForcibly();
    }

    private boolean isReady(Http admin) throws InterruptedException {
        Bench.check(process.isAlive(), "The service ended while starting");
        try {
            admin.get("/ready");
            return true;
        } catch (JsonParseException plainText) {
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    private static String randomHex(int length) {
        byte[] bytes = new byte[length / 2];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
