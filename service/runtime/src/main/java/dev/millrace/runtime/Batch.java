package dev.millrace.runtime;

import java.util.List;

/**
 * Items that travel and are acknowledged together.
 *
 * @param lane whose share of the flow the batch uses; in the built-in flow, its organization
 * @param redelivered whether some items may have been written before, by a run that did not get to say so
 */
public record Batch<T>(String lane, List<T> items, boolean redelivered) {
    public <U> Batch<U> with(List<U> otherItems) {
        return new Batch<>(lane, otherItems, redelivered);
    }
}
