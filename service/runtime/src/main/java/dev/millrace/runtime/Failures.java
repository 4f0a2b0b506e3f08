package dev.millrace.runtime;

import com.fasterxml.jackson.databind.JsonMappingException;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words for what went wrong. */
public final class Failures {
    private Failures() {}

    /** The message of the innermost cause that has one: the wrappers around it rarely add anything. */
    public static String describe(Throwable failure) {
        String description = failure.getClass().getSimpleName();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause.getMessage() != null && !cause.getMessage().isBlank()) {
                description = cause.getMessage().lines().findFirst().orElse(description);
            }
        }
        return description;
    }

    /** Where in its JSON a value did not fit, such as {@code processors[1].source}. */
    public static String placeOf(JsonMappingException failure) {
        return failure.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(Collectors.joining())
                .replaceFirst("^\\.", "");
    }

    /** Several problems as one, or none. */
    public static Optional<String> joined(Stream<String> problems) {
        return problems.reduce((first, second) -> first + "; " + second);
    }
}
