package dev.millrace.runtime;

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
}
