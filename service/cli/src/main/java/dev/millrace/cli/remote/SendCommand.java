package dev.millrace.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.CommandFailure;
import dev.millrace.cli.JoinOptions;
import dev.millrace.cli.LogFiles;
import dev.millrace.cli.ShipperOptions;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.event.SendingOption;
import dev.millrace.runtime.Joining;
import dev.millrace.server.rules.integrations.LibraryJoining;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "send",
        description = "Sends log files to a running service.",
        footer = {"", "Example:", "  millrace send --source nginx /var/log/nginx/access.log.gz"})
public final class SendCommand implements Callable<Integer> {
    private static final int PAYLOAD_TOO_LARGE = 413;

    @Mixin
    ShipperOptions shipperOptions = new ShipperOptions();

    @Mixin
    JoinOptions joinOptions = new JoinOptions();

    @Parameters(
            paramLabel = "FILE",
            description = "Files with a log on each line: plain, gzip or zstd. Default: standard input.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--any-date", description = "Index the logs however old they are.")
    boolean anyDate;

    @Option(
            names = "--raw",
            description =
                    "Send processed logs, such as forwarded or archived ones, through the pipelines like any JSON.")
    boolean raw;

    private final ServiceClient service = new ServiceClient();
    private final SendForecast forecast = new SendForecast();
    private long sent;
    private long refused;
    private long processed;
    private long old;

    @Override
    public Integer call() throws IOException, InterruptedException {
        RawLog.Shipper shipper = shipperOptions.shipper();
        try {
            LogFiles.read(files, joining(LibraryJoining.sourceOf(shipper)), (lines, framing) -> {
                List<RawLog> logs = new ArrayList<>();
                framing.split(new RawLog(lines, 0, lines.length, shipper, 0))
                        .forEachRemaining(log -> logs.addAll(raw ? List.of(log) : ProcessedLines.split(log)));
                send(logs, shipper);
            });
        } catch (IOException | CommandFailure e) {
            if (sent == 0) {
                throw e;
            }
            throw new CommandFailure(e.getMessage() + "\n" + sent + " logs were sent before that.");
        }
        System.out.println("Sent " + sent + (sent == 1 ? " log" : " logs"));
        if (processed > 0) {
            System.err.println("millrace: " + processed
                    + " of them had been processed before, and skip the pipelines; --raw sends them as any JSON");
        }
        if (old > 0) {
            System.err.println(
                    "millrace: " + old
                            + " of the processed logs are hours old, and are kept as rejects if they fall outside the date window; --any-date indexes them");
        }
        forecast.warnings(service, shipper, anyDate).forEach(warning -> System.err.println("millrace: " + warning));
        return refused == 0 ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }

    /** The service joins the lines itself. The client needs the same rule so as not to split a log between requests. */
    private Joining joining(@Nullable String source) throws IOException, InterruptedException {
        Optional<Joining> chosen = joinOptions.joining();
        if (chosen.isPresent() || source == null) {
            return chosen.orElse(Joining.NONE);
        }
        JsonNode patterns = service.multilinePatterns(source);
        return Joining.of(
                patterns.path("start").textValue(),
                patterns.path("continuation").textValue(),
                patterns.path("unfinished").textValue());
    }

    /** Sends consecutive logs of one chunk. If they are too much for one request, only a single log can be refused. */
    private void send(List<RawLog> logs, RawLog.Shipper shipper) throws IOException, InterruptedException {
        if (logs.isEmpty()) {
            return;
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (RawLog log : logs) {
            body.write(log.bytes(), log.offset(), log.length());
            body.write('\n');
        }
        List<RawLog> unprocessed = logs.stream()
                .filter(log -> raw || !ProcessedLines.isProcessed(log))
                .toList();
        try {
            service.submit(query(shipper, unprocessed.size() < logs.size()), body.toByteArray());
            sent += logs.size();
            processed += logs.size() - unprocessed.size();
            old += anyDate || unprocessed.size() == logs.size()
                    ? 0
                    : logs.stream().filter(ProcessedLines::isOld).count();
            unprocessed.forEach(forecast::offer);
        } catch (ServiceClient.Refusal e) {
            if (e.status != PAYLOAD_TOO_LARGE) {
                throw e;
            } else if (logs.size() == 1) {
                System.err.println("millrace: log " + (sent + ++refused) + " was not sent: " + e.getMessage());
            } else {
                send(logs.subList(0, logs.size() / 2), shipper);
                send(logs.subList(logs.size() / 2, logs.size()), shipper);
            }
        }
    }

    private String query(RawLog.Shipper shipper, boolean someAreProcessed) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        BiConsumer<String, @Nullable String> add = (name, value) -> {
            if (value != null && !value.isEmpty()) {
                query.add(name + "=" + URLEncoder.encode(value, UTF_8));
            }
        };
        add.accept("ddsource", shipper.source());
        add.accept("service", shipper.service());
        add.accept("hostname", shipper.host());
        add.accept("ddtags", String.join(",", shipper.tags()));
        add.accept(SendingOption.IGNORE_DATE_WINDOW.label(), anyDate ? "true" : null);
        add.accept(SendingOption.READ_PROCESSED.label(), someAreProcessed ? "true" : null);
        joinOptions.query().forEach(add);
        return query.toString();
    }
}
