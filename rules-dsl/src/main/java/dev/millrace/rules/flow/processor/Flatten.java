package dev.millrace.rules.flow.processor;

import dev.millrace.grok.value.Null;
import dev.millrace.grok.value.Pairs;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.flow.Pointer;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.processor.Growth;
import dev.millrace.rules.processor.Processor;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code flatten}: gives each leaf of an object a key such as {@code a.b[0].c}. */
record Flatten(
        Place source,
        Place target,
        Set<String> excluded,
        boolean removes,
        @Nullable String indexMark,
        char separator,
        List<String> failureTags)
        implements Processor {
    static Processor read(Options options) {
        boolean withoutIndexes = options.flag("remove_list_indices", false);
        boolean withoutBrackets = options.flag("remove_brackets", false);
        if (withoutBrackets && !withoutIndexes) {
            options.problem("remove_brackets", "needs remove_list_indices");
        }
        Flatten flatten = new Flatten(
                Place.read(options, options.required("source")),
                Place.read(options, options.required("target")),
                Set.copyOf(options.texts("exclude_keys")),
                options.flag("remove_processed_fields", false),
                withoutBrackets ? "" : withoutIndexes ? "[]" : null,
                Parts.character(options, "flatten_separator", '.'),
                options.texts("tags_on_failure"));
        return Parts.when(options, "flatten_when", Parts.tagging(flatten.failureTags, flatten));
    }

    @Override
    public boolean process(Event event, Context context) {
        if (!(source.get(event) instanceof Tree object)) {
            return Parts.fail(event, failureTags);
        }
        Pairs leaves = new Pairs();
        for (int i = 0; i < object.size(); i++) {
            if (!excluded.contains(object.keyAt(i))) {
                walk(new StringBuilder(object.keyAt(i)), object.valueAt(i), leaves, event);
            }
        }
        if (removes) {
            Tree rest = Keys.only(object, excluded::contains);
            Pointer key = source.pointer();
            if (key != null && rest.isEmpty()) {
                key.remove(event.attributes());
            } else {
                source.set(event, rest);
            }
        }
        target.addMembers(event, leaves.asWritten(), true);
        return true;
    }

    private void walk(StringBuilder path, @Nullable Object value, Pairs leaves, Event event) {
        int length = path.length();
        if (value instanceof Tree tree && !tree.isEmpty()) {
            for (int i = 0; i < tree.size(); i++) {
                walk(path.append(separator).append(tree.keyAt(i)), tree.valueAt(i), leaves, event);
                path.setLength(length);
            }
        } else if (value instanceof List<?> list && !list.isEmpty()) {
            for (int i = 0; i < list.size(); i++) {
                walk(path.append(indexMark == null ? "[" + i + "]" : indexMark), list.get(i), leaves, event);
                path.setLength(length);
            }
        } else {
            Growth.admit(event, length + (removes ? 0 : Growth.sizeOf(value, 0)));
            leaves.add(
                    path.toString(),
                    value == null ? Null.VALUE : value instanceof List ? List.of() : Tree.copyOf(value));
        }
    }
}
