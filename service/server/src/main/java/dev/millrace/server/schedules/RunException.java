package dev.millrace.server.schedules;

/** A window fails for a reason that the flow's author can mend. */
final class RunException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RunException(String message) {
        super(message, null, false, false);
    }
}
