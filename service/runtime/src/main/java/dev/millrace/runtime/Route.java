package dev.millrace.runtime;

import java.util.function.Predicate;

/** A sink, and the items that it wants. */
public record Route<T>(Predicate<T> wants, Sink<T> sink) {
    public static <T> Route<T> everythingTo(Sink<T> sink) {
        return new Route<>(item -> true, sink);
    }

    Batch<T> select(Batch<T> batch) {
        return batch.with(batch.items().stream().filter(wants).toList());
    }
}
