package dev.millrace.connectors.flex.query;

import com.google.common.math.LongMath;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** SQL that rounds epoch milliseconds down to the intervals of a time series, which begin by the clocks of a zone. */
final class TimeBuckets {
    private static final long HOUR = Duration.ofHours(1).toMillis();
    private static final long MARGIN = Duration.ofDays(400).toMillis();
    private static final long LAST_TIME = Instant.parse("2200-01-01T00:00:00Z").toEpochMilli();

    private final long firstOffset;
    private final List<ZoneOffsetTransition> transitions = new ArrayList<>();

    TimeBuckets(ZoneId zone, long from, long to) {
        Instant start = Instant.ofEpochMilli(Math.max(0, from - MARGIN));
        firstOffset = zone.getRules().getOffset(start).getTotalSeconds() * 1_000L;
        for (ZoneOffsetTransition next = zone.getRules().nextTransition(start);
                next != null && next.getInstant().toEpochMilli() <= Math.min(to, LAST_TIME);
                next = zone.getRules().nextTransition(next.getInstant())) {
            transitions.add(next);
        }
    }

    /** A length that times can first be rounded down to, in UTC, without changing their intervals. */
    long grainFor(List<Long> intervals) {
        long grain = Math.abs(firstOffset);
        for (long interval : intervals) {
            grain = LongMath.gcd(grain, interval);
        }
        for (ZoneOffsetTransition transition : transitions) {
            grain = LongMath.gcd(grain, transition.getInstant().toEpochMilli());
            grain = LongMath.gcd(grain, transition.getDuration().abs().toMillis());
        }
        return grain;
    }

    String startOf(String time, long interval) {
        String offset = offsetAt(time);
        String local = roundedDown(time + " + " + offset, interval);
        // A long interval may have begun before the clocks changed. An hour that repeats is two intervals.
        return "(" + local + " - " + (interval > HOUR ? offsetAt(local + " - " + offset) : offset) + ")";
    }

    static String roundedDown(String time, long length) {
        return "(" + time + " - ((" + time + ") % " + length + " + " + length + ") % " + length + ")";
    }

    private String offsetAt(String time) {
        if (transitions.isEmpty()) {
            return "(" + firstOffset + ")";
        }
        String times = transitions.stream()
                .map(change -> String.valueOf(change.getInstant().toEpochMilli()))
                .collect(Collectors.joining(", "));
        String offsets = transitions.stream()
                .map(change -> ", " + change.getOffsetAfter().getTotalSeconds() * 1_000L)
                .collect(Collectors.joining());
        return "[" + firstOffset + offsets + "][1 + len(list_filter([" + times + "], lambda change: change <= " + time
                + "))]";
    }
}
