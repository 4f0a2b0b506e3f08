package dev.millrace.benchmarks.harness;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** What the suites of one run share: the access log, a scratch folder, and how long to measure. */
public final class Bench implements AutoCloseable {
    public static final Path HOME = Path.of(System.getProperty("millrace.home", "."));

    private final Path scratch = Files.createTempDirectory("millrace-benchmarks");
    private final List<String> lines;
    private final Path log;
    private final boolean quick;
    private int files;

    public Bench(Path given, boolean quick) throws IOException {
        this.quick = quick;
        try (Stream<String> all = Files.lines(given, StandardCharsets.ISO_8859_1)) {
            lines = all.filter(line -> !line.isBlank()).limit(10_000).toList();
        }
        if (lines.isEmpty()) {
            throw new IOException(given + " has no logs");
        }
        log = write("access.log", lines);
    }

    /** The first 10,000 lines of the access log. */
    public List<String> lines() {
        return lines;
    }

    /** Those lines as a file. */
    public Path log() {
        return log;
    }

    /** The first amount, or the second in a quick run. */
    public int amount(int full, int whenQuick) {
        return quick ? whenQuick : full;
    }

    /** A path that nothing else uses, and that is deleted after the run. */
    public Path scratch(String name) {
        return scratch.resolve(++files + "-" + name);
    }

    public Path write(String name, List<String> content) throws IOException {
        return Files.write(scratch(name), content);
    }

    /** The real {@code ./millrace}, with none of the caller's settings but its JVM options. */
    public ProcessBuilder millrace(String... arguments) {
        ProcessBuilder command = new ProcessBuilder(
                Stream.concat(Stream.of(HOME.resolve("millrace").toString()), Stream.of(arguments))
                        .toList());
        command.environment()
                .keySet()
                .removeIf(name -> name.startsWith("MILLRACE_") && !name.equals("MILLRACE_JAVA_OPTS"));
        command.environment().put("MILLRACE_DATA", scratch("data").toString());
        return command.redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    public static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** Takes a measurement several times, and gives the median. */
    public static double median(int rounds, Callable<Double> measurement) throws Exception {
        List<Double> values = new ArrayList<>();
        while (values.size() < rounds) {
            values.add(measurement.call());
        }
        return median(values);
    }

    public static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    /** Polls until the condition holds, for three minutes at most. */
    public static void await(String what, Duration interval, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + Duration.ofMinutes(3).toNanos();
        while (!condition.call()) {
            check(System.nanoTime() < deadline, "Gave up waiting for " + what);
            Thread.sleep(interval.toMillis());
        }
    }

    @Override
    public void close() throws IOException {
        MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
