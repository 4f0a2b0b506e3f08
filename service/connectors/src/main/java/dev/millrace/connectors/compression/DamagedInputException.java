package dev.millrace.connectors.compression;

import dev.millrace.runtime.Failures;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The bytes arrived, but are not what the options say. Reading them again cannot help. */
public final class DamagedInputException extends IOException {
    private static final long serialVersionUID = 1L;

    public DamagedInputException(String message, @Nullable Throwable cause) {
        super(cause == null || cause.getMessage() == null ? message : message + ": " + Failures.describe(cause));
        if (cause != null) {
            addSuppressed(cause);
        }
    }
}
