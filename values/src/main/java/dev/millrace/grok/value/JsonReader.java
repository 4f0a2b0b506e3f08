package dev.millrace.grok.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON into {@link Tree} values. A log is read <em>cleaned</em>, as {@link Members#add} describes. Nothing is
 * nested deeper than {@link Members#MAX_DEPTH} unless it is a processed log, and a number that no numeric type holds is
 * kept as its text.
 */
public final class JsonReader {
    /** Converting an integer takes time that grows with the square of its length. */
    private static final int MAX_INTEGER_DIGITS = 1_000;

    private static final int SAFE_LONG_DIGITS = 18;

    /** Up to this length, {@link Values#number} is quicker than Jackson. */
    private static final int SHORT_DECIMAL = 15;

    /** After a longer log, a parser's buffers are too large to keep. */
    private static final int MAX_LENGTH_FOR_REUSE = 64 * 1024;

    /** Room in a log's outermost object, which spares most logs its growth. */
    private static final int USUAL_MEMBERS = 12;

    /** Processors can nest attributes 256 levels deep, and a document or an archive's line lies around those. */
    private static final int MORE_LEVELS_IF_PROCESSED = 160;

    private static final int MAX_SHARED_NAME = 256;
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /** Jackson keeps a few thousand names for reuse between logs, so it is given only short ones. */
    private static final ReusedParser.Factory SHARED_NAMES = new ReusedParser.Factory(settings(true, MAX_SHARED_NAME));

    private static final ThreadLocal<ReusedParser> PARSERS = ThreadLocal.withInitial(SHARED_NAMES::reusedParser);

    private static final JsonFactory ANY_NAMES =
            settings(false, Integer.MAX_VALUE).build();

    private static final JsonFactory AS_WRITTEN =
            settings(true, StreamReadConstraints.DEFAULT_MAX_NAME_LEN).build();

    private JsonReader() {}

    /** The cleaned object, or null unless the bytes are exactly one JSON object. Invalid UTF-8 reads as U+FFFD. */
    public static @Nullable Tree readObject(byte[] bytes, int offset, int length) {
        int first = offset;
        int last = offset + length - 1;
        while (first < last && isBlank(bytes[first])) {
            first++;
        }
        while (first < last && isBlank(bytes[last])) {
            last--;
        }
        if (first >= last || bytes[last] != '}' || bytes[first] != '{' && bytes[first] != (byte) 0xEF) {
            return null;
        }
        // Jackson reads bytes faster than text, but refuses some invalid UTF-8 and lets overlong forms through.
        Tree tree = Latin1.isAscii(bytes, first, last) ? readAscii(bytes, first, last + 1 - first) : null;
        return tree != null ? tree : readObject(new String(bytes, first, last + 1 - first, StandardCharsets.UTF_8));
    }

    /** The cleaned object, or null unless the text is exactly one JSON object. */
    public static @Nullable Tree readObject(String text) {
        String json = !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? text.substring(1) : text;
        return looksLikeObject(json) ? (Tree) readCleaned(json, false) : null;
    }

    /** Like {@link #readObject(byte[], int, int)}, for a log that processors may have nested deeper. */
    public static @Nullable Tree readProcessedObject(byte[] bytes, int offset, int length) {
        Tree usual = readObject(bytes, offset, length);
        if (usual != null) {
            return usual;
        }
        try (JsonParser in = ANY_NAMES.createParser(new String(bytes, offset, length, StandardCharsets.UTF_8))) {
            Object value = value(in, in.nextToken(), -MORE_LEVELS_IF_PROCESSED, true);
            return value instanceof Tree tree && in.nextToken() == null ? tree : null;
        } catch (IOException notJson) {
            return null;
        }
    }

    /** The cleaned value that the text starts with, or null. Any text may follow an object or an array. */
    public static @Nullable Object readLeading(String text) {
        int first = skipBlanks(text, 0);
        boolean mayBeJson = first < text.length() && "{[\"-0123456789tf".indexOf(text.charAt(first)) >= 0;
        return mayBeJson ? readCleaned(text, true) : null;
    }

    /**
     * The value at the parser's current token, with its keys and empty containers as written, leaving the parser on the
     * value's last token. A null member is {@link Null#VALUE}.
     */
    public static @Nullable Object read(JsonParser in) throws IOException {
        return value(in, in.currentToken(), 0, false);
    }

    /** Like {@link #read}, for a log, or a part of one, that processors may have nested deeper. */
    public static @Nullable Object readProcessed(JsonParser in) throws IOException {
        return value(in, in.currentToken(), -MORE_LEVELS_IF_PROCESSED, false);
    }

    /** A parser for {@link #read}, with the limits and leniency that logs are read under. */
    public static JsonParser parser(byte[] utf8, int offset, int length) throws IOException {
        return AS_WRITTEN.createParser(utf8, offset, length);
    }

    /** Null leaves the decision to the reader of text, which also takes long names and unpaired surrogates. */
    private static @Nullable Tree readAscii(byte[] bytes, int offset, int length) {
        if (bytes[offset + 1] != '"' && !isBlank(bytes[offset + 1])) {
            return null;
        }
        ReusedParser in = PARSERS.get();
        boolean reusable = false;
        try {
            in.feed(bytes, offset, offset + length);
            Tree tree = (Tree) value(in, in.nextToken(), 0, true);
            reusable = length <= MAX_LENGTH_FOR_REUSE && !in.isFull();
            return in.finish() ? tree : null;
        } catch (IOException undecided) {
            return null;
        } finally {
            if (!reusable) {
                PARSERS.remove();
            }
        }
    }

    private static @Nullable Object readCleaned(String text, boolean allowTail) {
        try {
            try {
                return readCleaned(SHARED_NAMES, text, allowTail);
            } catch (StreamConstraintsException longOrCollidingNames) {
                return readCleaned(ANY_NAMES, text, allowTail);
            }
        } catch (IOException notJson) {
            return null;
        }
    }

    private static @Nullable Object readCleaned(JsonFactory factory, String text, boolean allowTail)
            throws IOException {
        try (JsonParser in = factory.createParser(text)) {
            JsonToken first = in.nextToken();
            Object value = value(in, first, 0, true);
            return allowTail && first.isStructStart() || in.nextToken() == null ? value : null;
        }
    }

    private static @Nullable Object value(JsonParser in, @Nullable JsonToken token, int depth, boolean clean)
            throws IOException {
        if (token == null) {
            throw new JsonParseException(in, "Expected a value");
        }
        return switch (token) {
            case VALUE_STRING -> text(in);
            case VALUE_NUMBER_INT -> integer(in);
            case VALUE_NUMBER_FLOAT -> decimal(in);
            case VALUE_TRUE -> Boolean.TRUE;
            case VALUE_FALSE -> Boolean.FALSE;
            case VALUE_NULL -> null;
            case START_OBJECT -> object(in, depth, clean);
            case START_ARRAY -> array(in, deeper(in, depth, 1), clean);
            default -> throw new JsonParseException(in, "Expected a value");
        };
    }

    private static Tree object(JsonParser in, int depth, boolean clean) throws IOException {
        Tree tree = depth == 0 ? new Tree(USUAL_MEMBERS) : new Tree();
        for (Name known = nextName(in); in.currentToken() == JsonToken.FIELD_NAME; known = nextName(in)) {
            String name = known == null ? in.currentName() : known.text();
            int levels = !clean ? 1 : known == null ? Members.levels(name) : known.levels();
            Object value = value(in, in.nextToken(), deeper(in, depth, levels), clean);
            if (clean) {
                Object earlier = Members.add(tree, name, levels, value);
                if (earlier != null) {
                    // Masking ignores underscores in names, so a rule for the name covers this value too.
                    Members.keep(tree, name + "_", earlier);
                }
            } else {
                tree.put(name, value == null ? Null.VALUE : value);
            }
        }
        return tree;
    }

    /** Moves on, and returns the name that it comes to, if that is a known one. */
    private static @Nullable Name nextName(JsonParser in) throws IOException {
        if (in instanceof ReusedParser reused) {
            return reused.nextName();
        }
        String name = in.nextFieldName();
        return name == null ? null : Name.known(name);
    }

    private static List<@Nullable Object> array(JsonParser in, int depth, boolean clean) throws IOException {
        List<@Nullable Object> elements = new ArrayList<>();
        for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
            elements.add(value(in, token, depth, clean));
        }
        return elements;
    }

    private static int deeper(JsonParser in, int depth, int levels) throws JsonParseException {
        if (depth + levels > Members.MAX_DEPTH) {
            throw new JsonParseException(in, "Nested deeper than " + Members.MAX_DEPTH + " levels");
        }
        return depth + levels;
    }

    private static String text(JsonParser in) throws IOException {
        return in instanceof ReusedParser reused ? reused.takeText() : in.getText();
    }

    private static Object integer(JsonParser in) throws IOException {
        int length = in.getTextLength();
        if (length <= SAFE_LONG_DIGITS) {
            return in.getLongValue();
        }
        if (length > MAX_INTEGER_DIGITS) {
            return in.getText();
        }
        if (in.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            return in.getBigIntegerValue();
        }
        return in.getLongValue();
    }

    private static Object decimal(JsonParser in) throws IOException {
        double number = in.getTextLength() <= SHORT_DECIMAL ? Values.number(text(in)) : in.getDoubleValue();
        return Double.isFinite(number) ? (Object) number : in.getText();
    }

    /** Spares most text in braces the cost of an exception. */
    private static boolean looksLikeObject(String text) {
        int first = skipBlanks(text, 0);
        if (!text.startsWith("{", first)) {
            return false;
        }
        int last = text.length() - 1;
        while (isBlank(text.charAt(last))) {
            last--;
        }
        int second = skipBlanks(text, first + 1);
        return text.charAt(last) == '}' && (second == last || text.charAt(second) == '"');
    }

    private static int skipBlanks(String text, int from) {
        int at = from;
        while (at < text.length() && isBlank(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isBlank(int c) {
        return c == ' ' || c == '\n' || c == '\r' || c == '\t';
    }

    private static JsonFactoryBuilder settings(boolean shareNames, int maxNameLength) {
        return new JsonFactoryBuilder()
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .configure(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES, shareNames)
                .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNameLength(maxNameLength)
                        .maxNumberLength(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build());
    }
}
