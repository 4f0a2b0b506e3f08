package dev.millrace.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One side of a comparison, in a JVM of its own. All get the same options, to which BENCHMARK_JAVA_OPTS adds. */
public final class Contender implements AutoCloseable {
    private static final String OPTIONS = "-Xms1g -Xmx1g -Xmn32m -XX:+UseSerialGC -Dlog4j2.level=ERROR"
            + " -Dlogback.statusListenerClass=ch.qos.logback.core.status.NopStatusListener";
    private static final int ROUND_MILLIS = 400;

    private final Bench bench;
    private final Process process;
    private final PrintStream commands;
    private final BufferedReader replies;

    /** With the jars of Millrace and of the libraries that it is compared with. */
    public Contender(Bench bench) throws IOException {
        this(bench, System.getProperty("java.class.path"));
    }

    public Contender(Bench bench, String classPath) throws IOException {
        this.bench = bench;
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of((OPTIONS + " " + System.getenv().getOrDefault("BENCHMARK_JAVA_OPTS", "")).split(" +")));
        command.addAll(List.of("-cp", classPath, Worker.class.getName()));
        process = new ProcessBuilder(command)
                .directory(Files.createDirectory(bench.scratch("worker")).toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        commands = new PrintStream(process.getOutputStream(), true, UTF_8);
        replies = process.inputReader(UTF_8);
    }

    public Contender load(Class<? extends Workload> workload, Object... arguments) throws IOException {
        return load(workload.getName(), arguments);
    }

    /** Replaces the workload, given by its class and the arguments of its constructor. */
    public Contender load(String workload, Object... arguments) throws IOException {
        ask("load\t" + workload, arguments);
        return this;
    }

    /** The results of one pass, a line for each log. */
    public Path output() throws IOException {
        Path file = bench.scratch("output.jsonl");
        ask("write", file);
        return file;
    }

    public void warm(int sliceMillis, int mostSlices) throws IOException {
        ask("warm", sliceMillis, mostSlices);
    }

    /** Logs per CPU-second, over about that much CPU time. */
    public double round(int cpuMillis) throws IOException {
        return ask("round", cpuMillis);
    }

    /** Logs per CPU-second in the best of some slices of 8 ms, without the compiler's and the collector's time. */
    public double best(int slices) throws IOException {
        return ask("best", slices);
    }

    /** Warms each up, lets them take turns so that noise hits all alike, and gives the median rate of each. */
    public static List<Double> race(Bench bench, Contender... contenders) throws IOException {
        List<List<Double>> rates = new ArrayList<>();
        for (Contender contender : contenders) {
            contender.warm(ROUND_MILLIS, bench.amount(30, 3));
            rates.add(new ArrayList<>());
        }
        for (int round = 0; round < bench.amount(3, 1); round++) {
            for (int i = 0; i < contenders.length; i++) {
                rates.get(i).add(contenders[i].round(ROUND_MILLIS));
            }
        }
        return rates.stream().map(Bench::median).toList();
    }

    /** Races the two, and adds a row with both rates, their ratio, and whether that reaches the targets. */
    public static void race(Bench bench, Table table, String work, Contender ours, Contender peer, double... targets)
            throws IOException {
        List<Double> rates = race(bench, ours, peer);
        double ratio = rates.get(0) / rates.get(1);
        table.row(work, rates.get(0), rates.get(1), Table.times(ratio), Table.atLeast(ratio, targets));
    }

    @Override
    public void close() {
        commands.close();
        process.onExit().join();
    }

    private double ask(String command, Object... arguments) throws IOException {
        commands.println(
                command + Stream.of(arguments).map(argument -> "\t" + argument).collect(Collectors.joining()));
        String reply = replies.readLine();
        if (reply == null) {
            throw new IOException("A contender ended at: " + command);
        }
        return Double.parseDouble(reply);
    }
}
