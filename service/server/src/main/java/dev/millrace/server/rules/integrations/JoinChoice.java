package dev.millrace.server.rules.integrations;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.millrace.grok.regex.Regex;
import dev.millrace.grok.regex.RegexSyntaxException;
import dev.millrace.rules.definition.Definition;
import dev.millrace.runtime.Joining;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A user's say on joining lines: in a request, on the command line or for one source. */
public record JoinChoice(
        @JsonProperty("is_enabled") boolean enabled,
        @JsonIgnore @Nullable Regex start) {
    public static final String START_OF_LOG = "start_of_log";

    private static final int LONGEST_PATTERN = 1000;

    /** @throws IllegalArgumentException saying what is wrong with the pattern */
    public static JoinChoice of(boolean enabled, @Nullable String startOfLog) {
        if (startOfLog == null) {
            return new JoinChoice(enabled, null);
        }
        if (startOfLog.isEmpty() || startOfLog.length() > LONGEST_PATTERN) {
            throw new IllegalArgumentException("must have from 1 to " + LONGEST_PATTERN + " characters");
        }
        try {
            return new JoinChoice(enabled, Joining.of(startOfLog, null, null).start());
        } catch (RegexSyntaxException e) {
            throw new IllegalArgumentException("column " + (e.offset() + 1) + ": " + e.getMessage(), e);
        }
    }

    static JoinChoice read(Definition given) {
        boolean enabled = given.refuseUnknownKeys().flag("is_enabled", true);
        try {
            return of(enabled, given.optionalText(START_OF_LOG));
        } catch (IllegalArgumentException e) {
            given.problem(START_OF_LOG, String.valueOf(e.getMessage()));
            return new JoinChoice(enabled, null);
        }
    }

    @JsonProperty(START_OF_LOG)
    @JsonInclude(JsonInclude.Include.NON_NULL)
    @Nullable
    String startOfLog() {
        return start == null ? null : start.toString();
    }

    /** Empty if the choice leaves the patterns to others. */
    public Optional<Joining> joining() {
        return enabled
                ? Optional.ofNullable(start).map(pattern -> new Joining(pattern, null, null))
                : Optional.of(Joining.OFF);
    }
}
