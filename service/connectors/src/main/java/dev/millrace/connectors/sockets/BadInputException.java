package dev.millrace.connectors.sockets;

import java.io.IOException;

/** Ends a connection. What came before is still passed on. */
final class BadInputException extends IOException {
    private static final long serialVersionUID = 1L;

    private final DroppedLogs.Reason reason;

    BadInputException(DroppedLogs.Reason reason, String detail) {
        super(detail);
        this.reason = reason;
    }

    DroppedLogs.Reason reason() {
        return reason;
    }
}
