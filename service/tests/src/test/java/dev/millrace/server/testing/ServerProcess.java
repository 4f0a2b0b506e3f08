package dev.millrace.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.cli.Main;
import dev.millrace.embedded.ChildJvm;
import dev.millrace.embedded.EmbeddedAws;
import dev.millrace.embedded.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** {@code millrace server} as a process of its own, in a 512 MB heap. Each start has a log file. */
public final class ServerProcess implements AutoCloseable {
    private static final List<String> JVM_OPTIONS =
            List.of("-Xmx512m", "-XX:+UseParallelGC", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8");

    private final Path home;
    private final Api api;
    private volatile ChildJvm jvm;
    private volatile boolean frozen;
    private int starts;

    /** @param keys the operator's */
    public ServerProcess(Path home, ObjectNode settings, Api keys) throws IOException {
        this.home = Files.createDirectories(home);
        this.api = new Api(Ports.pickPair(), keys.organization(), keys.apiKey(), keys.applicationKey());
        Files.writeString(home.resolve("settings.yml"), settings.toString());
    }

    public Api api() {
        return api;
    }

    /** Returns before the node is ready. */
    public void start() throws IOException {
        start(ChildJvm.jarsOf("server"), Main.class.getName());
    }

    /** Starts another build of Millrace on the same settings and data. */
    public void start(Path jars, String mainClass) throws IOException {
        List<String> program =
                List.of(mainClass, "server", home.resolve("settings.yml").toString());
        ChildJvm next = new ChildJvm("Millrace", jars, JVM_OPTIONS, program, log(++starts))
                .with(EmbeddedAws.ENVIRONMENT)
                .with(Map.of(
                        "MILLRACE_DATA", home.toString(),
                        "MILLRACE_HOST", Ports.LOOPBACK,
                        "MILLRACE_PORT", Integer.toString(api.port()),
                        "MILLRACE_API_KEY", api.apiKey(),
                        "MILLRACE_APP_KEY", api.applicationKey()));
        next.start();
        jvm = next;
    }

    public boolean isReady() {
        try {
            return api.admin().get("/ready").status() == 200;
        } catch (UncheckedIOException notListening) {
            return false;
        }
    }

    public void awaitReady() throws IOException, InterruptedException {
        jvm.awaitReady(this::isReady);
    }

    public void requireAlive() throws IOException {
        if (!jvm.process().isAlive()) {
            throw jvm.failure("ended by itself with status " + jvm.process().exitValue());
        }
    }

    /** What the present run has printed. */
    public String output() throws IOException {
        return Files.readString(log(starts));
    }

    public long pid() {
        return jvm.process().pid();
    }

    public void kill() {
        jvm.kill();
        frozen = false;
    }

    /** Sends SIGTERM, and expects the node to exit with 0. */
    public void terminate() throws IOException, InterruptedException {
        signal("TERM");
        Api.eventually(() ->
                assertThat(jvm.process().isAlive()).as("alive after SIGTERM").isFalse());
        assertThat(jvm.process().exitValue()).as(output()).isZero();
    }

    public void freeze() throws IOException, InterruptedException {
        frozen = true;
        signal("STOP");
    }

    public void resume() throws IOException, InterruptedException {
        signal("CONT");
        frozen = false;
    }

    public boolean isFrozen() {
        return frozen;
    }

    private void signal(String name) throws IOException, InterruptedException {
        Process kill = new ProcessBuilder(
                        "sh", "-c", "kill -s " + name + " " + jvm.process().pid())
                .start();
        assertThat(kill.waitFor()).as("status of kill").isZero();
    }

    @Override
    public void close() {
        if (jvm != null) {
            kill();
        }
    }

    private Path log(int start) {
        return home.resolve("run-" + start + ".log");
    }
}
