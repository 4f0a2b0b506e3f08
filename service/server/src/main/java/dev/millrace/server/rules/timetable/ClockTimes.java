package dev.millrace.server.rules.timetable;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.function.UnaryOperator;

/**
 * The instants at which a zone's clocks show certain times. Times that the clocks skip fire once, as they jump. A time
 * that they repeat fires the first time, and again only if the pattern fires in every hour.
 */
record ClockTimes(UnaryOperator<LocalDateTime> pattern, boolean everyHour, ZoneRules zone) {
    private static final int HOUR_MINUTES = 60;
    private static final long A_MONDAY = Duration.ofDays(4).toSeconds();

    static ClockTimes of(Cron cron, ZoneId zone) {
        return new ClockTimes(cron::after, cron.firesEveryHour(), zone.getRules());
    }

    static ClockTimes every(long minutes, ZoneId zone) {
        long length = Duration.ofMinutes(minutes).toSeconds();
        return new ClockTimes(
                time -> {
                    long second = time.toEpochSecond(ZoneOffset.UTC);
                    long next = second - Math.floorMod(second - A_MONDAY, length) + length;
                    return LocalDateTime.ofEpochSecond(next, 0, ZoneOffset.UTC);
                },
                minutes <= HOUR_MINUTES,
                zone.getRules());
    }

    long after(long time) {
        Instant at = Instant.ofEpochMilli(time);
        ZoneOffset offset = zone.getOffset(at);
        ZoneOffsetTransition change = zone.nextTransition(at);
        LocalDateTime local = LocalDateTime.ofInstant(at, offset);
        while (true) {
            LocalDateTime next = pattern.apply(local);
            if (change == null || next.isBefore(change.getDateTimeBefore())) {
                if (everyHour || !isRepeat(next, offset)) {
                    return next.toInstant(offset).toEpochMilli();
                }
                local = next;
            } else if (change.isGap() && next.isBefore(change.getDateTimeAfter())) {
                return change.getInstant().toEpochMilli();
            } else {
                offset = change.getOffsetAfter();
                local = change.getDateTimeAfter().minusNanos(1);
                change = zone.nextTransition(change.getInstant());
            }
        }
    }

    long atOrBefore(long time) {
        long back = 1;
        while (after(time - back) > time) {
            back *= 2;
        }
        long low = time - back;
        for (long high = time; high - low > 1; ) {
            long middle = low + (high - low) / 2;
            if (after(middle) <= time) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return after(low);
    }

    private boolean isRepeat(LocalDateTime time, ZoneOffset offset) {
        ZoneOffsetTransition change = zone.getTransition(time);
        return change != null && change.isOverlap() && offset.equals(change.getOffsetAfter());
    }
}
