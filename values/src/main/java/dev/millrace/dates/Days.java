package dev.millrace.dates;

import java.time.Year;

/** Calendar arithmetic without objects or exceptions. Days count from 1970-01-01 in the Gregorian calendar. */
final class Days {
    static final long MILLIS_PER_DAY = 86_400_000;

    private static final int[] BEFORE_MONTH = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    private static final int LEAP_DAYS_BEFORE_1970 = 477;

    private Days() {}

    static boolean exists(int year, int month, int day) {
        int usualLength = BEFORE_MONTH[month] - BEFORE_MONTH[month - 1];
        return day <= usualLength || month == 2 && day == 29 && Year.isLeap(year);
    }

    static long epochDay(int year, int month, int day) {
        int last = year - 1;
        int centuries = Math.floorDiv(last, 100);
        int leapDays = (last >> 2) - centuries + (centuries >> 2) - LEAP_DAYS_BEFORE_1970;
        int inYear = BEFORE_MONTH[month - 1] + (month > 2 && Year.isLeap(year) ? 1 : 0) + day - 1;
        return 365L * (year - 1970) + leapDays + inYear;
    }

    /** The day of an ISO week date. Week 1 holds 4 January, and weekday 1 is Monday. */
    static long epochDayOfWeek(int year, int week, int weekday) {
        long fourthOfJanuary = epochDay(year, 1, 4);
        long firstMonday = fourthOfJanuary - Math.floorMod(fourthOfJanuary + 3, 7);
        return firstMonday + 7L * (week - 1) + weekday - 1;
    }
}
