package dev.millrace.rules.trace;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.EventWriter;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The differences between two states of a log, field by field. */
public final class Changes {
    private Changes() {}

    /** A field as a query names it, such as {@code status} or {@code @http.method}. Null stands for absent. */
    public record Change(
            String field, @Nullable Object before, @Nullable Object after) {}

    /** The log as it is now, in a form that later changes do not reach. An array is one value. */
    public static Map<String, Object> snapshot(Event event) {
        Map<String, Object> fields = new LinkedHashMap<>();
        Tree reserved = EventWriter.toTree(event);
        reserved.remove("attributes");
        putMembers(fields, "", reserved);
        putMembers(fields, "@", event.attributes());
        return fields;
    }

    public static List<Change> between(Map<String, Object> before, Map<String, Object> after) {
        Set<String> fields = new LinkedHashSet<>(before.keySet());
        fields.addAll(after.keySet());
        return fields.stream()
                .filter(field -> !Objects.equals(before.get(field), after.get(field)))
                .map(field -> new Change(field, before.get(field), after.get(field)))
                .toList();
    }

    private static void putMembers(Map<String, Object> fields, String prefix, Tree tree) {
        for (int i = 0; i < tree.size(); i++) {
            if (tree.valueAt(i) instanceof Tree child && !child.isEmpty()) {
                putMembers(fields, prefix + tree.keyAt(i) + ".", child);
            } else {
                fields.put(prefix + tree.keyAt(i), Tree.copyOf(tree.valueAt(i)));
            }
        }
    }
}
