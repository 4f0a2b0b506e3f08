package dev.millrace.grok;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.millrace.grok.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads numbers that a matcher has already accepted, straight from the line. */
final class Numbers {
    private static final int SAFE_LONG_LENGTH = 18;
    private static final int EXACT_DOUBLE_LENGTH = 15;

    /** Longer integers stay text, since converting them takes quadratic time. */
    private static final int MAX_INTEGER_LENGTH = 1000;

    private Numbers() {}

    static Object integer(String text, int from, int to) {
        if (to - from > SAFE_LONG_LENGTH) {
            return largeInteger(text.substring(from, to));
        }
        long value = 0;
        for (int at = afterSign(text, from); at < to; at++) {
            value = 10 * value + text.charAt(at) - '0';
        }
        return text.charAt(from) == '-' ? -value : value;
    }

    static @Nullable Object integerWithExponent(String text, int from, int to) {
        String written = text.substring(from, to);
        if (written.indexOf('e') < 0 && written.indexOf('E') < 0) {
            return integer(text, from, to);
        }
        Double value = anyDecimal(written);
        return value == null ? null : Values.narrowed(BigDecimal.valueOf(value).toBigInteger());
    }

    static @Nullable Double decimal(String text, int from, int to) {
        if (to - from > EXACT_DOUBLE_LENGTH) {
            return anyDecimal(text.substring(from, to));
        }
        long digits = 0;
        long divisor = 0;
        for (int at = afterSign(text, from); at < to; at++) {
            char c = text.charAt(at);
            if (c == '.') {
                divisor = 1;
            } else if (c > '9') {
                return anyDecimal(text.substring(from, to));
            } else {
                digits = 10 * digits + c - '0';
                divisor *= 10;
            }
        }
        // Both numbers are exact as doubles, so their quotient is correctly rounded.
        double value = divisor == 0 ? digits : digits / (double) divisor;
        return text.charAt(from) == '-' ? -value : value;
    }

    private static int afterSign(String text, int from) {
        return text.charAt(from) == '-' || text.charAt(from) == '+' ? from + 1 : from;
    }

    private static Object largeInteger(String written) {
        return written.length() > MAX_INTEGER_LENGTH ? written : Values.narrowed(new BigInteger(written));
    }

    private static @Nullable Double anyDecimal(String written) {
        double value = NumberInput.parseDouble(written, true);
        return Double.isFinite(value) ? value : null;
    }
}
