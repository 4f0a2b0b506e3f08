package dev.millrace.server.rules.integrations;

import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.ContainerLogs;
import dev.millrace.runtime.Joining;
import dev.millrace.runtime.Joins;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.rules.ActiveRules;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins the lines of an intake request on its own thread, so that a costly pattern delays only its sender. */
public final class IntakeJoining {
    public static final String JOIN_LINES = "join_lines";

    private static final Logger LOG = LoggerFactory.getLogger(IntakeJoining.class);

    /** With the wait for Kafka, this stays under the ten seconds for which shippers wait. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final UnaryOperator<@Nullable String> query;
    private final ActiveRules rules;

    /** @param query gives the request's parameters by name */
    public IntakeJoining(UnaryOperator<@Nullable String> query, ActiveRules rules) {
        this.query = query;
        this.rules = rules;
    }

    public Joins joins(RawLog text) {
        Joining.Found found = joining(LibraryJoining.sourceOf(text.shipper())).find(text, PATIENCE);
        if (!found.complete()) {
            LOG.warn(
                    "A request had too many lines or too costly a pattern to be joined; its later lines are a log each");
        }
        return found.joins();
    }

    /** As {@link ContainerLogs#join}. */
    public Optional<List<RawLog>> containerLogs(Iterator<RawLog> logs) {
        return ContainerLogs.join(logs, this::joining, PATIENCE);
    }

    /** The request has the first say, then the organization's settings, then the library. */
    private Joining joining(@Nullable String source) {
        String flag = query.apply(JOIN_LINES);
        if (flag != null && !Set.of("true", "false").contains(flag)) {
            throw ApiException.badRequest(JOIN_LINES + " must be true or false");
        }
        try {
            return JoinChoice.of(!"false".equals(flag), query.apply(JoinChoice.START_OF_LOG))
                    .joining()
                    .orElseGet(() -> rules.get(MultilineSettings.SETTING).joiningOf(source));
        } catch (IllegalArgumentException e) {
            throw ApiException.badRequest(JoinChoice.START_OF_LOG + ": " + e.getMessage());
        }
    }
}
