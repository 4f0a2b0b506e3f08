package dev.millrace.runtime;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An iterator over whatever {@link #find()} returns until that is null. */
abstract class Lookahead<T> implements Iterator<T> {
    private @Nullable T found;

    abstract @Nullable T find();

    @Override
    public final boolean hasNext() {
        if (found == null) {
            found = find();
        }
        return found != null;
    }

    @Override
    public final T next() {
        T next = found == null ? find() : found;
        if (next == null) {
            throw new NoSuchElementException();
        }
        found = null;
        return next;
    }
}
