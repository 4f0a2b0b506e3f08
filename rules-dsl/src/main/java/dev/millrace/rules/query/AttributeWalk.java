package dev.millrace.rules.query;

import dev.millrace.grok.value.Tree;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tests the values at a dotted path. Lists are passed through, and a member named {@code a.b} is the same as {@code b}
 * inside {@code a}, as it is in the search index.
 *
 * @param test is given scalars and objects, never lists
 */
public record AttributeWalk(String path, Predicate<Object> test) {

    public boolean anyIn(Tree attributes) {
        return inMembers(attributes, 0);
    }

    /** An empty object or list leaves nothing in the search index, so it does not count as being there. */
    static boolean holdsScalar(Object value) {
        return anyScalar(value, scalar -> true);
    }

    /** Whether any scalar, at any depth, passes the test. */
    static boolean anyScalar(@Nullable Object value, Predicate<Object> test) {
        if (value instanceof Tree tree) {
            for (int i = 0; i < tree.size(); i++) {
                if (anyScalar(tree.valueAt(i), test)) {
                    return true;
                }
            }
            return false;
        }
        if (value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                if (anyScalar(list.get(i), test)) {
                    return true;
                }
            }
            return false;
        }
        return value != null && test.test(value);
    }

    private boolean inMembers(Tree tree, int offset) {
        int remaining = path.length() - offset;
        for (int i = 0; i < tree.size(); i++) {
            String key = tree.keyAt(i);
            int length = key.length();
            if (length > remaining) {
                // The path ends at a dot inside this key, so it names an object that holds the member.
                if (key.charAt(remaining) == '.'
                        && path.regionMatches(offset, key, 0, remaining)
                        && holdsScalar(tree.valueAt(i))
                        && test.test(tree)) {
                    return true;
                }
            } else if ((length == remaining || path.charAt(offset + length) == '.')
                    && path.startsWith(key, offset)
                    && inValue(tree.valueAt(i), offset + length)) {
                return true;
            }
        }
        return false;
    }

    private boolean inValue(@Nullable Object value, int consumed) {
        if (value instanceof Tree tree) {
            return consumed == path.length() ? test.test(tree) : inMembers(tree, consumed + 1);
        }
        if (!(value instanceof String) && value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                if (inValue(list.get(i), consumed)) {
                    return true;
                }
            }
            return false;
        }
        return value != null && consumed == path.length() && test.test(value);
    }
}
