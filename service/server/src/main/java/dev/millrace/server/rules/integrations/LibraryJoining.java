package dev.millrace.server.rules.integrations;

import dev.millrace.integrations.Description;
import dev.millrace.integrations.Integration;
import dev.millrace.integrations.Library;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Joining;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How the library joins the lines of each source. */
public final class LibraryJoining {
    private static final String SOURCE_TAG = "source:";

    /** A line with a syslog header, or with a date from Docker or svlogd, begins a log in every source. */
    private static final String HEADER = "(?:\\d+ )?<\\d+>|[A-Z][a-z]{2} +\\d+ \\d\\d:|\\d{4}-\\d\\d-\\d\\d[T_]\\d\\d:";

    private static final Map<Integration, Joining> COMPILED = new ConcurrentHashMap<>();

    private LibraryJoining() {}

    public static Joining of(@Nullable String source) {
        Integration integration = Library.bundled().forSource(source);
        return integration == null ? Joining.NONE : COMPILED.computeIfAbsent(integration, LibraryJoining::compile);
    }

    /** The source of a text, which a {@code source:} tag names if nothing else does. */
    public static @Nullable String sourceOf(RawLog.Shipper shipper) {
        return shipper.source() != null
                ? shipper.source()
                : shipper.tags().stream()
                        .filter(tag -> tag.startsWith(SOURCE_TAG))
                        .map(tag -> tag.substring(SOURCE_TAG.length()))
                        .findFirst()
                        .orElse(null);
    }

    private static Joining compile(Integration integration) {
        Description.Multiline patterns = integration.description().multiline();
        String start = patterns.start() == null ? null : HEADER + "|" + patterns.start();
        return Joining.of(start, patterns.continuation(), patterns.unfinished());
    }
}
