package dev.millrace.dates;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A date pattern that reads what Joda-Time reads, as Logstash's date filter needs. Unlike in a {@link DatePattern}, the
 * count of a letter is only an upper limit, so {@code dd} reads one digit too. Immutable, and safe on any thread.
 */
public final class JodaDatePattern {
    /** Calendar, week and ordinal dates, whose later parts may be left out. A space may stand for the {@code T}. */
    public static final JodaDatePattern ISO_8601 = iso8601();

    private final Part[][] alternatives;
    private final boolean hasYear;

    private JodaDatePattern(List<List<Part>> alternatives, boolean hasYear) {
        this.alternatives =
                alternatives.stream().map(parts -> parts.toArray(Part[]::new)).toArray(Part[][]::new);
        this.hasYear = hasYear;
    }

    /**
     * @param locale the language of names; without it, English
     * @throws IllegalArgumentException with a message for the user
     */
    public static JodaDatePattern compile(String pattern, @Nullable String locale) {
        JodaSyntax syntax = new JodaSyntax(pattern, DatePattern.localeUnlessEnglish(locale));
        return new JodaDatePattern(List.of(syntax.parts()), syntax.hasAnyOf("yYx"));
    }

    /**
     * Null unless the whole text is a real date in this pattern. A date without a year is in the year of receipt, except
     * for a December date that arrives in January, and the other way round.
     *
     * @param zone for a text that has none
     */
    public @Nullable Instant parse(String text, ZoneId zone, DateContext context) {
        for (Part[] parts : alternatives) {
            Reading reading = new Reading(zone);
            if (JodaSyntax.readAll(parts, text, 0, text.length(), reading) == text.length()) {
                return hasYear ? reading.toInstant(context) : inGuessedYear(reading, zone, context);
            }
        }
        return null;
    }

    private static @Nullable Instant inGuessedYear(Reading reading, ZoneId zone, DateContext context) {
        LocalDate today = LocalDate.ofInstant(Instant.ofEpochMilli(context.receivedAt()), zone);
        reading.set(Field.YEAR, today.getYear());
        Instant instant = reading.toInstant(context);
        int monthsAhead =
                instant == null ? 0 : LocalDate.ofInstant(instant, zone).getMonthValue() - today.getMonthValue();
        if (Math.abs(monthsAhead) != 11) {
            return instant;
        }
        reading.set(Field.YEAR, today.getYear() - Integer.signum(monthsAhead));
        return reading.toInstant(context);
    }

    private static JodaDatePattern iso8601() {
        Part dash = new Part.Literal('-');
        Part colon = new Part.Literal(':');
        Part year = new JodaSyntax.BoundedNumber(Field.YEAR, 4, 0, 9999);
        Part fraction = optional(new JodaSyntax.OneOf(".,"), new Part.Fraction(1, JodaSyntax.MAX_FRACTION_DIGITS));
        Part seconds = optional(colon, JodaSyntax.SECOND, fraction);
        Part time = optional(
                new JodaSyntax.OneOf("Tt "),
                JodaSyntax.HOUR,
                optional(colon, JodaSyntax.MINUTE, seconds),
                optional(new Part.Offset()));
        return new JodaDatePattern(
                List.of(
                        List.of(year, dash, JodaSyntax.MONTH, optional(dash, JodaSyntax.DAY), time),
                        List.of(
                                year,
                                dash,
                                new Part.Literal('W'),
                                JodaSyntax.WEEK,
                                optional(dash, JodaSyntax.WEEKDAY),
                                time),
                        List.of(year, dash, JodaSyntax.DAY_OF_YEAR, time)),
                true);
    }

    private static Part optional(Part... parts) {
        return new JodaSyntax.FirstOf(parts, new Part[0]);
    }
}
