package dev.millrace.runtime.reading;

/** A reader cannot start or go on. The message is for the user. */
public final class ReadRefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Reason {
        /** Other readers have the memory, so it may succeed later. */
        BUSY,
        /** It needs more than an organization ever gets. */
        TOO_LARGE,
        /** Nobody waits for its result any more. */
        CANCELLED
    }

    private final Reason reason;

    private ReadRefusedException(Reason reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    static ReadRefusedException busy() {
        return new ReadRefusedException(
                Reason.BUSY, "Other searches and queries are using this organization's memory; try again shortly");
    }

    public static ReadRefusedException busy(String message) {
        return new ReadRefusedException(Reason.BUSY, message);
    }

    static ReadRefusedException tooLarge(long shareBytes) {
        return new ReadRefusedException(
                Reason.TOO_LARGE,
                "This needs more than the " + (shareBytes >> 20)
                        + " MB of memory that an organization may read with. Ask for less, or give the node a larger heap");
    }

    static ReadRefusedException cancelled() {
        return new ReadRefusedException(Reason.CANCELLED, "The client has closed its connection");
    }

    public Reason reason() {
        return reason;
    }
}
