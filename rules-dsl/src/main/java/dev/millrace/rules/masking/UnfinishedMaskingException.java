package dev.millrace.rules.masking;

/** Part of a log could not be examined, so none of it may be shown. */
public final class UnfinishedMaskingException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnfinishedMaskingException(String rule) {
        super("The masking rule \"" + rule + "\" exhausted its budget on this log", null, false, false);
    }
}
