package dev.millrace.grok.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.core.json.JsonWriteContext;
import com.fasterxml.jackson.core.json.UTF8JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Jackson's generator with a short cut for whole trees. A tree is well-formed by its nature, so its punctuation and
 * names go straight into the buffer, without the state that Jackson keeps and checks for each token.
 */
final class TreeGenerator extends UTF8JsonGenerator {
    private static final int NAME_BITS = 12;
    private static final int MAX_KEPT_NAME = 64;
    private static final int MAX_LONG_LENGTH = 24;

    /** From here on, a double is spelled with an exponent. */
    private static final double PLAIN_DOUBLES = 1e7;

    /** Names seen before. Shared without a lock: entries are immutable, so a stale read only costs one encoding. */
    private static final @Nullable Name[] NAMES = new Name[1 << NAME_BITS];

    /** The JSON has the quotes and the colon, and its first sixteen bytes are also kept as two words. */
    private record Name(String text, byte[] json, int length, long first, long second) {
        static Name of(String text) {
            byte[] json = (JsonWriter.toText(text) + ':').getBytes(StandardCharsets.US_ASCII);
            ByteBuffer words =
                    ByteBuffer.wrap(Arrays.copyOf(json, 2 * Long.BYTES)).order(ByteOrder.LITTLE_ENDIAN);
            return new Name(text, json, json.length, words.getLong(), words.getLong());
        }
    }

    /** Makes these in place of Jackson's UTF-8 generators, with nothing between top-level values. */
    static final class Factory extends JsonFactory {
        private static final long serialVersionUID = 1L;

        Factory(JsonFactoryBuilder settings) {
            super(settings.rootValueSeparator((String) null));
        }

        @Override
        protected JsonGenerator _createUTF8Generator(OutputStream out, IOContext context) {
            return new TreeGenerator(context, _generatorFeatures, out).setRootValueSeparator(null);
        }
    }

    /** At the top level, Jackson writes a scalar and nothing around it. */
    private final JsonWriteContext topLevel = JsonWriteContext.createRootContext(null);

    private TreeGenerator(IOContext context, int features, OutputStream out) {
        super(context, features, null, out, '"');
    }

    void writeWhole(Object value) throws IOException {
        _verifyValueWrite("write a value");
        JsonWriteContext outer = _writeContext;
        _writeContext = topLevel;
        try {
            value(value, outer.getNestingDepth());
        } finally {
            _writeContext = outer;
        }
    }

    private void value(@Nullable Object value, int depth) throws IOException {
        if (value instanceof String text) {
            text(text);
        } else if (value instanceof Long number) {
            digits(number);
        } else if (value instanceof Double number && isWhole(number)) {
            digits(number.longValue());
            put('.');
            put('0');
        } else if (value instanceof Tree tree) {
            object(tree, depth + 1);
        } else if (value instanceof Number || !(value instanceof List<?> list)) {
            JsonWriter.writeScalar(value, this);
        } else {
            array(list, depth + 1);
        }
    }

    private void object(Tree tree, int depth) throws IOException {
        if (tree.isFrozen()) {
            writeRaw(JsonWriter.serialized(tree));
            return;
        }
        _streamWriteConstraints.validateNestingDepth(depth);
        put('{');
        for (int i = 0; i < tree.size(); i++) {
            if (i > 0) {
                put(',');
            }
            name(tree.keyAt(i));
            value(tree.valueAt(i), depth);
        }
        put('}');
    }

    private void array(List<?> list, int depth) throws IOException {
        _streamWriteConstraints.validateNestingDepth(depth);
        put('[');
        boolean first = true;
        for (Object element : list) {
            if (!first) {
                put(',');
            }
            first = false;
            value(element, depth);
        }
        put(']');
    }

    private void name(String name) throws IOException {
        int slot = name.hashCode() * 0x9E3779B9 >>> Integer.SIZE - NAME_BITS;
        Name known = NAMES[slot];
        if (known != null && known.text.equals(name)) {
            makeRoom(known.length + 2 * Long.BYTES);
            if (known.length <= 2 * Long.BYTES) {
                // Two stores cost less than a copy, and what they write past the name is overwritten.
                JsonText.putWord(_outputBuffer, _outputTail, known.first);
                JsonText.putWord(_outputBuffer, _outputTail + Long.BYTES, known.second);
            } else {
                System.arraycopy(known.json, 0, _outputBuffer, _outputTail, known.length);
            }
            _outputTail += known.length;
            return;
        }
        text(name);
        put(':');
        // Replacing seldom keeps two names that share a slot, or a flood of new ones, from being encoded over and over.
        if ((known == null || ThreadLocalRandom.current().nextInt(1024) == 0) && isShortAscii(name)) {
            NAMES[slot] = Name.of(name);
        }
    }

    private void text(String text) throws IOException {
        int length = text.length();
        if (length >= JsonText.MIN_LENGTH) {
            longText(text);
            return;
        }
        makeRoom(length + 2);
        byte[] buffer = _outputBuffer;
        int start = _outputTail;
        int special = 0;
        for (int i = 0; i < length; i++) {
            int c = text.charAt(i);
            buffer[start + 1 + i] = (byte) c;
            // Negative for a character that is not ASCII or needs an escape.
            special |= (0x7F - c) | (c - ' ') | ((c ^ '"') - 1) | ((c ^ '\\') - 1);
        }
        if (special < 0) {
            writeString(text);
            return;
        }
        buffer[start] = '"';
        buffer[start + 1 + length] = '"';
        _outputTail = start + length + 2;
    }

    private void longText(String text) throws IOException {
        long most = 2L * text.length() + 2;
        boolean fits = most <= _outputEnd;
        if (fits) {
            makeRoom((int) most);
        }
        byte[] target = fits ? _outputBuffer : new byte[Math.toIntExact(most)];
        int end = JsonText.write(text, target, fits ? _outputTail : 0);
        if (end < 0) {
            writeString(text);
        } else if (fits) {
            _outputTail = end;
        } else {
            writeRawUTF8String(target, 1, end - 2);
        }
    }

    private void digits(long number) throws IOException {
        makeRoom(MAX_LONG_LENGTH);
        _outputTail = NumberOutput.outputLong(number, _outputBuffer, _outputTail);
    }

    /** Most doubles in logs are whole, and those need no search for their shortest digits. */
    private static boolean isWhole(double number) {
        return number >= 1 && number < PLAIN_DOUBLES && number == (int) number;
    }

    private void put(char punctuation) throws IOException {
        makeRoom(1);
        _outputBuffer[_outputTail++] = (byte) punctuation;
    }

    private void makeRoom(int bytes) throws IOException {
        if (_outputTail + bytes > _outputEnd) {
            _flushBuffer();
        }
    }

    private static boolean isShortAscii(String name) {
        return name.length() <= MAX_KEPT_NAME && name.chars().allMatch(c -> c < 0x80);
    }
}
