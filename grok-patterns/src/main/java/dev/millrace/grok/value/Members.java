package dev.millrace.grok.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds members whose names come from a log: dots make levels, and null and empty containers are left out. */
public final class Members {
    /** The deepest that a value read from a log is nested. Code that walks a tree may recurse this far. */
    public static final int MAX_DEPTH = 100;

    /** A longer name is not repeated in front of each member that clashes with it. */
    private static final int MAX_REPEATED_NAME = 128;

    private Members() {}

    /**
     * Adds a member to a tree that is being built. Objects under one name are merged. Where a scalar and an object want
     * the same name, the scalar gets it and the object's members stand beside it as {@code name.member}.
     */
    public static void add(Tree tree, String name, @Nullable Object value) {
        add(tree, name, levels(name), value);
    }

    /** The same, for a caller that knows the name's {@link #levels}. */
    public static void add(Tree tree, String name, int levels, @Nullable Object value) {
        if (value == null || value == Null.VALUE || isEmptyContainer(value)) {
            return;
        }
        if (levels == 1 || levels > MAX_DEPTH) {
            insert(tree, name, value);
            return;
        }
        Object nested = value;
        int end = name.length();
        for (int dot = name.lastIndexOf('.'); dot > 0; dot = name.lastIndexOf('.', dot - 1)) {
            nested = new Tree().put(name.substring(dot + 1, end), nested);
            end = dot;
        }
        insert(tree, name.substring(0, end), nested);
    }

    /** How many levels a name makes. One with an empty part, such as {@code ..} or {@code .env}, is not split. */
    public static int levels(String name) {
        int levels = 1;
        int start = 0;
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', start)) {
            if (dot == start || dot == name.length() - 1) {
                return 1;
            }
            levels++;
            start = dot + 1;
        }
        return levels;
    }

    private static boolean isEmptyContainer(Object value) {
        if (value instanceof String || value instanceof Number) {
            return false;
        }
        return value instanceof Tree tree ? tree.isEmpty() : value instanceof List<?> list && list.isEmpty();
    }

    private static void insert(Tree tree, String key, Object value) {
        Object present = tree.putIfAbsent(key, value);
        if (present == null) {
            return;
        }
        if (value instanceof Tree added) {
            if (present instanceof Tree) {
                insertAll(tree.writableChild(key), "", added);
            } else {
                placeBeside(tree, key, added);
            }
            return;
        }
        tree.put(key, value);
        if (present instanceof Tree displaced) {
            placeBeside(tree, key, displaced);
        }
    }

    private static void placeBeside(Tree tree, String key, Tree object) {
        if (key.length() <= MAX_REPEATED_NAME) {
            insertAll(tree, key + ".", object);
            return;
        }
        String spare = key + ".";
        Object taken = tree.get(spare);
        if (taken != null && !(taken instanceof Tree)) {
            tree.put(spare, new Tree().put("", taken));
        }
        insert(tree, spare, object);
    }

    private static void insertAll(Tree tree, String prefix, Tree added) {
        for (int i = 0; i < added.size(); i++) {
            insert(tree, prefix.isEmpty() ? added.keyAt(i) : prefix + added.keyAt(i), added.valueAt(i));
        }
    }
}
