package dev.millrace.dates;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** One piece of a date pattern: the text that it accepts, and how to read that text. */
interface Part {
    int FAILED = -1;

    /** A regex without capturing groups, safe to put in a sequence. */
    String regex();

    /** Reads the piece that starts at {@code at}, and returns where it ends or {@link #FAILED}. */
    int read(String text, int at, int to, Reading into);

    static String quote(String literal) {
        StringBuilder regex = new StringBuilder();
        for (char c : literal.toCharArray()) {
            regex.append("\\^$.|?*+()[]{}".indexOf(c) >= 0 ? "\\" : "").append(c);
        }
        return regex.toString();
    }

    static boolean isLetter(char c) {
        return (c | ' ') >= 'a' && (c | ' ') <= 'z';
    }

    record Literal(char character) implements Part {
        @Override
        public String regex() {
            return quote(String.valueOf(character));
        }

        @Override
        public int read(String text, int at, int to, Reading into) {
            return at < to && text.charAt(at) == character ? at + 1 : FAILED;
        }
    }

    /** @param reserved digits to leave for the numbers that follow with nothing in between, as in {@code Hmm} */
    record Numeral(Field field, int minDigits, int maxDigits, int reserved) implements Part {
        @Override
        public String regex() {
            return minDigits == maxDigits ? "\\d{" + minDigits + "}" : "\\d{" + minDigits + "," + maxDigits + "}";
        }

        @Override
        public int read(String text, int at, int to, Reading into) {
            int end = Digits.end(text, at, Math.min(to, at + maxDigits + reserved)) - reserved;
            if (end - at < minDigits) {
                return FAILED;
            }
            int value = field == Field.MILLISECOND ? Digits.millis(text, at, end) : Digits.value(text, at, end);
            return into.set(field, value) ? end : FAILED;
        }
    }

    /** The digits after a decimal point, to the nanosecond. */
    record Fraction(int minDigits, int maxDigits) implements Part {
        static final int MAX_DIGITS = 9;

        @Override
        public String regex() {
            return "\\d{" + minDigits + "," + maxDigits + "}";
        }

        @Override
        public int read(String text, int at, int to, Reading into) {
            int end = Digits.end(text, at, Math.min(to, at + maxDigits));
            int nanos = Digits.value(text, at, Math.min(end, at + MAX_DIGITS));
            for (int digits = end - at; digits < MAX_DIGITS; digits++) {
                nanos *= 10;
            }
            return end - at >= minDigits && into.set(Field.NANOSECOND, nanos) ? end : FAILED;
        }
    }

    /** {@code Z}, {@code +02}, {@code +0200} or {@code +02:00}. */
    record Offset() implements Part {
        @Override
        public String regex() {
            return "(?:Z|[+-]\\d\\d(?::?\\d\\d)?)";
        }

        @Override
        public int read(String text, int at, int to, Reading into) {
            int end = at < to && text.charAt(at) == 'Z' ? at + 1 : end(text, at, to);
            int seconds = seconds(text, at, end);
            into.setOffset(seconds);
            return seconds == Zones.NO_OFFSET ? FAILED : end;
        }

        /** The offset that a whole range spells, or {@link Zones#NO_OFFSET}. */
        static int seconds(String text, int from, int to) {
            int length = to - from;
            char sign = length > 0 ? text.charAt(from) : ' ';
            if (sign != '+' && sign != '-') {
                return sign == 'Z' && length == 1 ? 0 : Zones.NO_OFFSET;
            }
            if (length != 3 && length != 5 && (length != 6 || text.charAt(from + 3) != ':')) {
                return Zones.NO_OFFSET;
            }
            int hours = Digits.two(text, from + 1);
            int minutes = length == 3 ? 0 : Digits.two(text, to - 2);
            int seconds = 3600 * hours + 60 * minutes;
            if ((hours | minutes) < 0 || minutes > 59 || seconds > Zones.MAX_OFFSET_SECONDS) {
                return Zones.NO_OFFSET;
            }
            return sign == '-' ? -seconds : seconds;
        }

        static int end(String text, int sign, int to) {
            int hours = sign < to ? Digits.end(text, sign + 1, Math.min(to, sign + 3)) : to;
            int minutes = hours < to && text.charAt(hours) == ':' ? hours + 1 : hours;
            return Digits.end(text, minutes, Math.min(to, minutes + 2)) == minutes + 2 ? minutes + 2 : hours;
        }
    }

    /**
     * An abbreviation, a tz database id, or an offset with or without {@code UTC} before it.
     *
     * @param next the part after this one. It decides where a name ends: {@code GMT+01:00} is one zone for the pattern
     *     {@code z}, but a zone and an offset for {@code zZZ}.
     */
    record ZoneName(@Nullable Part next) implements Part {
        /** No zone has a longer name. */
        private static final int MAX_LENGTH = 40;

        ZoneName() {
            this(null);
        }

        @Override
        public String regex() {
            return "(?:(?:UTC?|GMT)?[+-]\\d\\d?(?::?\\d\\d)?|[A-Za-z]+(?:/[A-Za-z0-9_+/-]+)?)";
        }

        @Override
        public int read(String text, int at, int to, Reading into) {
            for (int end = furthestEnd(text, at, Math.min(to, at + MAX_LENGTH)); end > at; end--) {
                ZoneId zone = canEndAt(text, end, to) ? Zones.find(text.substring(at, end)) : null;
                if (zone != null) {
                    into.setZone(zone);
                    return end;
                }
            }
            return FAILED;
        }

        private static int furthestEnd(String text, int at, int to) {
            int end = at;
            while (end < to && isLetter(text.charAt(end))) {
                end++;
            }
            if (end < to && (text.charAt(end) == '+' || text.charAt(end) == '-')) {
                return Offset.end(text, end, to);
            }
            if (end < to && text.charAt(end) == '/') {
                while (end < to && isInRegionId(text.charAt(end))) {
                    end++;
                }
            }
            return end;
        }

        private boolean canEndAt(String text, int end, int to) {
            return next == null || next.read(text, end, to, new Reading(null)) != FAILED;
        }

        private static boolean isInRegionId(char c) {
            return isLetter(c) || c >= '0' && c <= '9' || "_+/-".indexOf(c) >= 0;
        }
    }
}
