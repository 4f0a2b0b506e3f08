package dev.millrace.runtime;

import java.time.Duration;
import java.util.List;

/**
 * Items that travel and are acknowledged together.
 *
 * @param lane whose share of the flow the batch uses; in the built-in flow, its organization
 * @param redelivered whether some items may have been written before, by a run that did not get to say so
 */
public record Batch<T>(String lane, List<T> items, boolean redelivered) {
    /** A batch that takes longer than this over a step may have been given to another node meanwhile. */
    public static final Duration HELD_UP_AFTER = Duration.ofSeconds(4);

    public <U> Batch<U> with(List<U> otherItems) {
        return new Batch<>(lane, otherItems, redelivered);
    }
}
