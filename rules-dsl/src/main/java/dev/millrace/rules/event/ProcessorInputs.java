package dev.millrace.rules.event;

import java.util.ArrayList;
import java.util.List;

/**
 * What processors had to work with on one log. Masking needs it, because they may cut a secret into pieces, or move it
 * to another name, and then remove the text in which it could be recognised.
 *
 * @param before a copy of the log from before the processors. Its texts and numbers are the same objects as the log's
 *     were
 * @param lookedUp values such as a category's name or a country, which are equal to a part of a secret only by chance
 */
public record ProcessorInputs(Event before, List<Read> reads, List<Object> lookedUp) {
    /** An attribute that a processor read or removed. */
    public record Read(String path, Object value) {}

    ProcessorInputs(Event before) {
        this(before, new ArrayList<>(), new ArrayList<>());
    }

    ProcessorInputs copy() {
        return new ProcessorInputs(before, new ArrayList<>(reads), new ArrayList<>(lookedUp));
    }
}
