package dev.millrace.grok;

import dev.millrace.grok.filter.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code %{matcher:destination:filter}} in a rule's line, as written.
 *
 * @param grouped whether it has a colon, which makes one unit of the rule that it names
 * @param destination the keys of the attribute; empty if there is none
 */
record Token(
        int from,
        int to,
        Call matcher,
        boolean grouped,
        List<String> destination,
        @Nullable Call filter,
        int filterAt) {
    boolean captures() {
        return !destination.isEmpty() || filter != null;
    }
}
