package dev.millrace.server.search;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the ends of a time range: ISO 8601, epoch milliseconds, or date math such as {@code now-1d/d}. */
public record SearchTimes(Instant now, ZoneId zone) {
    private static final String NOW = "now";
    private static final Pattern MILLIS = Pattern.compile("-?[0-9]+");
    private static final Pattern STEP = Pattern.compile("(?:([+-][0-9]+)|/)([A-Za-z]+)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "s", ChronoUnit.SECONDS,
            "m", ChronoUnit.MINUTES,
            "min", ChronoUnit.MINUTES,
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS,
            "w", ChronoUnit.WEEKS,
            "mo", ChronoUnit.MONTHS,
            "M", ChronoUnit.MONTHS,
            "y", ChronoUnit.YEARS);
    private static final long LATEST = Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();

    /** @throws IllegalArgumentException with a message for the user */
    public long start(String text) {
        return read(text, false);
    }

    /** Like {@link #start}, but rounding goes to the last millisecond of its unit. */
    public long end(String text) {
        return read(text, true);
    }

    private long read(String text, boolean roundUp) {
        // An unescaped plus in a URL arrives as a space.
        String time =
                text.strip().replaceFirst("^(\\d{4}-\\d\\d-\\d\\d) ", "$1T").replace(' ', '+');
        try {
            long millis = MILLIS.matcher(time).matches()
                    ? Long.parseLong(time)
                    : (time.startsWith(NOW) ? math(time, roundUp) : iso(time))
                            .toInstant()
                            .toEpochMilli();
            if (millis > LATEST) {
                throw new IllegalArgumentException("is after the year 9999; a number counts milliseconds");
            }
            return Math.max(0, millis);
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw new IllegalArgumentException(
                    "must be an ISO 8601 date, epoch milliseconds, or date math such as now-15m", e);
        }
    }

    private ZonedDateTime iso(String text) {
        if (!text.contains("T")) {
            return LocalDate.parse(text).atStartOfDay(zone);
        }
        String withColon = text.replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2");
        TemporalAccessor parsed =
                DateTimeFormatter.ISO_DATE_TIME.parseBest(withColon, ZonedDateTime::from, LocalDateTime::from);
        return parsed instanceof LocalDateTime local ? local.atZone(zone) : (ZonedDateTime) parsed;
    }

    private ZonedDateTime math(String text, boolean roundUp) {
        ZonedDateTime time = now.atZone(zone);
        Matcher step = STEP.matcher(text);
        for (int at = NOW.length(); at < text.length(); at = step.end()) {
            ChronoUnit unit = step.region(at, text.length()).lookingAt() ? UNITS.get(step.group(2)) : null;
            if (unit == null) {
                throw new IllegalArgumentException("at position " + (at + 1)
                        + ": expected a step such as -15m or /d; the units are s, m, h, d, w, mo and y");
            }
            if (step.group(1) != null) {
                time = time.plus(Long.parseLong(step.group(1)), unit);
            } else {
                time = roundUp ? startOf(unit, time.plus(1, unit)).minus(1, ChronoUnit.MILLIS) : startOf(unit, time);
            }
        }
        return time;
    }

    private ZonedDateTime startOf(ChronoUnit unit, ZonedDateTime time) {
        LocalDate day = time.toLocalDate();
        return switch (unit) {
            case YEARS -> day.withDayOfYear(1).atStartOfDay(zone);
            case MONTHS -> day.withDayOfMonth(1).atStartOfDay(zone);
            case WEEKS -> day.with(DayOfWeek.MONDAY).atStartOfDay(zone);
            case DAYS -> day.atStartOfDay(zone);
            default -> time.truncatedTo(unit);
        };
    }
}
