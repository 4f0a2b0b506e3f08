package dev.millrace.rules.geo;

import dev.millrace.grok.value.Tree;
import org.jspecify.annotations.Nullable;

/** Tells where an IP address is. Safe on any thread, and never asks DNS. */
@FunctionalInterface
public interface GeoDatabase {
    /**
     * A frozen tree: the place; {@code {}} for a valid address that is not in the data; {@code {"invalidAddress": text}}
     * for any other value. Null for empty text.
     */
    @Nullable
    Tree locate(Object value);

    /** All that is known of an address, as the data has it. Null if nothing is, or if the data is not made of records. */
    default @Nullable GeoRecord recordOf(byte[] address) {
        return null;
    }
}
