package dev.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.grok.value.Null;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Whole events as bytes. Unlike JSON it keeps the type of every number, and names each key once.
 *
 * <p>An event is its type, receive time, timestamp, whether it lifts its attributes, tags, metadata and document, each
 * as a value. A value is a tag byte and its content. A key is the number of an earlier one, or the next number and its
 * text. A frozen tree or a long text that many events share, such as an OTLP resource, is likewise written once.
 */
public final class EventCodec {
    /** Whatever stores events stores this with them. */
    public static final byte VERSION = 1;

    private static final int SHARED_FROM_CHARS = 256;
    private static final int KEPT_BUFFER_BYTES = 1 << 20;
    private static final int MAX_DEPTH = 1000;

    /** A count below this takes one byte. Any other is this byte and four more. */
    private static final int LARGE = 255;

    private static final byte NULL = 0;
    private static final byte FALSE = 1;
    private static final byte TRUE = 2;
    private static final byte LONG = 3;
    private static final byte DOUBLE = 4;
    private static final byte BIG_INTEGER = 5;
    private static final byte BIG_DECIMAL = 6;
    private static final byte UTF8 = 7;
    private static final byte UTF16 = 8;
    private static final byte LIST = 9;
    private static final byte TREE = 10;
    private static final byte SHARED = 11;

    private EventCodec() {}

    /** @throws IllegalArgumentException if an event holds something that is no JSON value */
    public static byte[] encode(List<Event> events) {
        Writer out = new Writer();
        events.forEach(out::add);
        return Arrays.copyOf(out.bytes.array(), out.bytes.position());
    }

    /** @throws IllegalArgumentException if the bytes are not encoded events */
    public static List<Event> decode(ByteBuffer bytes) {
        Reader in = new Reader(bytes);
        List<Event> events = new ArrayList<>();
        try {
            while (bytes.hasRemaining()) {
                events.add(in.event());
            }
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("the record is cut short", e);
        }
        return events;
    }

    private static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("the event is more than " + MAX_DEPTH + " levels deep");
        }
    }

    /** Encodes events one by one. */
    public static final class Writer {
        private final Map<String, Integer> keys = new HashMap<>();
        private final IdentityHashMap<Object, Integer> shared = new IdentityHashMap<>();
        private ByteBuffer bytes = ByteBuffer.allocate(1024);
        private boolean sharing;

        /** @throws IllegalArgumentException if the event holds something that is no JSON value; it is then left out */
        public void add(Event event) {
            int position = bytes.position();
            int knownKeys = keys.size();
            int knownShared = shared.size();
            try {
                value(event.type(), 0);
                begin(LONG, Long.BYTES).bytes.putLong(event.receivedAt());
                begin(LONG, Long.BYTES).bytes.putLong(event.timestamp());
                begin(event.liftsAttributes() ? TRUE : FALSE, 0);
                value(event.tags(), 0);
                value(event.hasMetadata() ? event.metadata() : null, 0);
                value(event.attributes(), 0);
            } catch (IllegalArgumentException e) {
                bytes.position(position);
                keys.values().removeIf(number -> number >= knownKeys);
                shared.values().removeIf(number -> number >= knownShared);
                sharing = false;
                throw e;
            }
        }

        /** The events so far. It is valid until the next change. */
        public ByteBuffer bytes() {
            return bytes.slice(0, bytes.position());
        }

        public void clear() {
            keys.clear();
            shared.clear();
            bytes = bytes.capacity() > KEPT_BUFFER_BYTES ? ByteBuffer.allocate(KEPT_BUFFER_BYTES) : bytes.clear();
        }

        private void value(@Nullable Object value, int depth) {
            checkDepth(depth);
            boolean worthSharing = value instanceof String text
                    ? text.length() >= SHARED_FROM_CHARS
                    : value instanceof Tree tree && tree.isFrozen();
            if (!worthSharing || sharing || depth == 0) {
                whole(value, depth);
                return;
            }
            Integer known = shared.putIfAbsent(value, shared.size());
            begin(SHARED, 0).count(known == null ? shared.size() - 1 : known);
            if (known == null) {
                sharing = true;
                whole(value, depth);
                sharing = false;
            }
        }

        private void whole(@Nullable Object value, int depth) {
            if (value instanceof String text) {
                text(text);
            } else if (value instanceof Tree tree) {
                begin(TREE, 0).count(tree.size());
                for (int i = 0; i < tree.size(); i++) {
                    key(tree.keyAt(i));
                    value(tree.valueAt(i), depth + 1);
                }
            } else if (value instanceof List<?> list) {
                begin(LIST, 0).count(list.size());
                list.forEach(element -> value(element, depth + 1));
            } else {
                scalar(value);
            }
        }

        private void scalar(@Nullable Object value) {
            if (value instanceof Long number) {
                begin(LONG, Long.BYTES).bytes.putLong(number);
            } else if (value instanceof Double number) {
                begin(DOUBLE, Double.BYTES).bytes.putDouble(number);
            } else if (value instanceof Boolean truth) {
                begin(truth ? TRUE : FALSE, 0);
            } else if (value instanceof BigInteger || value instanceof BigDecimal) {
                begin(value instanceof BigInteger ? BIG_INTEGER : BIG_DECIMAL, 0)
                        .text(value.toString());
            } else if (value == null || value == Null.VALUE) {
                begin(NULL, 0);
            } else {
                throw new IllegalArgumentException("Not a JSON value: " + value.getClass());
            }
        }

        private void key(String key) {
            Integer known = keys.get(key);
            count(known == null ? keys.size() : known);
            if (known == null) {
                keys.put(key, keys.size());
                text(key);
            }
        }

        /** UTF-8 cannot hold half of a surrogate pair. */
        private void text(String text) {
            byte[] utf8 = text.getBytes(UTF_8);
            // Encoding turns a lone surrogate into a question mark, which is quicker to look for than the surrogate.
            boolean suspect = Bytes.indexOf(utf8, 0, utf8.length, (byte) '?') < utf8.length;
            for (int i = 0; suspect && i < text.length(); i++) {
                if (Character.isSurrogate(text.charAt(i))) {
                    begin(UTF16, 0).count(text.length());
                    reserve(2 * text.length());
                    text.chars().forEach(each -> bytes.putChar((char) each));
                    return;
                }
            }
            begin(UTF8, 0).count(utf8.length);
            reserve(utf8.length);
            bytes.put(utf8);
        }

        private void count(int count) {
            reserve(Integer.BYTES + 1);
            bytes.put((byte) Math.min(count, LARGE));
            if (count >= LARGE) {
                bytes.putInt(count);
            }
        }

        private Writer begin(byte tag, int length) {
            reserve(1 + length);
            bytes.put(tag);
            return this;
        }

        private void reserve(int length) {
            if (bytes.remaining() < length) {
                bytes = ByteBuffer.allocate(Math.max(2 * bytes.capacity(), bytes.position() + length))
                        .put(bytes.flip());
            }
        }
    }

    private static final class Reader {
        private final List<String> keys = new ArrayList<>();
        private final List<Object> shared = new ArrayList<>();
        private final ByteBuffer bytes;

        Reader(ByteBuffer bytes) {
            this.bytes = bytes;
        }

        Event event() {
            String type = next(String.class, 0);
            long receivedAt = next(Long.class, 0);
            long timestamp = next(Long.class, 0);
            boolean lifts = next(Boolean.class, 0);
            List<?> tags = next(List.class, 0);
            Object metadata = value(0);
            Event event = new Event(receivedAt, next(Tree.class, 0)).setType(type);
            event.setTimestamp(timestamp);
            event.setLiftsAttributes(lifts);
            if (!tags.isEmpty()) {
                event.setTags(tags.stream().map(String::valueOf).toList());
            }
            if (metadata instanceof Tree tree) {
                event.metadata().mergeAll(tree);
            }
            return event;
        }

        private <T> T next(Class<T> type, int depth) {
            Object value = value(depth);
            if (!type.isInstance(value)) {
                throw new IllegalArgumentException("the record is damaged");
            }
            return type.cast(Objects.requireNonNull(value));
        }

        private @Nullable Object value(int depth) {
            checkDepth(depth);
            byte tag = bytes.get();
            return switch (tag) {
                case NULL -> null;
                case FALSE -> Boolean.FALSE;
                case TRUE -> Boolean.TRUE;
                case LONG -> Long.valueOf(bytes.getLong());
                case DOUBLE -> Double.valueOf(bytes.getDouble());
                case BIG_INTEGER -> new BigInteger(next(String.class, depth + 1));
                case BIG_DECIMAL -> new BigDecimal(next(String.class, depth + 1));
                case LIST -> list(count(), depth + 1);
                case TREE -> tree(count(), depth + 1);
                case SHARED -> shared(number(), depth);
                default -> text(tag);
            };
        }

        private Object shared(int number, int depth) {
            if (number == shared.size()) {
                shared.add(
                        bytes.get(bytes.position()) == TREE
                                ? next(Tree.class, depth).freeze()
                                : text(bytes.get()));
            }
            return shared.get(number);
        }

        private String text(byte tag) {
            return switch (tag) {
                case UTF8 -> utf8(count());
                case UTF16 -> utf16(count());
                default -> throw new IllegalArgumentException("the record is damaged");
            };
        }

        private String utf8(int length) {
            int from = bytes.position();
            bytes.position(from + length);
            return new String(bytes.array(), bytes.arrayOffset() + from, length, UTF_8);
        }

        private String utf16(int length) {
            char[] text = new char[length];
            for (int i = 0; i < length; i++) {
                text[i] = bytes.getChar();
            }
            return new String(text);
        }

        private List<@Nullable Object> list(int size, int depth) {
            List<@Nullable Object> list = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                list.add(value(depth));
            }
            return list;
        }

        private Tree tree(int size, int depth) {
            Tree tree = new Tree();
            for (int i = 0; i < size; i++) {
                int key = number();
                if (key == keys.size()) {
                    keys.add(next(String.class, depth));
                }
                tree.put(keys.get(key), Objects.requireNonNullElse(value(depth), Null.VALUE));
            }
            return tree;
        }

        private int number() {
            int small = Byte.toUnsignedInt(bytes.get());
            return small < LARGE ? small : bytes.getInt();
        }

        /** Whatever is counted takes at least a byte. */
        private int count() {
            return Objects.checkIndex(number(), bytes.remaining() + 1);
        }
    }
}
