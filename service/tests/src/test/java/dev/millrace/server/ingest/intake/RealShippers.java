package dev.millrace.server.ingest.intake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.server.testing.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the shippers that {@code .ci/unpack-shippers} has fetched, and ends them when it is closed. */
final class RealShippers implements AutoCloseable {
    private static final Path HOME = Path.of(System.getProperty("millrace.home"));
    private static final Path UNPACKED = HOME.resolve("service/tests/target/shippers/usr");
    private static final Path CLIENTS = HOME.resolve("service/tests/src/test/shippers");
    private static final Path RECIPES = HOME.resolve("service/console/src/main/resources/console/shippers");

    private final Path folder;
    private final List<Process> started = new ArrayList<>();

    /** Skips the calling test if the shippers are not there, or fails it where {@code CI=true}. */
    RealShippers(Path folder) {
        boolean there = Files.exists(UNPACKED) && Files.exists(CLIENTS.resolve("node_modules"));
        assumeTrue(there || "true".equals(System.getenv("CI")), "run .ci/unpack-shippers first");
        assertThat(there).as("the shippers are unpacked").isTrue();
        this.folder = folder;
    }

    /** A configuration as the manual and the console give it, for this service. */
    static String recipe(String name, Api api, int syslogPort) throws IOException {
        return Files.readString(RECIPES.resolve(name))
                .replace("5514", Integer.toString(syslogPort))
                .replace(":8080", ":" + api.port())
                .replace("MILLRACE_HOST", "127.0.0.1")
                .replace("MILLRACE_API_KEY", api.apiKey());
    }

    /** Starts an rsyslog that follows a file, as the program of this name on the host web-1, at the level of warnings. */
    void rsyslog(String name, Path input, String output) throws IOException {
        Path work = Files.createDirectory(folder.resolve(name));
        Path settings = Files.writeString(work.resolve("rsyslog.conf"), """
                global(workDirectory="%s" localHostname="web-1")
                module(load="imfile")
                input(type="imfile" file="%s" tag="%s:" severity="warning")
                if $inputname != "imfile" then stop
                %s
                """.formatted(work, input, name, output));
        String modules = onlyFolder("rsyslog").toString();
        start(
                name,
                Map.of("RSYSLOG_MODDIR", modules + "/"),
                program("rsyslogd"),
                "-n",
                "-f",
                settings,
                "-i",
                work.resolve("pid"));
    }

    /** The same for syslog-ng. The file's source is {@code s_src}, as Debian's main one. */
    void syslogNg(String name, Path input, String output) throws IOException {
        Path work = Files.createDirectory(folder.resolve(name));
        Path settings = Files.writeString(work.resolve("syslog-ng.conf"), """
                @version: 3.38
                source s_src {
                  file("%s" flags(no-parse) follow-freq(0.1) program-override("%s") host-override("web-1")
                       default-level(warning));
                };
                %s
                """.formatted(input, name, output));
        Path libraries = UNPACKED.resolve("lib/syslog-ng");
        start(
                name,
                Map.of("LD_LIBRARY_PATH", libraries.toString()),
                program("syslog-ng"),
                "--foreground",
                "--no-caps",
                "--stderr",
                "--cfgfile=" + settings,
                "--module-path=" + onlyFolder("3.*"),
                "--persist-file=" + work.resolve("persist"),
                "--pidfile=" + work.resolve("pid"),
                "--control=" + work.resolve("ctl"));
    }

    /** Starts one of the clients in {@code send.js}. It sends its second half once its standard input is closed. */
    Process client(String name, int port, String key, int count) throws IOException {
        return start(name, Map.of(), "node", CLIENTS.resolve("send.js"), name, port, key, count);
    }

    Process start(String name, Map<String, String> environment, Object... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(command).map(Object::toString).toList())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".out").toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        started.add(process);
        return process;
    }

    String output(String name) throws IOException {
        return Files.readString(folder.resolve(name + ".out"));
    }

    @Override
    public void close() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    private static Path program(String name) {
        return UNPACKED.resolve("sbin").resolve(name);
    }

    /** The modules lie in a folder that is named for the machine's architecture or the program's version. */
    private static Path onlyFolder(String glob) throws IOException {
        try (Stream<Path> all = Files.walk(UNPACKED.resolve("lib"), 2)) {
            return all.filter(path -> path.getNameCount() == UNPACKED.getNameCount() + 3)
                    .filter(path ->
                            path.getFileSystem().getPathMatcher("glob:" + glob).matches(path.getFileName()))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
