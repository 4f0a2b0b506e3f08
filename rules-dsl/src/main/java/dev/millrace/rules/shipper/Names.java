package dev.millrace.rules.shipper;

import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Tree;
import dev.millrace.grok.value.Values;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The attributes under which different shippers send one fact. */
final class Names {
    private final Path[] paths;

    Names(String... dotted) {
        this.paths = Stream.of(dotted).map(Path::dotted).toArray(Path[]::new);
    }

    /** The first value that is a scalar and not blank. */
    @Nullable
    Object value(Tree log) {
        for (Path path : paths) {
            Object value = path.get(log);
            String text = Values.text(value);
            if (text != null && !text.isBlank()) {
                return value;
            }
        }
        return null;
    }

    @Nullable
    String text(Tree log) {
        return Values.text(value(log));
    }
}
