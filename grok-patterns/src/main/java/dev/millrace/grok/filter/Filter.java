package dev.millrace.grok.filter;

import org.jspecify.annotations.Nullable;

/** The last part of a grok token: turns a captured value into another. Immutable, and safe on any thread. */
@FunctionalInterface
public interface Filter {
    /** Returns the new value, or null to drop the capture. Bad input never throws. */
    @Nullable
    Object apply(Object captured);
}
