package dev.millrace.cli.remote;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.ProcessedLogs;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.limits.Limits;
import dev.millrace.runtime.Framing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Finds, among the lines of a file, the logs that have been processed before. */
final class ProcessedLines {
    private static final Duration USUAL_WINDOW = Duration.ofHours(Limits.DEFAULTS.dateHoursBack());

    private ProcessedLines() {}

    static boolean isProcessed(RawLog line) {
        return ProcessedLogs.recognise(line) != null;
    }

    /** Whether it is a processed log from before the date window, unless the operator has widened that. */
    static boolean isOld(RawLog line) {
        Event event = ProcessedLogs.recognise(line);
        return event != null && event.timestamp() < System.currentTimeMillis() - USUAL_WINDOW.toMillis();
    }

    /** The logs of a line that is an array of processed ones, as an HTTP destination gets. Any other line is one log. */
    static List<RawLog> split(RawLog line) {
        if (line.length() < 2
                || line.bytes()[line.offset()] != '['
                || line.bytes()[line.offset() + 1] != '{'
                || !Framing.isJsonLogs(line)) {
            return List.of(line);
        }
        List<RawLog> elements = new ArrayList<>();
        Framing.JSON.split(line).forEachRemaining(elements::add);
        return !elements.isEmpty() && elements.stream().allMatch(ProcessedLines::isProcessed)
                ? elements
                : List.of(line);
    }
}
