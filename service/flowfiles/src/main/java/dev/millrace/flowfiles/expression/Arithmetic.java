package dev.millrace.flowfiles.expression;

import dev.millrace.flowfiles.expression.Expression.Failure;
import dev.millrace.grok.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Sums on an event's numbers. Whole numbers stay exact, except in a division, and never wrap around. */
final class Arithmetic {
    /** The longest text that an expression may put together. */
    static final int MAX_TEXT_LENGTH = 1 << 24;

    static final Failure TOO_LONG = new Failure("the text would be too long");

    private static final int MAX_BITS = 4096;
    private static final Failure NOT_NUMBERS = new Failure("arithmetic needs numbers, or two texts for '+'");
    private static final Failure NOT_WHOLE = new Failure("'%' needs whole numbers");
    private static final Failure NO_RESULT = new Failure("a division by zero, or too large a number");

    private Arithmetic() {}

    static Object apply(char operator, @Nullable Object left, @Nullable Object right) {
        if (operator == '+' && left instanceof String a && right instanceof String b) {
            return (long) a.length() + b.length() > MAX_TEXT_LENGTH ? TOO_LONG : a.concat(b);
        }
        if (!(left instanceof Number a && right instanceof Number b)) {
            return NOT_NUMBERS;
        }
        if (operator == '/' || !isWhole(a) || !isWhole(b)) {
            return operator == '%' ? NOT_WHOLE : fractional(operator, a.doubleValue(), b.doubleValue());
        }
        if (operator == '%' && b.doubleValue() == 0) {
            return NO_RESULT;
        }
        boolean fits = a instanceof Long && b instanceof Long && fits(operator, a.doubleValue(), b.doubleValue());
        return fits ? whole(operator, a.longValue(), b.longValue()) : huge(operator, big(a), big(b));
    }

    static Object negate(@Nullable Object value) {
        return apply('-', 0L, value);
    }

    static int compare(Number a, Number b) {
        if (a instanceof Long && b instanceof Long) {
            return Long.compare(a.longValue(), b.longValue());
        }
        if (a instanceof Double || b instanceof Double) {
            // Adding zero makes -0.0 equal to 0.0.
            return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
        }
        return exact(a).compareTo(exact(b));
    }

    private static boolean fits(char operator, double a, double b) {
        return operator == '%' || (operator == '*' ? Math.abs(a * b) : Math.abs(a) + Math.abs(b)) < 0x1p62;
    }

    private static Object whole(char operator, long a, long b) {
        return switch (operator) {
            case '+' -> a + b;
            case '-' -> a - b;
            case '*' -> a * b;
            default -> a % b;
        };
    }

    private static Object huge(char operator, BigInteger a, BigInteger b) {
        BigInteger result = switch (operator) {
            case '+' -> a.add(b);
            case '-' -> a.subtract(b);
            case '*' -> a.multiply(b);
            default -> a.remainder(b);
        };
        return result.bitLength() > MAX_BITS ? NO_RESULT : Values.narrowed(result);
    }

    private static Object fractional(char operator, double a, double b) {
        double result = switch (operator) {
            case '+' -> a + b;
            case '-' -> a - b;
            case '*' -> a * b;
            default -> a / b;
        };
        return Double.isFinite(result) ? (Object) result : NO_RESULT;
    }

    private static boolean isWhole(Number number) {
        return number instanceof Long || number instanceof BigInteger;
    }

    private static BigInteger big(Number whole) {
        return whole instanceof BigInteger big ? big : BigInteger.valueOf(whole.longValue());
    }

    private static BigDecimal exact(Number number) {
        return number instanceof BigDecimal decimal ? decimal : new BigDecimal(big(number));
    }
}
