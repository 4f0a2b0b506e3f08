package dev.millrace.dates;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The pieces of one date as they are read, and the rules that make an instant of them. */
final class Reading {
    private static final int ABSENT = -1;
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final long NO_SUCH_DAY = Long.MIN_VALUE;
    private static final int MAX_YEARS_TO_A_LEAP_YEAR = 4;

    private int year = ABSENT;
    private int month = ABSENT;
    private int day = ABSENT;
    private int dayOfYear = ABSENT;
    private int week = ABSENT;
    private int weekday = 1;
    private int hour;
    private int halfDay = ABSENT;
    private int minute;
    private int second;
    private int millisecond;
    private int nanoOfMilli;
    private int offsetSeconds = Zones.NO_OFFSET;
    private @Nullable ZoneId zone;
    private boolean allowsEndOfDay;

    Reading(@Nullable ZoneId zoneOfRule) {
        zone = zoneOfRule;
    }

    /** Also takes 24:00:00, as the start of the next day, which {@code java.time} does. */
    Reading allowingEndOfDay() {
        allowsEndOfDay = true;
        return this;
    }

    /** Returns false if the field cannot have this value. */
    boolean set(Field field, int value) {
        switch (field) {
            case YEAR -> year = value;
            case YEAR_OF_CENTURY -> year = 2000 + value;
            case MONTH -> month = value;
            case DAY -> day = value;
            case DAY_OF_YEAR -> dayOfYear = value;
            case WEEK -> week = value;
            case WEEKDAY -> weekday = value;
            case HOUR -> hour = value;
            case HOUR_FROM_ONE -> hour = value % 24;
            case HALF_DAY -> halfDay = value;
            case MINUTE -> minute = value;
            case SECOND -> second = value;
            case MILLISECOND -> millisecond = value;
            case NANOSECOND -> {
                millisecond = value / NANOS_PER_MILLI;
                nanoOfMilli = value % NANOS_PER_MILLI;
            }
            case ERA -> {}
        }
        return field.allows(value) || field == Field.HOUR && isEndOfDay();
    }

    boolean setDate(int year, int month, int day) {
        this.year = year;
        this.month = month;
        this.day = day;
        return Field.YEAR.allows(year) && Field.MONTH.allows(month) && Field.DAY.allows(day);
    }

    boolean setTime(int hour, int minute, int second, int millisecond) {
        this.hour = hour;
        this.minute = minute;
        this.second = second;
        this.millisecond = millisecond;
        return (Field.HOUR.allows(hour) || isEndOfDay()) && Field.MINUTE.allows(minute) && Field.SECOND.allows(second);
    }

    void setOffset(int seconds) {
        offsetSeconds = seconds;
    }

    void setZone(ZoneId named) {
        zone = named;
    }

    /** The instant, or null if the calendar has no such day. An offset beats a zone, and a zone the context's. */
    @Nullable
    Long toEpochMillis(DateContext context) {
        boolean hasOffset = offsetSeconds != Zones.NO_OFFSET;
        ZoneId place = zone != null ? zone : hasOffset ? ZoneOffset.UTC : context.defaultZone();
        // A leap second counts as the second before it.
        int millisInHour = 60_000 * minute + 1000 * Math.min(second, 59) + millisecond;
        long time = 3_600_000L * (halfDay == ABSENT ? hour : hour % 12 + 12 * (halfDay - 1)) + millisInHour;
        long epochDay = year != ABSENT ? dayIn(year, month) : nearestDay(localNow(context, place) - time);
        if (epochDay == NO_SUCH_DAY) {
            return null;
        }
        long local = epochDay * Days.MILLIS_PER_DAY + time;
        if (hasOffset) {
            return local - 1000L * offsetSeconds;
        }
        long instant = Zones.toEpochMillis(local, place);
        if (zone == null) {
            context.zoneAssumed(instant);
        }
        return instant;
    }

    @Nullable
    Instant toInstant(DateContext context) {
        if (isEndOfDay() && (halfDay != ABSENT || minute + second + millisecond + nanoOfMilli != 0)) {
            return null;
        }
        Long millis = toEpochMillis(context);
        return millis == null ? null : Instant.ofEpochMilli(millis).plusNanos(nanoOfMilli);
    }

    private boolean isEndOfDay() {
        return allowsEndOfDay && hour == 24;
    }

    private long localNow(DateContext context, ZoneId place) {
        long now = context.sentAt();
        if (offsetSeconds != Zones.NO_OFFSET) {
            return now + 1000L * offsetSeconds;
        }
        ZoneOffset offset =
                place instanceof ZoneOffset fixed ? fixed : place.getRules().getOffset(Instant.ofEpochMilli(now));
        return now + 1000L * offset.getTotalSeconds();
    }

    private long dayIn(int inYear, int inMonth) {
        if (inMonth == ABSENT && dayOfYear != ABSENT) {
            return dayOfYear < 366 || Year.isLeap(inYear) ? Days.epochDay(inYear, 1, dayOfYear) : NO_SUCH_DAY;
        }
        if (inMonth == ABSENT && week != ABSENT) {
            long epochDay = Days.epochDayOfWeek(inYear, week, weekday);
            return epochDay < Days.epochDayOfWeek(inYear + 1, 1, 1) ? epochDay : NO_SUCH_DAY;
        }
        int knownMonth = Math.max(inMonth, 1);
        int knownDay = Math.max(day, 1);
        return Days.exists(inYear, knownMonth, knownDay) ? Days.epochDay(inYear, knownMonth, knownDay) : NO_SUCH_DAY;
    }

    /** Of the days that fit a date without a year, the one that starts nearest to a local time. */
    private long nearestDay(long target) {
        long roundedDay = Math.floorDiv(target + Days.MILLIS_PER_DAY / 2, Days.MILLIS_PER_DAY);
        boolean monthly = month == ABSENT && dayOfYear == ABSENT && week == ABSENT;
        if (monthly && day == ABSENT) {
            return roundedDay;
        }
        LocalDate today = LocalDate.ofEpochDay(roundedDay);
        int thisMonth = 12 * today.getYear() + today.getMonthValue() - 1;
        long nearest = NO_SUCH_DAY;
        long leastDistance = Long.MAX_VALUE;
        for (int reach = 1; nearest == NO_SUCH_DAY && reach <= MAX_YEARS_TO_A_LEAP_YEAR; reach++) {
            for (int step = -reach; step <= reach; step++) {
                long candidate = monthly
                        ? dayIn(Math.floorDiv(thisMonth + step, 12), Math.floorMod(thisMonth + step, 12) + 1)
                        : dayIn(today.getYear() + step, month);
                long distance = Math.abs(candidate * Days.MILLIS_PER_DAY - target);
                if (candidate != NO_SUCH_DAY && distance < leastDistance) {
                    nearest = candidate;
                    leastDistance = distance;
                }
            }
        }
        return nearest;
    }
}
