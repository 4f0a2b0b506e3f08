package dev.millrace.rules.limits;

import dev.millrace.grok.value.Tree;
import java.util.function.BiConsumer;

/** Receives the parts of a log that are within the limits, and so can be searched for. */
public interface SearchableVisitor {
    /**
     * One value of an attribute. Each element of an array comes under the array's own path.
     *
     * @param path keys joined by dots
     * @param value a {@code String}, {@code Long}, {@code Double}, {@code BigInteger} or {@code Boolean}
     */
    void attribute(String path, Object value);

    /** All the values of a frozen tree of scalars and such trees. It recurs, so a visitor may keep what it makes of it. */
    default void shared(String path, Tree tree) {
        forEachValue(path, tree, this::attribute);
    }

    void tag(String tag);

    static void forEachValue(String path, Tree tree, BiConsumer<String, Object> action) {
        for (int i = 0; i < tree.size(); i++) {
            String inner = DottedPaths.join(path, tree.keyAt(i));
            if (tree.valueAt(i) instanceof Tree child) {
                forEachValue(inner, child, action);
            } else {
                action.accept(inner, tree.valueAt(i));
            }
        }
    }
}
