package dev.millrace.connectors.s3;

import java.io.IOException;

/** A notice or its object is at fault, rather than the way to it. The option {@code on_error} is about these. */
final class UnreadableException extends IOException {
    private static final long serialVersionUID = 1L;

    UnreadableException(String message) {
        super(message);
    }
}
