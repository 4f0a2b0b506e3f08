package dev.millrace.grok.value;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a value reads as text and as a number. Filters, processors and the search index all agree through this. */
public final class Values {
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14
    };

    private Values() {}

    /** The text of a scalar, with whole doubles written as integers; null for an object, a list or nothing. */
    public static @Nullable String text(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof Double number) {
            return textOf(number);
        }
        return value == null || value == Null.VALUE || value instanceof Tree || value instanceof List
                ? null
                : value.toString();
    }

    /** A number, or text that is a decimal number, as a double; otherwise NaN. */
    public static double number(@Nullable Object value) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        return value instanceof String text ? numberIn(text) : Double.NaN;
    }

    /** A few digits and their power of ten are both exact as doubles, so one division rounds as a full parser does. */
    /** The type that a tree holds for this integer: a Long where it fits. */
    public static Object narrowed(BigInteger value) {
        return value.bitLength() < Long.SIZE ? (Object) value.longValue() : value;
    }

    private static double numberIn(String text) {
        long digits = 0;
        int point = -1;
        int at = text.length() > POWERS_OF_TEN.length ? afterZeros(text) : 0;
        int end = Math.min(text.length(), at + POWERS_OF_TEN.length);
        for (; at < end; at++) {
            char c = text.charAt(at);
            if (c >= '0' && c <= '9') {
                digits = 10 * digits + (c - '0');
            } else if (c == '.' && point < 0 && at > 0) {
                point = at;
            } else if (at == 0 ? c == '-' || c == '+' || c == '.' : (c | ' ') == 'e') {
                break;
            } else {
                return Double.NaN;
            }
        }
        if (at > 0 && at == text.length()) {
            return point < 0 ? (double) digits : (double) digits / POWERS_OF_TEN[at - point - 1];
        }
        return isDecimal(text) ? NumberInput.parseDouble(text, true) : Double.NaN;
    }

    private static String textOf(double number) {
        if (number == (long) number && Math.abs(number) < 1e15) {
            return Long.toString((long) number);
        }
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : Double.toString(number);
    }

    private static boolean isDecimal(String text) {
        int start = afterSign(text, 0);
        int at = afterDigits(text, start);
        boolean hasDigits = at > start;
        if (at < text.length() && text.charAt(at) == '.') {
            int fraction = at + 1;
            at = afterDigits(text, fraction);
            hasDigits |= at > fraction;
        }
        if (hasDigits && at < text.length() && (text.charAt(at) | ' ') == 'e') {
            int exponent = afterSign(text, at + 1);
            at = afterDigits(text, exponent);
            hasDigits = at > exponent;
        }
        return hasDigits && at == text.length();
    }

    private static int afterZeros(String text) {
        int at = 0;
        while (at < text.length() && text.charAt(at) == '0') {
            at++;
        }
        return at;
    }

    private static int afterSign(String text, int at) {
        return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
    }

    private static int afterDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }
}
