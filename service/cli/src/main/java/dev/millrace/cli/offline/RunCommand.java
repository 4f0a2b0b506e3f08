package dev.millrace.cli.offline;

import dev.millrace.cli.JoinOptions;
import dev.millrace.cli.LogFiles;
import dev.millrace.cli.ShipperOptions;
import dev.millrace.integrations.Library;
import dev.millrace.integrations.RulesWithLibrary;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.runtime.ContainerLogs;
import dev.millrace.runtime.Framing;
import dev.millrace.runtime.Joining;
import dev.millrace.server.rules.integrations.LibraryJoining;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Processes log files without a service, and prints the logs as JSON Lines, in order.",
        footer = {
            "",
            "Examples:",
            "  millrace run --source nginx access.log.gz",
            "  millrace run --pipeline app.yaml app.log"
        })
public final class RunCommand implements Callable<Integer> {
    private static final int MAX_THREADS = 256;

    private final OutputStream out;

    @Mixin
    RuleOptions options = new RuleOptions();

    @Mixin
    ShipperOptions shipperOptions = new ShipperOptions();

    @Mixin
    JoinOptions joinOptions = new JoinOptions();

    @Option(
            names = "--now",
            paramLabel = "TIME",
            description =
                    "The receive time, such as 2027-01-02T10:05:04Z. Dates without a year are taken nearest to it.")
    @Nullable
    Instant now;

    @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
    int threads = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());

    @Parameters(
            paramLabel = "FILE",
            description = "Plain or gzipped files with a log on each line. Default: standard input.")
    List<Path> files = new ArrayList<>();

    public RunCommand() {
        this(StandardOutput.open());
    }

    RunCommand(OutputStream out) {
        this.out = out;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new ParameterException(options.command.commandLine(), "--threads must be from 1 to " + MAX_THREADS);
        }
        Resources resources = options.resources();
        OfflineLibrary library = new OfflineLibrary(resources);
        RulesWithLibrary rules = new RulesWithLibrary(
                options.load(resources), options.usesLibrary() ? Library.bundled() : Library.EMPTY, library::pipeline);
        RawLog.Shipper shipper = shipperOptions.shipper();
        String named = LibraryJoining.sourceOf(shipper);
        Optional<Joining> chosen = joinOptions.joining();
        Function<@Nullable String, Joining> joiningOf = source -> chosen.orElseGet(() -> LibraryJoining.of(source));
        if (options.usesLibrary() && named != null && files.isEmpty()) {
            // A pipe may never end, so this cannot wait for the summary.
            OfflineLibrary.complaintAbout(named).ifPresent(options::warn);
        }
        RunSummary summary = new RunSummary();
        try (OrderedWorkers workers = new OrderedWorkers(threads, () -> new ChunkProcessor(rules, summary), out)) {
            LogFiles.read(files, joiningOf.apply(named), (lines, framing) -> {
                long receivedAt = now == null ? System.currentTimeMillis() : now.toEpochMilli();
                workers.submit(
                        new RawLog(lines, 0, lines.length, shipper, receivedAt), withContainerLogs(framing, joiningOf));
            });
        }
        List<Pipeline> pipelines =
                options.usesLibrary() ? library.used() : rules.own().pipelines();
        summary.warnings(pipelines, () -> advice(pipelines, named)).forEach(options::warn);
        return CommandLine.ExitCode.OK;
    }

    private static Framing withContainerLogs(Framing framing, Function<@Nullable String, Joining> joiningOf) {
        return chunk -> {
            Optional<List<RawLog>> joined = ContainerLogs.mayHold(chunk)
                    ? ContainerLogs.join(framing.split(chunk), joiningOf, LogFiles.PATIENCE)
                    : Optional.empty();
            return joined.map(List::iterator).orElseGet(() -> framing.split(chunk));
        };
    }

    private String advice(List<Pipeline> pipelines, @Nullable String source) {
        return options.usesLibrary()
                ? OfflineLibrary.complaintAbout(source)
                        .map(complaint -> "; " + complaint)
                        .orElse("")
                : RunSummary.advice(pipelines, source);
    }
}
