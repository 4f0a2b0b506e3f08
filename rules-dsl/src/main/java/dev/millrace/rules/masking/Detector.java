package dev.millrace.rules.masking;

import dev.millrace.grok.regex.RegexInput;

/** Finds one kind of sensitive text. */
@FunctionalInterface
interface Detector {
    /** Hears of a stretch of the text, {@code end} excluded. */
    @FunctionalInterface
    interface Finds {
        void add(int start, int end);
    }

    /** @throws UnfinishedMaskingException if not all of the text could be examined */
    void find(String text, RegexInput scratch, Finds finds);
}
