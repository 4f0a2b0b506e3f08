package dev.millrace.runtime;

/** Bytes that were said to be JSON and are not. The message says where and why. */
public final class MalformedJsonException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    MalformedJsonException(String message, Throwable cause) {
        super(message, cause);
    }
}
