package dev.millrace.grok.logstash;

import dev.millrace.grok.value.Values;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads the number at the start of a text, as Ruby's {@code to_i} and {@code to_f} do. Without one, it is zero. */
public final class RubyNumbers {
    /** Converting an integer takes time that grows with the square of its length. */
    private static final int MAX_DIGITS = 1_000;

    private static final int SAFE_LONG_DIGITS = 18;

    private RubyNumbers() {}

    /** A Long or a BigInteger; null if it has more digits than a log's numbers may. */
    public static @Nullable Object leadingInteger(String text) {
        int sign = afterSpaces(text);
        int start = afterSign(text, sign);
        int end = afterDigits(text, start);
        if (end - start > SAFE_LONG_DIGITS) {
            return end - start > MAX_DIGITS
                    ? null
                    : Values.narrowed(new BigInteger(text.substring(sign, end).replace("_", "")));
        }
        long value = 0;
        for (int at = start; at < end; at++) {
            value = text.charAt(at) == '_' ? value : 10 * value + (text.charAt(at) - '0');
        }
        return text.startsWith("-", sign) ? -value : value;
    }

    /** Null if it is too large for a double, since JSON has no infinity. */
    public static @Nullable Double leadingFloat(String text) {
        int sign = afterSpaces(text);
        int start = afterSign(text, sign);
        int end = afterDigits(text, start);
        if (text.startsWith(".", end) && isDigit(text, end + 1)) {
            end = afterDigits(text, end + 1);
        }
        if (end == start) {
            return 0.0;
        }
        if (text.regionMatches(true, end, "e", 0, 1) && isDigit(text, afterSign(text, end + 1))) {
            end = afterDigits(text, afterSign(text, end + 1));
        }
        double value = Values.number(text.substring(sign, end).replace("_", ""));
        return Double.isFinite(value) ? value : null;
    }

    private static int afterSpaces(String text) {
        int at = 0;
        while (at < text.length() && text.charAt(at) <= ' ' && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static int afterSign(String text, int at) {
        return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
    }

    /** One underscore may stand between two digits. */
    private static int afterDigits(String text, int from) {
        int at = from;
        while (isDigit(text, at) || (at > from && text.startsWith("_", at) && isDigit(text, at + 1))) {
            at++;
        }
        return at;
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }
}
