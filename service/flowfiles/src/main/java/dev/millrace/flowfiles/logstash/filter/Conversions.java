package dev.millrace.flowfiles.logstash.filter;

import dev.millrace.flowfiles.logstash.event.RubyValues;
import dev.millrace.grok.logstash.RubyNumbers;
import dev.millrace.grok.value.Tree;
import dev.millrace.grok.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that Logstash's filters convert to. Each filter has rules of its own. */
final class Conversions {
    /** These read as much of a number as there is, and give zero without one. */
    static final Map<String, UnaryOperator<Object>> OF_MUTATE = Map.of(
            "string", RubyValues::toText,
            "boolean", Conversions::toBoolean,
            "integer", Conversions::toInteger,
            "float", Conversions::toFloat,
            "integer_eu", value -> toInteger(fromEuropean(value)),
            "float_eu", value -> toFloat(fromEuropean(value)));

    /** These leave a text that is not wholly of the type as it is. */
    static final Map<String, Function<String, Object>> OF_CSV = Map.of(
            "integer", text -> Objects.requireNonNullElse(wholeInteger(text), text),
            "float", text -> Objects.requireNonNullElse(decimal(text.strip()), text),
            "boolean", Conversions::trueOrFalse);

    /** These give null for a text that is no decimal number. */
    static final Map<String, Function<String, @Nullable Object>> OF_DISSECT =
            Map.of("int", Conversions::truncated, "float", Conversions::decimal);

    private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "1", "1.0");
    private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "0", "0.0", "");
    private static final Pattern HEXADECIMAL = Pattern.compile("([-+]?)0[xX](\\p{XDigit}{1,100})");
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d(?:_?\\d){0,100}");
    private static final int MAX_NUMBER_LENGTH = 1_000;
    private static final int SAFE_LONG_DIGITS = 18;

    private Conversions() {}

    private static Object toBoolean(Object value) {
        String text = value instanceof Tree || value instanceof List
                ? "?"
                : value.toString().toLowerCase(Locale.ROOT);
        return TRUE.contains(text) ? Boolean.TRUE : FALSE.contains(text) ? Boolean.FALSE : value;
    }

    private static Object toInteger(Object value) {
        if (value instanceof String written && isPlainInteger(written)) {
            return Long.parseLong(written);
        }
        if (value instanceof String written) {
            String text = written.replace(",", "").strip();
            Object special = text.indexOf('e') >= 0 || text.indexOf('E') >= 0 ? truncated(text) : null;
            Object number = special != null ? special : hexadecimal(text);
            return Objects.requireNonNullElse(number != null ? number : RubyNumbers.leadingInteger(text), value);
        }
        if (value instanceof Double number) {
            return Values.narrowed(BigDecimal.valueOf(number).toBigInteger());
        }
        return value instanceof Boolean truth ? (Object) (truth ? 1L : 0L) : requireNumber(value);
    }

    /** The usual case: nothing but digits, and few enough for a long. */
    private static boolean isPlainInteger(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < '0' || text.charAt(at) > '9') {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= SAFE_LONG_DIGITS;
    }

    private static Object toFloat(Object value) {
        if (value instanceof String written) {
            String text = written.replace(",", "").strip();
            return hexadecimal(text) instanceof Number number
                    ? (Object) number.doubleValue()
                    : Objects.requireNonNullElse(RubyNumbers.leadingFloat(text), value);
        }
        double number = value instanceof Boolean truth
                ? (truth ? 1 : 0)
                : requireNumber(value).doubleValue();
        return Double.isFinite(number) ? (Object) number : value;
    }

    private static Number requireNumber(Object value) {
        if (!(value instanceof Number number)) {
            throw new IllegalStateException("An object or a list within a list cannot be converted to a number");
        }
        return number;
    }

    private static Object fromEuropean(Object value) {
        return value instanceof String text ? text.replace(".", "").replace(',', '.') : value;
    }

    private static @Nullable Object hexadecimal(String text) {
        Matcher found = text.indexOf('x') < 0 && text.indexOf('X') < 0 ? null : HEXADECIMAL.matcher(text);
        return found != null && found.matches()
                ? Values.narrowed(new BigInteger(found.group(1) + found.group(2), 16))
                : null;
    }

    /** Logstash reads a number with a leading zero as octal, which spoils padded numbers, so that is not copied. */
    private static @Nullable Object wholeInteger(String text) {
        return INTEGER.matcher(text.strip()).matches() ? RubyNumbers.leadingInteger(text) : hexadecimal(text.strip());
    }

    private static Object trueOrFalse(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        return word.equals("true") || word.equals("false") ? (Object) word.equals("true") : text;
    }

    private static @Nullable Double decimal(String text) {
        double number = Values.number(text);
        return Double.isFinite(number) ? number : null;
    }

    /** Only a number that a double can hold is worked out, since a huge exponent would take long. */
    private static @Nullable Object truncated(String text) {
        Double rough = text.length() > MAX_NUMBER_LENGTH ? null : decimal(text);
        if (rough == null) {
            return null;
        }
        return Math.abs(rough) < 1 ? (Object) 0L : Values.narrowed(new BigDecimal(text).toBigInteger());
    }
}
