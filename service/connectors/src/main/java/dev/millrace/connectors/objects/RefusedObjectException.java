package dev.millrace.connectors.objects;

import java.io.IOException;

/** The store has answered, and asking again will not change its mind: a wrong key, a missing bucket, a frozen object. */
public final class RefusedObjectException extends IOException {
    private static final long serialVersionUID = 1L;

    RefusedObjectException(String message) {
        super(message);
    }
}
