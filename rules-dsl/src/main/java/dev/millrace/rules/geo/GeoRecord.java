package dev.millrace.rules.geo;

import dev.millrace.grok.value.Tree;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A database's entry for a network, which is written like {@code 192.0.2.0/24}. */
public record GeoRecord(Map<?, ?> data, String network) {
    /** The parts that Datadog has attributes for, whichever layout the database has. */
    public Tree place() {
        return Places.of(data);
    }

    public @Nullable Object member(String... keys) {
        return Places.member(data, keys);
    }
}
