package dev.millrace.grok.value;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that keeps its members in insertion order.
 *
 * <p>A value is a {@code String}, {@code Long}, {@code Double}, {@code BigInteger}, {@code Boolean}, {@code Tree} or a
 * {@code List} of values. A list element may be null, but a member is at most {@link Null#VALUE}. Lists are never changed in place.
 *
 * <p>Most objects in a log have a handful of members, so they lie in one array and only large ones get a hash index.
 * A {@linkplain #freeze() frozen} tree can be shared between logs: {@link Path} and {@link #merge} copy it on write.
 */
public final class Tree {
    private static final int INDEXED_ABOVE = 24;
    private static final int FEW_MEMBERS = 4;

    private Object[] keysAndValues;
    private int size;
    private @Nullable KeyIndex index;
    private boolean frozen;
    private @Nullable Shape shape;

    /** Two bits for the hash of each key that was ever added, which answers most look-ups of absent keys at once. */
    private long keyBits;

    /** Two other bits for each key, for the look-ups that those let through. */
    private long moreKeyBits;

    /** A frozen tree as JSON, kept by {@link JsonWriter} from the first time that it writes it. */
    @Nullable
    SerializedString json;

    private @Nullable Object memo;

    public Tree() {
        this(FEW_MEMBERS);
    }

    /** With room for so many members before it must grow. */
    public Tree(int expected) {
        keysAndValues = new Object[2 * Math.max(expected, FEW_MEMBERS)];
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public String keyAt(int position) {
        return (String) keysAndValues[2 * position];
    }

    public Object valueAt(int position) {
        return keysAndValues[2 * position + 1];
    }

    public @Nullable Object get(String key) {
        int position = positionOf(key);
        return position < 0 ? null : valueAt(position);
    }

    /** Sets one member; dots in the key are ordinary characters. */
    public Tree put(String key, Object value) {
        requireWritable();
        int position = positionOf(key);
        if (position < 0) {
            append(key, value);
        } else {
            keysAndValues[2 * position + 1] = value;
        }
        return this;
    }

    /** Puts each member of the other tree. Unlike {@link #mergeAll}, it replaces an object whole. */
    public Tree putAll(Tree members) {
        for (int i = 0; i < members.size; i++) {
            put(members.keyAt(i), members.valueAt(i));
        }
        return this;
    }

    /** Sets a member that is not there yet; otherwise changes nothing and returns its value. */
    public @Nullable Object putIfAbsent(String key, Object value) {
        requireWritable();
        int position = positionOf(key);
        if (position >= 0) {
            return valueAt(position);
        }
        append(key, value);
        return null;
    }

    /** Like {@link #put}, but an object that meets an object is merged into it, with the new values winning. */
    public void merge(String key, Object value) {
        if (value instanceof Tree added && get(key) instanceof Tree) {
            writableChild(key).mergeAll(added);
        } else {
            put(key, value);
        }
    }

    public void mergeAll(Tree added) {
        if (size == 0 && !frozen) {
            // The usual case for a parser's result, and it needs no look-ups.
            keysAndValues = added.keysAndValues.clone();
            size = added.size;
            keyBits = added.keyBits;
            moreKeyBits = added.moreKeyBits;
            index = null;
            return;
        }
        for (int i = 0; i < added.size; i++) {
            merge(added.keyAt(i), added.valueAt(i));
        }
    }

    public @Nullable Object remove(String key) {
        requireWritable();
        int position = positionOf(key);
        if (position < 0) {
            return null;
        }
        Object removed = valueAt(position);
        size--;
        System.arraycopy(keysAndValues, 2 * position + 2, keysAndValues, 2 * position, 2 * (size - position));
        index = null;
        return removed;
    }

    public void clear() {
        requireWritable();
        size = 0;
        index = null;
    }

    /** The object under a key, ready to be changed: created if absent or not an object, and copied if frozen. */
    public Tree writableChild(String key) {
        requireWritable();
        int position = positionOf(key);
        if (position < 0) {
            Tree child = new Tree();
            append(key, child);
            return child;
        }
        Tree child = valueAt(position) instanceof Tree existing ? existing.writable() : new Tree();
        keysAndValues[2 * position + 1] = child;
        return child;
    }

    /** This tree, or a copy of it if it is frozen. */
    public Tree writable() {
        return frozen ? copy() : this;
    }

    /** A writable copy that shares nothing changeable with this tree. */
    public Tree copy() {
        Tree copy = new Tree();
        copy.keysAndValues = keysAndValues.clone();
        copy.size = size;
        copy.keyBits = keyBits;
        copy.moreKeyBits = moreKeyBits;
        for (int i = 0; i < size; i++) {
            copy.keysAndValues[2 * i + 1] = copyOf(valueAt(i));
        }
        return copy;
    }

    /** A value that can be stored in a second place without the two changing together. */
    public static Object copyOf(Object value) {
        if (value instanceof Tree tree) {
            return tree.frozen ? tree : tree.copy();
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>(list.size());
            list.forEach(element -> copy.add(element == null ? null : copyOf(element)));
            return copy;
        }
        return value;
    }

    /** Makes this tree and all inside it read-only, so that a cache can hand it to any number of logs. */
    public Tree freeze() {
        if (!frozen) {
            for (int i = 0; i < size; i++) {
                freezeValue(valueAt(i));
            }
            buildIndexIfLarge();
            shape = Shape.of(this);
            frozen = true;
        }
        return this;
    }

    /** Known for a frozen tree that holds only scalars and such trees. */
    public @Nullable Shape shape() {
        return shape;
    }

    /** What was last {@linkplain #remember remembered}. */
    public @Nullable Object memo() {
        return memo;
    }

    /** Keeps something that was worked out from a frozen tree. Threads share it without a lock, so it must be immutable. */
    public void remember(Object derived) {
        memo = derived;
    }

    public boolean isFrozen() {
        return frozen;
    }

    private static void freezeValue(@Nullable Object value) {
        if (value instanceof Tree tree) {
            tree.freeze();
        } else if (value instanceof List<?> list) {
            list.forEach(Tree::freezeValue);
        }
    }

    static long bitsOf(int hash) {
        return 1L << hash | 1L << (hash * 0x9E3779B9 >>> 26);
    }

    private static long moreBitsOf(int hash) {
        int mixed = hash * 0x9E3779B9;
        return 1L << (mixed >>> 20) | 1L << (mixed >>> 14);
    }

    /** True only if no key has these {@linkplain #bitsOf bits}. */
    boolean lacks(long bits) {
        return (bits & ~keyBits) != 0;
    }

    @SuppressWarnings("ReferenceEquality")
    private int positionOf(String key) {
        int hash = key.hashCode();
        if (lacks(bitsOf(hash)) || (moreBitsOf(hash) & ~moreKeyBits) != 0) {
            return -1;
        }
        buildIndexIfLarge();
        if (index != null) {
            return index.find(key, this);
        }
        // Most keys are interned, and finding one of those reads no other key.
        for (int i = 0; i < size; i++) {
            if (keysAndValues[2 * i] == key) {
                return i;
            }
        }
        for (int i = 0; i < size; i++) {
            if (hasKeyAt(i, key, hash)) {
                return i;
            }
        }
        return -1;
    }

    boolean hasKeyAt(int position, String key, int hash) {
        String candidate = keyAt(position);
        return candidate.hashCode() == hash && candidate.equals(key);
    }

    private void buildIndexIfLarge() {
        if (size > INDEXED_ABOVE && index == null) {
            index = new KeyIndex(this, keysAndValues.length / 2);
        }
    }

    private void append(String key, Object value) {
        if (2 * size == keysAndValues.length) {
            keysAndValues = Arrays.copyOf(keysAndValues, 4 * size);
            index = null;
        }
        int hash = key.hashCode();
        keyBits |= bitsOf(hash);
        moreKeyBits |= moreBitsOf(hash);
        keysAndValues[2 * size] = key;
        keysAndValues[2 * size + 1] = value;
        if (index != null) {
            index.add(key, size);
        }
        size++;
    }

    private void requireWritable() {
        if (frozen) {
            throw new IllegalStateException("A frozen tree is shared between logs and cannot be changed");
        }
    }

    /** Equal members, in any order. */
    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Tree that) || that.size != size) {
            return false;
        }
        for (int i = 0; i < size; i++) {
            Object theirs = that.get(keyAt(i));
            if (!valueAt(i).equals(theirs)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int i = 0; i < size; i++) {
            hash += keyAt(i).hashCode() ^ valueAt(i).hashCode();
        }
        return hash;
    }

    @Override
    public String toString() {
        return JsonWriter.toText(this);
    }
}
