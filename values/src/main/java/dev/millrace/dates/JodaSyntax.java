package dev.millrace.dates;

import java.time.Year;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a Joda-Time pattern into parts that are as lenient, and as strict, as that library's. */
final class JodaSyntax {
    static final int MAX_FRACTION_DIGITS = 18;
    static final Part MONTH = new BoundedNumber(Field.MONTH, 2, 1, 12);
    static final Part DAY = new BoundedNumber(Field.DAY, 2, 1, 31);
    static final Part DAY_OF_YEAR = new BoundedNumber(Field.DAY_OF_YEAR, 3, 1, 366);
    static final Part WEEK = new BoundedNumber(Field.WEEK, 2, 1, 53);
    static final Part WEEKDAY = new BoundedNumber(Field.WEEKDAY, 1, 1, 7);
    static final Part HOUR = new BoundedNumber(Field.HOUR, 2, 0, 23);
    static final Part MINUTE = new BoundedNumber(Field.MINUTE, 2, 0, 59);
    static final Part SECOND = new BoundedNumber(Field.SECOND, 2, 0, 59);

    private static final int MAX_DIGITS = 9;
    private static final Pattern TOKEN = Pattern.compile("([A-Za-z])\\1*+|''|'(?:[^']|'')*+'?|.", Pattern.DOTALL);

    private final String pattern;
    private final List<String> tokens;
    private final @Nullable Locale locale;

    JodaSyntax(String pattern, @Nullable Locale locale) {
        PatternSyntax.checkLength(pattern);
        this.pattern = pattern;
        this.tokens = TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
        this.locale = locale;
    }

    boolean hasAnyOf(String letters) {
        return tokens.stream().anyMatch(token -> letters.indexOf(token.charAt(0)) >= 0);
    }

    List<Part> parts() {
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            String token = tokens.get(i);
            if (Part.isLetter(token.charAt(0))) {
                parts.add(field(token.charAt(0), token.length(), i + 1 < tokens.size() && isNumber(tokens.get(i + 1))));
                continue;
            }
            String literal = token.equals("''") ? "'" : token.replaceAll("^'|'(')?", "$1");
            literal.chars().forEach(c -> parts.add(literal((char) c)));
        }
        return parts;
    }

    /** Returns where the last part ends, or {@link Part#FAILED}. */
    static int readAll(Part[] parts, String text, int from, int to, Reading into) {
        int at = from;
        for (int i = 0; i < parts.length && at != Part.FAILED; i++) {
            // Naming the two commonest kinds lets the compiler inline them.
            if (parts[i] instanceof Part.Literal literal) {
                at = literal.read(text, at, to, into);
            } else if (parts[i] instanceof BoundedNumber numeral) {
                at = numeral.read(text, at, to, into);
            } else {
                at = parts[i].read(text, at, to, into);
            }
        }
        return at;
    }

    private Part field(char letter, int count, boolean beforeNumber) {
        int digits = Math.min(Math.max(count, 2), MAX_DIGITS);
        return switch (letter) {
            case 'y', 'Y', 'x' -> year(count, beforeNumber);
            case 'M' -> unlessOverruledBy("D", count > 2 ? names(Field.MONTH) : MONTH);
            case 'd' -> new BoundedNumber(Field.DAY, digits, 1, 31);
            case 'D' -> DAY_OF_YEAR;
            case 'w' -> WEEK;
            case 'e' -> WEEKDAY;
            case 'E' -> names(Field.WEEKDAY);
            case 'H' -> new BoundedNumber(Field.HOUR, digits, 0, 23);
            case 'k' -> new BoundedNumber(Field.HOUR_FROM_ONE, digits, 1, 24);
            case 'h' -> new ClockHour(new BoundedNumber(Field.HOUR, digits, 1, 12), hasAnyOf("a"));
            case 'K' -> new BoundedNumber(Field.HOUR, digits, 0, 11);
            case 'a' -> unlessOverruledBy("Hk", Names.halfDays(locale));
            case 'm' -> new BoundedNumber(Field.MINUTE, digits, 0, 59);
            case 's' -> new BoundedNumber(Field.SECOND, digits, 0, 59);
            case 'S' -> new Part.Fraction(1, Math.min(count, MAX_FRACTION_DIGITS));
            case 'Z' -> count > 2 ? new Part.ZoneName() : new Part.Offset();
            case 'z' -> new Part.ZoneName();
            case 'G' -> Names.eras();
            default ->
                throw new IllegalArgumentException("The date pattern \"" + pattern + "\" has the unknown letter "
                        + letter + "; as plain text, write '" + letter + "'.");
        };
    }

    private static Part year(int count, boolean beforeNumber) {
        BoundedNumber whole =
                new BoundedNumber(Field.YEAR, beforeNumber ? Math.min(count, MAX_DIGITS) : MAX_DIGITS, 0, 9999);
        return count == 2 ? new ShortYear(whole, Year.now(ZoneOffset.UTC).getValue() - 80) : whole;
    }

    /** Short and full names are both read, whatever the count of letters. */
    private Part names(Field field) {
        Part full = Names.calendar(field, true, locale);
        return locale == null
                ? full
                : new FirstOf(new Part[] {full}, new Part[] {Names.calendar(field, false, locale)});
    }

    /** A day of the year makes the month meaningless, as a 24-hour clock does AM and PM. */
    private Part unlessOverruledBy(String letters, Part part) {
        return hasAnyOf(letters) ? new Discarded(part) : part;
    }

    private static Part literal(char c) {
        return Part.isLetter(c)
                ? new OneOf("" + Character.toUpperCase(c) + Character.toLowerCase(c))
                : new Part.Literal(c);
    }

    private static boolean isNumber(String token) {
        return "xyYdhHmsSeDwkK".indexOf(token.charAt(0)) >= 0 || (token.charAt(0) == 'M' && token.length() <= 2);
    }

    /** These parts only read dates: no grok rule is made of them. */
    private interface ReadOnlyPart extends Part {
        @Override
        default String regex() {
            throw new UnsupportedOperationException();
        }
    }

    record BoundedNumber(Field field, int maxDigits, int least, int most) implements ReadOnlyPart {
        @Override
        public int read(String text, int at, int to, Reading into) {
            int end = Digits.end(text, at, Math.min(to, at + maxDigits));
            int value = Digits.value(text, at, end);
            return end > at && value >= least && value <= most && into.set(field, value) ? end : FAILED;
        }
    }

    /** Two digits name a year of the hundred from {@code earliest}. Any other count is the year itself. */
    private record ShortYear(BoundedNumber whole, int earliest) implements ReadOnlyPart {
        @Override
        public int read(String text, int at, int to, Reading into) {
            int end = whole.read(text, at, to, into);
            if (end == at + 2) {
                into.set(Field.YEAR, earliest + Math.floorMod(Digits.two(text, at) - earliest, 100));
            }
            return end;
        }
    }

    /** An hour from 1 to 12, which is in the morning if the pattern has no AM or PM. */
    private record ClockHour(BoundedNumber hour, boolean hasHalfDay) implements ReadOnlyPart {
        @Override
        public int read(String text, int at, int to, Reading into) {
            if (!hasHalfDay) {
                into.set(Field.HALF_DAY, 1);
            }
            return hour.read(text, at, to, into);
        }
    }

    record OneOf(String characters) implements ReadOnlyPart {
        @Override
        public int read(String text, int at, int to, Reading into) {
            return at < to && characters.indexOf(text.charAt(at)) >= 0 ? at + 1 : FAILED;
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record FirstOf(Part[] first, Part[] second) implements ReadOnlyPart {

        @Override
        public int read(String text, int at, int to, Reading into) {
            int end = readAll(first, text, at, to, into);
            return end != FAILED ? end : readAll(second, text, at, to, into);
        }
    }

    private record Discarded(Part part) implements ReadOnlyPart {
        @Override
        public int read(String text, int at, int to, Reading into) {
            return part.read(text, at, to, new Reading(null));
        }
    }
}
