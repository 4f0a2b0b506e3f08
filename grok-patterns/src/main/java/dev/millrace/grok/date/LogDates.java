package dev.millrace.grok.date;

import org.jspecify.annotations.Nullable;

/** The dates that can become a log's own: ISO 8601, RFC 3164 and epoch milliseconds. */
public final class LogDates {
    /** The end of the year 9999. Larger numbers are in a finer unit, and units are never guessed. */
    private static final long MAX_EPOCH_MILLIS = 253_402_300_799_999L;

    private static final int MAX_EPOCH_DIGITS = 15;
    private static final int ISO_MINUTES_END = "2027-01-02T10:05".length();
    private static final DatePattern SYSLOG = DatePattern.compile("MMM d HH:mm:ss", null, null);
    private static final DatePattern PADDED_SYSLOG = DatePattern.compile("MMM  d HH:mm:ss", null, null);

    private LogDates() {}

    /** Epoch milliseconds, or null if the value is none of these dates. */
    public static @Nullable Long parse(Object value, DateContext context) {
        if (value instanceof Long millis) {
            return isEpoch(millis) ? millis : null;
        }
        if (value instanceof String text) {
            return parse(text, context);
        }
        return value instanceof Double millis && isEpoch(millis) ? Long.valueOf(millis.longValue()) : null;
    }

    private static @Nullable Long parse(String text, DateContext context) {
        int length = text.length();
        if (length >= ISO_MINUTES_END && text.charAt(4) == '-') {
            return iso(text, context);
        }
        if (length > 4 && text.charAt(3) == ' ') {
            return (text.charAt(4) == ' ' ? PADDED_SYSLOG : SYSLOG).parse(text, 0, length, context);
        }
        if (length == 0 || length > MAX_EPOCH_DIGITS || Digits.end(text, 0, length) < length) {
            return null;
        }
        long millis = Long.parseLong(text);
        return isEpoch(millis) ? Long.valueOf(millis) : null;
    }

    private static boolean isEpoch(double millis) {
        return Math.abs(millis) <= MAX_EPOCH_MILLIS;
    }

    private static @Nullable Long iso(String text, DateContext context) {
        Reading reading = new Reading(null);
        boolean valid = text.charAt(7) == '-'
                && (text.charAt(10) | ' ') == 't'
                && text.charAt(13) == ':'
                && reading.set(Field.YEAR, Digits.value(text, 0, 4))
                && reading.set(Field.MONTH, Digits.value(text, 5, 7))
                && reading.set(Field.DAY, Digits.value(text, 8, 10))
                && reading.set(Field.HOUR, Digits.value(text, 11, 13))
                && reading.set(Field.MINUTE, Digits.value(text, 14, 16));
        int length = text.length();
        int at = ISO_MINUTES_END;
        if (valid && at + 3 <= length && text.charAt(at) == ':') {
            valid = reading.set(Field.SECOND, Digits.value(text, at + 1, at + 3));
            at += 3;
            if (at < length && (text.charAt(at) == '.' || text.charAt(at) == ',')) {
                int fraction = at + 1;
                at = Digits.end(text, fraction, length);
                valid &= at > fraction && reading.set(Field.MILLISECOND, Digits.millis(text, fraction, at));
            }
        }
        if (valid && at < length) {
            boolean utc = at == length - 1 && (text.charAt(at) | ' ') == 'z';
            int offset = utc ? 0 : Zones.offsetSeconds(text, at, length);
            reading.setOffset(offset);
            valid = offset != Zones.NO_OFFSET;
        }
        return valid ? reading.toEpochMillis(context) : null;
    }
}
