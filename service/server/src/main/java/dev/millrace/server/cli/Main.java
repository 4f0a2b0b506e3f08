package dev.millrace.server.cli;

import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.server.cli.flows.FlowsCommand;
import dev.millrace.server.cli.offline.RunCommand;
import dev.millrace.server.cli.offline.SimulateCommand;
import dev.millrace.server.cli.offline.SuggestCommand;
import dev.millrace.server.cli.offline.TestCommand;
import dev.millrace.server.cli.remote.ApplyCommand;
import dev.millrace.server.cli.remote.ExportCommand;
import dev.millrace.server.cli.remote.ImportCommand;
import dev.millrace.server.cli.remote.SearchCommand;
import dev.millrace.server.cli.remote.SendCommand;
import dev.millrace.server.cli.remote.TailCommand;
import dev.millrace.server.cli.serve.DevCommand;
import dev.millrace.server.cli.serve.RecoverCommand;
import dev.millrace.server.cli.serve.ServerCommand;
import dev.millrace.server.config.ConfigurationFault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code millrace} command. Exit status: 0 done, 1 the work failed, 2 wrong usage. */
@Command(
        name = "millrace",
        description = "Processes logs with Datadog-style pipelines, from Kafka into OpenSearch.",
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            DevCommand.class,
            ServerCommand.class,
            RecoverCommand.class,
            RunCommand.class,
            SimulateCommand.class,
            TestCommand.class,
            SuggestCommand.class,
            FlowsCommand.class,
            SendCommand.class,
            SearchCommand.class,
            TailCommand.class,
            ImportCommand.class,
            ExportCommand.class,
            ApplyCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.exit(execute(args));
    }

    public static int execute(String... args) {
        CommandLine commandLine = new CommandLine(new Main());
        COMMANDS.forEach(commandLine::addSubcommand);
        return commandLine
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
                .execute(args);
    }

    private static int report(Exception failure) throws Exception {
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        if (cause instanceof NoSuchFileException missing) {
            System.err.println("millrace: " + missing.getFile() + ": no such file");
        } else if (cause instanceof AccessDeniedException denied) {
            System.err.println("millrace: " + denied.getFile() + ": permission denied");
        } else if (cause instanceof CommandFailure
                || cause instanceof ConfigurationFault
                || cause instanceof InvalidDefinitionException
                || cause instanceof IOException) {
            System.err.println("millrace: " + cause.getMessage());
        } else {
            throw failure;
        }
        return CommandLine.ExitCode.SOFTWARE;
    }
}
