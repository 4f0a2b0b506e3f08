package dev.millrace.runtime;

/** What a flow does to a batch between source and sinks. It deals with bad items itself: a throw retries them all. */
@FunctionalInterface
public interface Stage<I, O> {
    Batch<O> apply(Batch<I> batch);
}
