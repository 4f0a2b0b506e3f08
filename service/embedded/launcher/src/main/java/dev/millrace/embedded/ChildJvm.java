package dev.millrace.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A server in a JVM of its own, which can be started, stopped and killed any number of times. */
public final class ChildJvm implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);
    private static final int LOG_LINES_SHOWN = 15;

    private final String name;
    private final List<String> command = new ArrayList<>();
    private final Map<String, String> variables = new HashMap<>();
    private final Path log;
    private volatile @Nullable Process process;

    /**
     * @param jars the folder that holds the server's jars
     * @param program the main class and its arguments
     */
    public ChildJvm(String name, Path jars, List<String> jvmOptions, List<String> program, Path log) {
        this.name = name;
        this.log = log;
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-XX:+ExitOnOutOfMemoryError");
        command.addAll(jvmOptions);
        // The tests' servers live too briefly for the optimizing compiler to pay off, so the build turns it off here.
        Optional.ofNullable(System.getProperty("millrace.childOptions"))
                .ifPresent(more -> command.addAll(List.of(more.split(" "))));
        command.addAll(List.of("-cp", jars + File.separator + "*" + File.pathSeparator + locationOf(ChildMain.class)));
        command.add(ChildMain.class.getName());
        command.addAll(program);
    }

    /** Where the build puts the jars of one server. */
    public static Path jarsOf(String server) {
        return Path.of(Objects.requireNonNull(System.getProperty("millrace.lib"), "millrace.lib is not set"), server);
    }

    /** Adds environment variables for the next start. */
    public ChildJvm with(Map<String, String> moreVariables) {
        variables.putAll(moreVariables);
        return this;
    }

    /** Puts the jar or folder of a class on the class path, as for a server's plugin. */
    void withClassesOf(Class<?> plugin) {
        int classPath = command.indexOf("-cp") + 1;
        command.set(classPath, command.get(classPath) + File.pathSeparator + locationOf(plugin));
    }

    /** Starts the process without waiting for it to be ready. */
    public void start() throws IOException {
        Files.createDirectories(log.toAbsolutePath().getParent());
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(variables);
        process = builder.start();
    }

    /** Waits until the check passes, and fails with the end of the server's log if the process ends first. */
    public void awaitReady(BooleanSupplier ready) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        while (!ready.getAsBoolean()) {
            if (!process().isAlive()) {
                throw failure("ended while starting");
            }
            if (System.nanoTime() > deadline) {
                throw failure("was not ready after " + START_LIMIT.toSeconds() + " s");
            }
            Thread.sleep(100);
        }
    }

    /** Runs the program to its end. */
    void run() throws IOException, InterruptedException {
        start();
        if (process().waitFor() != 0) {
            throw failure("failed");
        }
    }

    public Process process() {
        return Objects.requireNonNull(process, name + " was not started");
    }

    boolean isRunning() {
        Process running = process;
        return running != null && running.isAlive();
    }

    /** Ends the process as a crash would, if it was started. */
    public void kill() {
        Process running = process;
        if (running != null) {
            running.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void close() {
        Process running = process;
        if (running != null) {
            running.destroy();
            running.onExit()
                    .completeOnTimeout(running, STOP_LIMIT.toSeconds(), TimeUnit.SECONDS)
                    .join();
            kill();
        }
    }

    /** An error that says what happened, with the end of the server's log. */
    public IOException failure(String what) throws IOException {
        List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
        List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
        return new IOException(name + " " + what + ". The end of " + log + ":\n" + String.join("\n", last));
    }

    private static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
