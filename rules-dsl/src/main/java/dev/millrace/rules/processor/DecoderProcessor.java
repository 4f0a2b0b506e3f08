package dev.millrace.rules.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.grok.value.Values;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.Event;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decodes Base64 or hexadecimal text. Input that was cut off gives what it still holds. */
record DecoderProcessor(Source source, Target target, Function<String, @Nullable Object> decoder) implements Processor {
    /** The size of a SHA-512 hash. Far larger numbers are slow to print. */
    private static final int MAX_INTEGER_DIGITS = 128;

    static Processor compile(Definition definition, Compilation compilation) {
        Source source = Source.read(definition, "source");
        Target target = Target.read(definition, "target");
        String encoding = definition.choice("binary_to_text_encoding", List.of("base64", "base16"));
        boolean integer = definition
                .choice("input_representation", List.of("utf_8", "integer"))
                .equals("integer");
        if (encoding.equals("base16")) {
            return new DecoderProcessor(
                    source, target, integer ? DecoderProcessor::hexInteger : DecoderProcessor::hexText);
        }
        if (integer && encoding.equals("base64")) {
            definition.problem("input_representation", "integer needs the encoding base16");
        }
        return new DecoderProcessor(source, target, DecoderProcessor::base64Text);
    }

    @Override
    public boolean process(Event event, Context context) {
        String encoded = Values.text(source.getOrMessage(event));
        Object decoded = encoded == null ? null : decoder.apply(encoded.strip());
        if (decoded == null) {
            return false;
        }
        target.write(event, decoded);
        return true;
    }

    /** Takes the standard and the URL-safe alphabet, with or without padding and line breaks. */
    private static @Nullable Object base64Text(String encoded) {
        int end = encoded.length();
        while (end > 0 && encoded.charAt(end - 1) == '=') {
            end--;
        }
        byte[] digits = new byte[end];
        int count = 0;
        for (int i = 0; i < end; i++) {
            char c = encoded.charAt(i);
            if (c < 0x80 && (Character.isLetterOrDigit(c) || c == '+' || c == '/' || c == '-' || c == '_')) {
                digits[count++] = (byte) (c == '-' ? '+' : c == '_' ? '/' : c);
            } else if (c != '\r' && c != '\n') {
                return null;
            }
        }
        // One digit left over is less than a byte.
        return utf8(Base64.getDecoder().decode(Arrays.copyOf(digits, count % 4 == 1 ? count - 1 : count)));
    }

    private static @Nullable Object hexText(String encoded) {
        String digits = hexDigits(encoded);
        return utf8(HexFormat.of().parseHex(digits, 0, digits.length() & ~1));
    }

    private static @Nullable Object hexInteger(String encoded) {
        String digits = hexDigits(encoded);
        if (digits.isEmpty() || digits.length() > MAX_INTEGER_DIGITS) {
            return null;
        }
        return Values.narrowed(new BigInteger(digits, 16));
    }

    /** The digits after an optional {@code 0x}; none if anything else is there. */
    private static String hexDigits(String encoded) {
        String digits = encoded.regionMatches(true, 0, "0x", 0, 2) ? encoded.substring(2) : encoded;
        for (int i = 0; i < digits.length(); i++) {
            if (!HexFormat.isHexDigit(digits.charAt(i))) {
                return "";
            }
        }
        return digits;
    }

    /** The text, without a last character that was cut in two; null for bytes that are not UTF-8. */
    private static @Nullable Object utf8(byte[] bytes) {
        CharBuffer text = CharBuffer.allocate(bytes.length);
        boolean invalid =
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), text, false).isError();
        return invalid || text.position() == 0 ? null : text.flip().toString();
    }
}
