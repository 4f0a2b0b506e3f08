package dev.millrace.benchmarks;

import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Page;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.suites.AccessSuite;
import dev.millrace.benchmarks.suites.ApiSuite;
import dev.millrace.benchmarks.suites.FairnessSuite;
import dev.millrace.benchmarks.suites.FlexSearchSuite;
import dev.millrace.benchmarks.suites.FlexSuite;
import dev.millrace.benchmarks.suites.FlowFileSuite;
import dev.millrace.benchmarks.suites.FormatsSuite;
import dev.millrace.benchmarks.suites.GrokSuite;
import dev.millrace.benchmarks.suites.GroupsSuite;
import dev.millrace.benchmarks.suites.IndexFlowSuite;
import dev.millrace.benchmarks.suites.LibrarySuite;
import dev.millrace.benchmarks.suites.ObjectSuite;
import dev.millrace.benchmarks.suites.PipelinesSuite;
import dev.millrace.benchmarks.suites.PreviewSuite;
import dev.millrace.benchmarks.suites.ProcessorsSuite;
import dev.millrace.benchmarks.suites.SearchSuite;
import dev.millrace.benchmarks.suites.ServiceSuite;
import dev.millrace.benchmarks.suites.ShippersSuite;
import dev.millrace.benchmarks.suites.SpansSuite;
import dev.millrace.benchmarks.suites.SqlSuite;
import dev.millrace.benchmarks.suites.WideSuite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs suites in turn. A missed target is reported. Outputs that disagree, or a fault, fail the run at its end. */
@Command(name = "benchmarks/run", description = "Measures Millrace beside its peers, and prints Markdown tables.")
public final class Benchmarks implements Callable<Integer> {
    private static final String ALL = "all";
    private static final Map<String, Suite> SUITES = new LinkedHashMap<>();

    static {
        SUITES.put("access", new AccessSuite());
        SUITES.put("grok", new GrokSuite());
        SUITES.put("processors", new ProcessorsSuite());
        SUITES.put("formats", new FormatsSuite());
        SUITES.put("library", new LibrarySuite());
        SUITES.put("index-flow", new IndexFlowSuite());
        SUITES.put("flow", new FlowFileSuite());
        SUITES.put("spans", new SpansSuite());
        SUITES.put("groups", new GroupsSuite());
        SUITES.put("preview", new PreviewSuite());
        SUITES.put("service", new ServiceSuite());
        SUITES.put("shippers", new ShippersSuite());
        SUITES.put("fairness", new FairnessSuite());
        SUITES.put("api", new ApiSuite());
        SUITES.put("wide", new WideSuite());
    }

    @Parameters(index = "0", paramLabel = "LOGFILE", description = "An Apache access log in the combined format.")
    Path log = Path.of("");

    @Parameters(
            index = "1..*",
            paramLabel = "SUITE",
            description = "Some suites, or all. Default: all but search, sql, flex, flex-search and object.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--logs",
            paramLabel = "N",
            description = "How many logs the search suites query. Default: 5000000.")
    int searchedLogs = 5_000_000;

    @Option(
            names = "--pipelines",
            paramLabel = "FOLDER",
            description = "Datadog's integration pipelines beside their tests. This adds the suite pipelines.")
    @Nullable
    Path pipelines;

    @Option(names = "--quick", description = "Checks the outputs and gives rough figures, before the JVMs are warm.")
    boolean quick;

    @Option(
            names = "--record",
            description = "Writes the tables into docs/performance.md, with a chart for each suite.")
    boolean record;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmarks()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Map<String, Suite> suites = new LinkedHashMap<>(SUITES);
        if (pipelines != null) {
            suites.put("pipelines", new PipelinesSuite(pipelines));
        }
        List<String> usual = List.copyOf(suites.keySet());
        // These take long to load, so they run only when named.
        suites.put("sql", new SqlSuite());
        suites.put("search", new SearchSuite(searchedLogs));
        suites.put("flex", new FlexSuite());
        suites.put("flex-search", new FlexSearchSuite(searchedLogs));
        suites.put("object", new ObjectSuite());
        List<String> chosen = names.isEmpty() ? usual : names.contains(ALL) ? List.copyOf(suites.keySet()) : names;
        if (!Files.isRegularFile(log) || !suites.keySet().containsAll(chosen)) {
            System.err.println(
                    "Name a log file, then " + ALL + " or any of these suites: " + String.join(", ", suites.keySet()));
            return CommandLine.ExitCode.USAGE;
        }
        if (record) {
            Page.requirePlaces(chosen);
        }
        System.out.println(conditions());
        List<String> failed = new ArrayList<>();
        try (Bench bench = new Bench(log, quick)) {
            for (String name : chosen) {
                try {
                    run(name, Objects.requireNonNull(suites.get(name)), bench);
                } catch (Exception e) {
                    e.printStackTrace();
                    failed.add(name);
                }
            }
        }
        if (!failed.isEmpty()) {
            System.err.println("These suites failed: " + String.join(", ", failed));
        }
        return failed.isEmpty() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }

    private void run(String name, Suite suite, Bench bench) throws Exception {
        long start = System.nanoTime();
        System.out.println("\n### " + name);
        // Those of a suite that failed.
        Table.take();
        suite.run(bench);
        if (record) {
            Page.record(name, Table.take(), conditions());
        }
        System.err.println(
                name + " took " + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s");
    }

    private String conditions() {
        return String.format(
                Locale.ROOT,
                "%s %s, %d cores, Java %s%s",
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("java.version"),
                quick ? ", in a quick run" : "");
    }
}
